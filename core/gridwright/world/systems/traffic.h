// Decides which solid agents may move, by priority inheritance with backtracking (PIBT).
//
// PIBT moves all agents in lockstep. Here each decides when it has ended its last move, so that speeds can differ:
// - Agents take turns by rank. One that wants another's cell lends that agent its turn, and so on down a queue.
// - An agent that cannot go its own way is pushed, along with the fewest others that lead to a free cell. The last of
//   those moves first. The rest reserve their cells, and the same decision is made again in the next tick.
// - The swap rule: of two that meet where neither can step aside, the one that has room behind it backs out.
#pragma once

#include <gridwright/world/systems/rerouter.h>
#include <gridwright/world/systems/walker.h>

namespace gridwright {

/// It lives for one pass of the move system.
class Traffic {
public:
    Traffic(TickContext& context, Walker& walker);

    /// For the solid agents that are at rest and have something to do.
    void run(std::vector<Ready> ready);

private:
    enum class Stage : std::uint8_t {
        Idle,     ///< It insists on no move.
        Pending,  ///< Its turn is still to come.
        Deciding, ///< It has lent its turn, or is taking it.
        Going,    ///< It has moved, or has reserved a cell that is being cleared.
        Queued,   ///< It waits for one that has the right of way.
        AtSignal, ///< It waits for a gate, or in line with one that does.
        Stuck,    ///< Waiting will not clear its way.
    };

    struct Turn {
        NextMove move;
        float seconds = 0;
        std::optional<AgentSlot> blocker;
        Stage stage = Stage::Idle;
        bool planned = false;  ///< `move` is one that it still wants to make.
        bool heldUp = false;   ///< It is in `heldUp_`.
        bool cornered = false; ///< A push in this tick has already tried it.
    };

    /// An agent in a push.
    struct Pushed {
        AgentSlot slot = 0;
        std::size_t pusher = 0; ///< A position in the push's list.
        Cell wanted;            ///< The cell that its pusher wants.
    };

    enum class Push : std::uint8_t { Done, NotNow, Impossible };

    Rerouter rerouter(AgentSlot slot) { return {context_, slot, walker_.navigatorOf(slot), &occupancy_}; }
    bool isMoving(AgentSlot slot) const { return agents_.currentSteps[slot].progress < 1; }
    Point wayOf(AgentSlot slot) const;

    std::optional<AgentSlot> holderOn(AgentSlot slot, const NextMove& move) const;
    std::optional<AgentSlot> reserverOn(AgentSlot slot, Cell cell) const;
    std::optional<AgentSlot> obstacleTo(AgentSlot slot, const NextMove& move) const;
    bool isClear(AgentSlot slot, const NextMove& move);
    void reserve(AgentSlot slot, Cell cell);

    void plan(Ready ready);
    void takeTurn(AgentSlot slot);
    Stage decide(AgentSlot slot);
    std::optional<Stage> settleBehind(AgentSlot slot, AgentSlot other);
    bool sidestep(AgentSlot slot, AgentSlot other);
    bool closeIn(AgentSlot slot);
    Stage insist(AgentSlot slot, AgentSlot holder);
    Stage giveUpOn(AgentSlot slot, AgentSlot holder);
    void go(AgentSlot slot, NextMove move);
    void holdUp(AgentSlot slot, std::optional<AgentSlot> other);

    Push push(AgentSlot slot, AgentSlot holder);
    bool canBePushed(AgentSlot slot) const;
    std::optional<NextMove> findRoom(std::size_t index, bool& mayClear);
    float costOfYielding(const Pushed& pushed, const NextMove& move, std::span<const Rerouter::Stop> pushersWay);
    void yield(AgentSlot slot, const NextMove& move, AgentSlot pusher);

    TickContext& context_;
    WorldState& state_;
    Agents& agents_;
    Walker& walker_;
    Shape shape_;
    Occupancy& occupancy_;
    std::vector<Turn> turns_;       ///< By slot.
    std::vector<AgentSlot> chain_;  ///< Those that are deciding. Each has lent its turn to the next.
    std::vector<Pushed> pushed_;    ///< The pusher, and then the others, nearest first.
    std::vector<AgentSlot> heldUp_; ///< The front of a queue comes first.
    std::vector<Ready> landed_;     ///< Those that ended a whole move, and have time left.
};

} // namespace gridwright
