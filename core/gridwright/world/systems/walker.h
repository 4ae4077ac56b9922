// Turns an agent's orders into moves from cell to cell, and carries those out. Each move is checked as it begins, which
// is why none goes through a wall, a barrier or a closed gate.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

/// A legal step, leap or link. A move to the agent's own cell takes it back to the centre.
struct NextMove {
    Cell to;
    Point offset; ///< From the centre of `to`, to the line that the agent walks along.
    float cost = 1;
    bool isLink = false;
    bool ledIn = false; ///< A player takes this link for having stepped on its entrance.
    bool gated = false; ///< It has to wait for a gate.
};

/// An agent whose turn is coming, and the time that it has left in this tick.
struct Ready {
    AgentSlot slot = 0;
    float seconds = 0;
};

/// It lives for one pass of the move system.
class Walker {
public:
    static constexpr int maxMovesInATick = 256;

    explicit Walker(TickContext& context);

    /// As `AgentHandle::navigator`, but looked up once for each type.
    Navigator& navigatorOf(AgentSlot slot) {
        Navigator*& navigator = navigators_[agents_.bodies[slot].type];
        if (!navigator) navigator = &AgentHandle(context_, slot).navigator();
        return *navigator;
    }

    /// Few of a crowd end a step in any one tick, so they lie far apart in memory and on the map. Call this at each
    /// turn, to fetch those that come next.
    GRIDWRIGHT_INLINE void prefetch(std::span<const Ready> ready, std::size_t turn) const {
        const AgentSlot soon = ready[std::min(turn + 2, ready.size() - 1)].slot;
        const AgentSlot later = ready[std::min(turn + 4, ready.size() - 1)].slot;
        GRIDWRIGHT_PREFETCH(&agents_.bodies[later]);
        GRIDWRIGHT_PREFETCH(&agents_.currentSteps[later].from);
        GRIDWRIGHT_PREFETCH(&agents_.currentSteps[later].end.y);
        GRIDWRIGHT_PREFETCH(&agents_.currentOrders[later].cell);
        GRIDWRIGHT_PREFETCH(&agents_.currentOrders[later].heading.y);
        GRIDWRIGHT_PREFETCH(&agents_.positions[later]);
        if (const AgentExtras* own = agents_.extras.find(later)) GRIDWRIGHT_PREFETCH(&own->route);
        if (const AgentExtras* own = agents_.extras.find(soon); own && !own->route.empty())
            GRIDWRIGHT_PREFETCH(&own->route.back());
        const Navigator* navigator = navigators_[agents_.bodies[soon].type];
        if (!navigator) return;
        const SearchMap& map = navigator->map();
        const SearchMap::Index cell = map.indexOf(agents_.currentSteps[soon].to);
        GRIDWRIGHT_PREFETCH(map.moves() + cell);
        for (const int side : {North, East, South})
            GRIDWRIGHT_PREFETCH(map.ranks() + cell + map.offset(side));
    }

    /// Carries out the orders of an agent that is not solid, for that many seconds.
    void walk(AgentSlot slot, float seconds);

    /// The move that an agent at rest wants to make. Orders that need no move end here, and a wait uses up `seconds`.
    /// A solid agent passes the `occupancy`.
    std::optional<NextMove> plan(AgentSlot slot, float& seconds, const Occupancy* occupancy);

    /// Nothing if the map does not allow it.
    std::optional<NextMove> moveTo(AgentSlot slot, Cell to);

    /// False if the agent is off its cell's centre, and a line from there could touch a wall.
    bool canStartHere(AgentSlot slot, const NextMove& move);

    /// Begins a move that the agent's order asks for.
    void take(AgentSlot slot, const NextMove& move);

    /// Begins any move. The agent keeps its heading.
    void begin(AgentSlot slot, const NextMove& move);

    /// For an agent that cannot make its move: it faces that way, and goes back to the centre of its cell.
    void hold(AgentSlot slot, const NextMove& move);

    /// Goes on with the agent's move. If that ends, gives the seconds that are left.
    float advance(AgentSlot slot, float seconds);

    /// The usual case of `advance`: a step that does not end. False, with nothing done, in any other.
    static bool glide(CurrentStep& step, Point& position, float seconds) {
        const float progress = step.progress + step.speed * seconds / step.length;
        if (progress >= 1 || step.start == step.end) return false;
        step.progress = progress;
        position = step.start + (step.end - step.start) * progress;
        return true;
    }

private:
    void land(AgentSlot slot);
    float crossLink(AgentSlot slot, float seconds);
    std::optional<NextMove> planOrder(AgentHandle& agent, float& seconds, const Occupancy* occupancy);
    bool goesRoundCorner(const AgentHandle& agent, Cell next);
    void face(AgentSlot slot, Cell to, Point way);
    bool isLedIntoLink(const AgentHandle& agent) const;
    std::optional<Cell> choose(AgentHandle& agent, float& seconds, const Occupancy* occupancy);
    std::optional<Cell> alongRoute(AgentHandle& agent, const Occupancy* occupancy);
    std::optional<Cell> follow(AgentHandle& agent, const Occupancy* occupancy);
    Cell cellBeside(const AgentHandle& agent, AgentSlot target);
    bool isNearEnough(const AgentHandle& agent, Cell there);
    std::optional<Cell> wander(const Navigator& navigator, Cell here, const CurrentOrder& current);
    std::optional<Cell> openToward(const Navigator& navigator, Cell here, Cell way) const;
    Cell stepAside(const AgentHandle& agent);
    std::optional<Cell> steer(const Navigator& navigator, Cell here) const;

    TickContext& context_;
    WorldState& state_;
    Agents& agents_;
    Shape shape_;
    std::vector<Navigator*> navigators_;
};

} // namespace gridwright
