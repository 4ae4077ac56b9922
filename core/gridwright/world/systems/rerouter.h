// What an agent does about its route while others, or gates, hold it up.
#pragma once

#include <gridwright/search/detour.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/state/occupancy.h>

#include <functional>

namespace gridwright {

/// Whether it has no speed, or its clock stands still.
bool isFrozen(const WorldState& state, AgentSlot slot);

/// Whether it is frozen, or stands and has nowhere to go.
bool isIdle(const WorldState& state, AgentSlot slot);

/// Whether nobody can make it move.
bool isImmovable(const WorldState& state, AgentSlot slot);

/// The lower one has the right of way.
using Rank = std::pair<Tick, AgentSlot>;
Rank rankOf(const Agents& agents, AgentSlot slot);

/// Like a handle, it is made where it is needed. The `occupancy` is null for an agent that is not solid.
class Rerouter {
public:
    Rerouter(TickContext& context, AgentSlot slot, Navigator& navigator, const Occupancy* occupancy)
        : state_(context.state()), agent_(context, slot), navigator_(navigator), map_(navigator.map()),
          occupancy_(occupancy), here_(agent_.currentStep().to) {}

    /// A cell of the route.
    struct Stop {
        Cell cell;
        std::size_t left = 0;    ///< The waypoints beyond it.
        std::int64_t length = 0; ///< From the agent, as by `openLength`.
    };

    /// The next cells of the route, at most that many.
    std::vector<Stop> ahead(std::size_t count) const;

    /// Whether the route is wide enough anywhere for the agent to push another aside. A long one counts as such.
    bool hasPassingPlace() const;

    /// Changes the next few cells of the route, if that is quicker than waiting for those who are on them. Gives the
    /// new first cell, for which `canEnter` is true.
    std::optional<Cell> sidestep(const std::function<bool(Cell)>& canEnter);

    /// Looks farther for a way round idle agents and closed gates.
    bool goRound();

    /// Call it before the agent is pushed to that cell, from which its route then leads on.
    void rejoinFrom(Cell cell);

    /// Whether the agent has come up against those who stand on its goal and round it. `other` is in its way.
    bool meetsGathering(AgentSlot other) const;

    /// Heads for the free cell that is nearest to the goal, or ends the order as arrived. False if it can do neither
    /// yet, which happens only while `other` is in its way.
    bool gather(std::optional<AgentSlot> other);

    /// Counts the time that `other`, or else a gate, has cost the agent. Once its patience has run out, it goes another
    /// way or its order fails.
    void wait(float seconds, std::optional<AgentSlot> other);

    /// "Ada stands in its way", or the same of a gate.
    std::string causeFor(std::optional<AgentSlot> other) const;

private:
    std::optional<AgentSlot> holderOf(Cell cell) const {
        return occupancy_ ? occupancy_->holderUnder(cell, map_.mover().size, agent_.slot()) : std::nullopt;
    }
    std::optional<AgentSlot> idlerOn(Cell cell) const;
    std::vector<Cell> wayToPlace(bool throughQueues) const;
    void hearOfProgress(AgentSlot other);
    bool isGated(Cell from, Cell to) const;
    std::optional<Distance> tollOf(Cell from, Cell to) const;
    std::int64_t lengthOf(std::span<const Cell> way) const;
    bool goRound(std::size_t reach, std::size_t cells, bool avoidsQueues);

    WorldState& state_;
    AgentHandle agent_;
    Navigator& navigator_;
    const SearchMap& map_;
    const Occupancy* occupancy_;
    Cell here_;
};

} // namespace gridwright
