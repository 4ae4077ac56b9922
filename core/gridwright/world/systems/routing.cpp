// Serves agents' path requests within a budget, and repairs their routes when the map changes.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/state/heading.h>

#include <ranges>

namespace gridwright {
namespace {

/// The fixed cost of one slice of a search, on top of the cells that it expands.
constexpr std::int64_t sliceCost = 16;

/// The number of waiting requests for one goal at which a flow field is cheaper than separate searches. On larger maps,
/// jump point search stays the cheaper one for longer.
std::int64_t crowdForFlow(const SearchMap& map) {
    constexpr std::int64_t least = 8;
    constexpr std::int64_t cellsForAJumpSearch = 32'768;
    return map.uniform() && !map.leaps() && map.isPlain()
               ? std::max(least, map.bounds().size().area() / cellsForAJumpSearch)
               : least;
}

bool deservesFlow(const PathQueue& paths, const AgentHandle& agent) {
    const SearchMap& map = agent.navigator().map();
    if (agent.currentOrder().kind != OrderKind::MoveTo || map.mover().profile.gait == Gait::Straight) return false;
    const auto asked = paths.asked.find(agent.destination());
    return paths.flows.contains(agent.destination()) ||
           (asked != paths.asked.end() && asked->second >= crowdForFlow(map) &&
            paths.flows.size() < Navigator::maxFlows);
}

/// False if the budget ran out first.
bool serve(PathQueue& paths, AgentHandle agent, std::int64_t& budget) {
    if (deservesFlow(paths, agent)) {
        agent.joinFlow();
        return true;
    }
    const Cell start = agent.currentStep().to;
    if (paths.search.start != start || paths.search.goal != agent.destination())
        paths.search = {start, agent.destination()};
    Navigator& navigator = agent.navigator();
    do {
        if (budget <= 0) return false;
        budget -= sliceCost + navigator.advance(paths.search);
    } while (navigator.result().outcome == Outcome::Running);

    const PathResult& path = navigator.result();
    agent.currentOrder().awaitsPath = false; // A failure begins the next order, which may ask again.
    if (!path.found()) {
        agent.finishOrder(path.reason);
        return true;
    }
    agent.note(AgentEntryKind::Path, "its request", [&] {
        return concat("got a path that costs ", std::round(path.cost * 10) / 10, ", after ", path.expanded,
                      " expansions");
    });
    agent.currentOrder().routing = Routing::Own;
    agent.extras().route.assign(path.waypoints.rbegin(), path.waypoints.rend() - 1);
    return true;
}

bool touches(Rect area, Cell from, Cell to) {
    return !Rect::spanning(from, to).intersected(area).empty();
}

/// Whether the route can still be walked. Only the parts in the changed area need a look.
bool isClear(const Navigator& navigator, Cell from, const std::vector<Cell>& route, Rect area) {
    for (const Cell waypoint : route | std::views::reverse) {
        if (!touches(area, from, waypoint)) from = waypoint;
        while (from != waypoint) {
            const Cell next = navigator.toward(from, waypoint);
            if (!navigator.moveBetween(std::exchange(from, next), next)) return false;
        }
    }
    return true;
}

/// Finds the nearest free cell. It remembers the squares that have none in reach, as when a whole crowd is walled in.
class FreeCellFinder {
public:
    std::optional<Cell> near(const Navigator& navigator, Cell cell, Cell preferred) {
        constexpr int reach = 64;
        constexpr int side = 16;
        const SearchMap& map = navigator.map();
        const auto isFree = [&](Cell other) { return map.isFree(other); };
        const Cell square{cell.x / side, cell.y / side};
        const Destination key{map.mover().profile.id, square.x, square.y};
        if (buried_.contains(key)) return std::nullopt;
        const auto found = navigator.nearestFree(cell, reach, preferred);
        if (!found && !nearestCell(Rect::at(square * side, {side, side}).grown(reach), cell, isFree))
            buried_.insert(key);
        return found;
    }

private:
    std::set<Destination> buried_;
};

/// Whether the agent can still stand where it does, or finish the move that it has begun.
bool isLegal(const AgentHandle& agent) {
    const CurrentStep& step = agent.currentStep();
    if (step.from == step.to) return agent.navigator().map().isFree(step.to);
    const auto move = agent.navigator().moveBetween(step.from, step.to);
    return move && (move->isLink || agent.currentOrder().link != LinkStage::Inside);
}

/// Returns whether the agent had to be moved.
bool stepOutOfWalls(Agents& agents, const AgentHandle& agent, FreeCellFinder& refuges) {
    const Navigator& navigator = agent.navigator();
    const SearchMap& map = navigator.map();
    const CurrentStep& step = agent.currentStep();
    if (isLegal(agent)) return false;
    const Cell here = map.bounds().clamp(cellUnder(map, agent.position()));
    // Among barriers, the way back may be barred.
    const bool goesBack = !map.isFree(here) && map.isFree(step.from) && !map.hasBarriers();
    const Cell refuge = goesBack ? step.from : refuges.near(navigator, here, step.from).value_or(here);
    const bool inLink = agent.currentOrder().link == LinkStage::Inside;
    agent.note(AgentEntryKind::Life, inLink ? "its link was cut" : "a wall was painted there",
               [&] { return "pushed to " + toString(refuge); });
    agents.put(agent.slot(), refuge, map.shape());
    return true;
}

void serveQueue(TickContext& context, std::int64_t& budget) {
    Agents& agents = context.state().agents;
    PathQueue& paths = agents.paths;
    while (!paths.requests.empty()) {
        const auto [id, goal] = paths.requests.front();
        if (const auto slot = agents.findLiving(id)) {
            CurrentOrder& current = agents.currentOrders[*slot];
            const std::size_t waiting = paths.requests.size();
            if (current.routing == Routing::Asked && !serve(paths, {context, *slot}, budget)) return;
            current.awaitsPath = paths.requests.size() > waiting;
        }
        paths.requests.pop_front();
        paths.search = {};
        if (--paths.asked[goal] == 0) paths.asked.erase(goal);
    }
}

std::int64_t wantedFlows(const PathQueue& paths) {
    return std::ranges::count_if(paths.flows, [](const auto& flow) { return flow.second.wanted; });
}

void spreadFlows(WorldState& state, std::int64_t budget) {
    PathQueue& paths = state.agents.paths;
    std::int64_t sharers = wantedFlows(paths);
    for (auto& [goal, flow] : paths.flows) {
        if (!std::exchange(flow.wanted, false)) continue;
        FlowSearch& field = state.cache.navigator(state.plan->ground, goal.profile).field(goal, paths);
        const std::int64_t target = flow.reached + std::max<std::int64_t>(budget / sharers--, 1);
        field.spreadTo(target);
        budget -= field.reached() - flow.reached;
        flow.reached = field.reached();
        flow.complete = flow.reached < target;
    }
}

} // namespace

/// If both have work, searches and flow fields each get half of the budget.
void serveRequests(TickContext& context) {
    WorldState& state = context.state();
    std::int64_t budget = state.world().settings.pathBudget;
    const std::int64_t reserved = wantedFlows(state.agents.paths) > 0 ? budget / 2 : 0;
    budget -= reserved;
    serveQueue(context, budget);
    spreadFlows(state, budget + reserved);
}

void reactToShape(WorldState& state, Shape before) {
    Agents& agents = state.agents;
    const Shape shape = state.shape();
    agents.forEach([&](AgentSlot slot) {
        agents.put(slot, before.cellAt(agents.positions[slot]), shape);
        CurrentOrder& current = agents.currentOrders[slot];
        current.face(headingOf(shape, current.facing()));
    });
    const auto carry = [&](auto& pool) {
        pool.forEach([&](std::uint32_t slot) {
            pool[slot].position = fromColumnAndRow(shape, toColumnAndRow(before, pool[slot].position));
        });
    };
    carry(agents.projectiles);
    carry(agents.bursts);
    agents.projectiles.forEach(
        [&](std::uint32_t slot) { agents.projectiles[slot].origin = agents.projectiles[slot].position; });
}

void reactToGround(TickContext& context, GroundChange change) {
    const Rect area = change.area;
    Agents& agents = context.state().agents;
    FreeCellFinder refuges;
    agents.forEach([&](AgentSlot slot) {
        AgentHandle agent(context, slot);
        const bool pushed =
            touches(area, agent.currentStep().from, agent.currentStep().to) && stepOutOfWalls(agents, agent, refuges);
        const Routing routing = agent.currentOrder().routing;
        if (routing != Routing::Own && routing != Routing::Flow) return;
        const std::vector<Cell>& route = agents.extrasOf(slot).route;
        if (routing == Routing::Flow && route.empty()) return;
        if (!pushed && !change.rewired && isClear(agent.navigator(), agent.currentStep().to, route, area)) return;
        if (routing == Routing::Flow)
            agent.extras().route.clear();
        else
            agent.requestRoute(change.rewired ? "the map's links or its shape changed"
                                              : "a wall was painted across its path");
    });
}

} // namespace gridwright
