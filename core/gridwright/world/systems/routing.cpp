// Serves agents' path requests within a budget.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/search/flow_search.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/systems/route.h>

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
    if (!agent.mayJoinFlow() || map.mover().profile.gait == Gait::Straight) return false;
    const auto asked = paths.asked.find(agent.destination());
    return paths.flows.contains(agent.destination()) ||
           (asked != paths.asked.end() && asked->second >= crowdForFlow(map) &&
            paths.flows.size() < Navigator::maxFlows);
}

/// The expansions after which a search leaves its lane, if others wait behind it.
constexpr std::array<std::int64_t, PathQueue::laneCount> laneLimits{2048, 32'768, INT64_MAX};

/// Work that changes to the ground keep undoing gets ever more budget, or a busy door could hold it up for good.
std::int64_t boosted(std::int64_t budget, int restarts) {
    return budget << std::clamp(restarts - 2, 0, 20);
}

/// Whether exact searches like this one, for all who wait, would take more than about a second.
bool isRushed(const WorldState& state, const SearchMap& map, Cell start, Cell goal) {
    constexpr std::int64_t ticks = 60;
    constexpr std::int64_t fewest = 16;
    std::int64_t waiting = 0;
    for (const PathLane& lane : state.agents.paths.lanes)
        waiting += std::ssize(lane.requests);
    const std::int64_t expansions = map.squaredLength(start, map.bounds().clamp(goal)) / 4;
    return waiting >= fewest && waiting * expansions > ticks * state.world().settings.pathBudget;
}

void takePath(const AgentHandle& agent, const PathResult& path) {
    agent.note(AgentEntryKind::Path, "its request", [&] {
        return concat("got a path that costs ", std::round(path.cost * 10) / 10, ", after ", path.expanded,
                      " expansions");
    });
    CurrentOrder& current = agent.currentOrder();
    current.routing = Routing::Own;
    current.fallsShort = current.cell != path.waypoints.back();
    if (current.kind == OrderKind::MoveTo) current.cell = path.waypoints.back();
    if (agent.body().solid) agent.traffic().setback = 0;
    setRoute(agent.extras(), agent.navigator().map(), path.waypoints);
}

enum class Service : std::uint8_t { Done, OutOfBudget, TooLong };

Service serve(WorldState& state, std::size_t lane, AgentHandle agent, std::int64_t& budget) {
    PathQueue& paths = state.agents.paths;
    if (deservesFlow(paths, agent)) {
        agent.joinFlow();
        return Service::Done;
    }
    if (budget <= 0) return Service::OutOfBudget;
    Navigator& navigator = agent.navigator();
    const SearchMap& map = navigator.map();
    PendingSearch& search = paths.lanes[lane].search;
    const Cell start = agent.currentStep().to;
    const Cell goal = agent.currentOrder().cell;
    if (search.slices == 0 || search.start != start || search.goal != agent.destination()) {
        const Cell end = agent.currentOrder().kind == OrderKind::MoveTo ? navigator.placingOver(start, goal) : goal;
        search = {start, agent.destination(),
                  agent.currentOrder().nearest ? navigator.nearestReachable(start, end) : end,
                  isRushed(state, map, start, goal)};
    }
    if (search.slices == 0 && search.end != goal) budget -= map.squaredLength(search.end, map.bounds().clamp(goal));
    const auto fail = [&](std::string_view reason) {
        agent.currentOrder().pathLane = 0; // The next order may ask again.
        agent.finishOrder(reason);
        return Service::Done;
    };
    while (budget > 0) {
        const std::int64_t spent = search.slices * Navigator::sliceSteps;
        // Labelling the regions takes a pass over the map, which short searches are not worth.
        const bool doubtful = spent == laneLimits[0] || (spent == 0 && paths.sawUnreachable);
        if (doubtful && map.isFree(start) && map.isFree(search.end) && map.mover().profile.gait != Gait::Straight &&
            !navigator.reaches(start, search.end)) {
            paths.sawUnreachable = true;
            budget -= sliceCost;
            return fail(explain(Outcome::Unreachable));
        }
        if (spent >= laneLimits[lane] && paths.lanes[lane].requests.size() > 1) return Service::TooLong;
        const PathResult& path = navigator.advance(lane, search);
        budget -= sliceCost + std::clamp<std::int64_t>(path.expanded - spent, 0, Navigator::sliceSteps);
        if (path.outcome == Outcome::Running) continue;
        if (!path.found()) return fail(path.reason);
        takePath(agent, path);
        return Service::Done;
    }
    return Service::OutOfBudget;
}

void serveLane(TickContext& context, std::size_t number, std::int64_t& budget) {
    Agents& agents = context.state().agents;
    PathQueue& paths = agents.paths;
    PathLane& lane = paths.lanes[number];
    while (!lane.requests.empty()) {
        const auto [id, goal] = lane.requests.front();
        const auto slot = agents.findLiving(id);
        if (slot && agents.currentOrders[*slot].pathLane == number + 1) {
            AgentHandle agent(context, *slot);
            if (agent.body().hosted) agent.dropRoute(); // It asks again when the game lets it go.
            CurrentOrder& current = agent.currentOrder();
            const Service service =
                current.routing == Routing::Asked ? serve(context.state(), number, agent, budget) : Service::Done;
            if (service == Service::OutOfBudget) return;
            if (service == Service::TooLong) {
                agent.extras().slowGoal = current.cell;
                paths.add(current.pathLane++, id, agent.destination());
            } else if (current.routing != Routing::Asked) {
                current.pathLane = 0;
            }
        }
        lane.requests.pop_front();
        lane.search = {};
        lane.restarts = 0;
        if (--paths.asked[goal] == 0) paths.asked.erase(goal);
    }
}

/// The lanes that have requests share the budget equally. A second round hands out what the first left over.
void serveLanes(TickContext& context, std::int64_t& budget) {
    auto& lanes = context.state().agents.paths.lanes;
    const auto isBusy = [](const PathLane& lane) { return !lane.requests.empty(); };
    for (int round = 0; round < 2 && budget > 0; ++round)
        for (std::size_t number = 0; number < lanes.size(); ++number) {
            if (!isBusy(lanes[number])) continue;
            const std::int64_t sharers = std::count_if(lanes.begin() + number, lanes.end(), isBusy);
            const std::int64_t share = std::max<std::int64_t>(budget / sharers, 1);
            const std::int64_t granted = boosted(share, lanes[number].restarts);
            std::int64_t left = granted;
            serveLane(context, number, left);
            budget -= granted == share ? share - left : share;
        }
}

std::int64_t wantedFlows(const PathQueue& paths) {
    return std::ranges::count_if(paths.flows, [](const auto& flow) { return flow.second.wanted; });
}

void spreadFlows(WorldState& state, std::int64_t budget) {
    PathQueue& paths = state.agents.paths;
    std::int64_t sharers = wantedFlows(paths);
    for (auto& [goal, flow] : paths.flows) {
        if (!std::exchange(flow.wanted, false)) {
            flow.restarts = 0;
            continue;
        }
        FlowSearch& field =
            state.cache.navigator(groundFor(state, goal.profile), goal.profile, goal.footprint).field(goal, paths);
        const std::int64_t target =
            flow.reached + boosted(std::max<std::int64_t>(budget / sharers--, 1), flow.restarts);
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
    serveLanes(context, budget);
    spreadFlows(state, budget + reserved);
}

} // namespace gridwright
