// An agent's route: reading the cells ahead, replacing some of them, and pulling them straight.
#pragma once

#include <gridwright/search/flow_search.h>
#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {

/// Goes cell by cell along a route, and then along a flow field if there is one. It changes neither.
class RouteCursor {
public:
    RouteCursor(const Navigator& navigator, Cell from, std::span<const Cell> route, const FlowSearch* field)
        : navigator_(navigator), cell_(from), route_(route), field_(field) {
        skipReached();
    }

    /// False at the end.
    bool advance() {
        const auto next = !route_.empty() ? navigator_.toward(cell_, route_.back())
                          : field_        ? field_->next(cell_)
                                          : std::nullopt;
        if (!next) return false;
        cell_ = *next;
        skipReached();
        return true;
    }

    Cell cell() const { return cell_; }
    /// How many of the route's waypoints lie beyond this cell.
    std::size_t left() const { return route_.size(); }

private:
    void skipReached() {
        while (!route_.empty() && route_.back() == cell_)
            route_ = route_.first(route_.size() - 1);
    }

    const Navigator& navigator_;
    Cell cell_;
    std::span<const Cell> route_;
    const FlowSearch* field_;
};

/// `waypoints` are a path's, from its start.
void setRoute(AgentExtras& own, const SearchMap& map, std::span<const Cell> waypoints);

/// Keeps the route's last `left` waypoints, and leads to them by `cells`, of which the next one is last.
void spliceRoute(AgentExtras& own, std::size_t left, std::span<const Cell> cells);

/// Makes a route of the first cells on the straight way to `to`. False if one of those steps is not legal.
bool headStraightFor(AgentExtras& own, const SearchMap& map, Cell from, Cell to);

/// Finds the straight lines that an agent can take in place of its route's steps.
class RouteSmoother {
public:
    static constexpr int longestLine = 256;

    /// With an `occupancy`, lines also keep off the cells on which other agents stand, or are about to.
    RouteSmoother(const WorldState& state, const Navigator& navigator, AgentSlot slot, const Occupancy* occupancy)
        : state_(state), navigator_(navigator), map_(navigator.map()), slot_(slot), occupancy_(occupancy),
          rank_(map_.ranks()[map_.indexOf(state.agents.currentSteps[slot].to)]), hasGates_(hasGates(state)) {}

    /// Whether any line between two neighbours stays on ground like that under the agent, and clear of walls, barriers
    /// and gates.
    bool isOpen(Cell from, Cell to) const;

    /// Makes a line of as many of the next `reach` cells as it can. Gives the `openLength` that this saves.
    int straighten(AgentExtras& own, const FlowSearch* field, int reach) const;

private:
    bool isPlainCell(Cell cell) const;
    bool isPlainStep(Cell from, Cell to) const;
    bool isOpenLine(Cell from, Cell to) const;

    const WorldState& state_;
    const Navigator& navigator_;
    const SearchMap& map_;
    AgentSlot slot_;
    const Occupancy* occupancy_;
    std::uint8_t rank_; ///< Of the cost of the agent's cell.
    bool hasGates_;
};

/// The offset from a cell's centre to the nearest point of the line.
Point offsetToLine(Shape shape, const RouteLine& line, Cell cell);

/// Whether the two cells are neighbours, and the step is legal.
inline bool isStep(const SearchMap& map, Cell from, Cell to) {
    return from != to && std::abs(to.x - from.x) <= 1 && std::abs(to.y - from.y) <= 1 &&
           (map.moves(map.indexOf(from)) & bit(directionOf(to - from))) != 0;
}

/// The field that the agent follows where its route ends, if any.
inline const FlowSearch* fieldOf(const AgentHandle& agent, Navigator& navigator, const PathQueue& paths) {
    return agent.currentOrder().routing == Routing::Flow ? &navigator.field(agent.destination(), paths) : nullptr;
}

} // namespace gridwright
