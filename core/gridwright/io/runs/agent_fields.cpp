// A run's agents, with their orders, routes, senses and shots.
#include <gridwright/io/runs/persistence.h>

#include <gridwright/world/state/agent_queries.h>

namespace gridwright {
namespace {

constexpr float largestFloat = std::numeric_limits<float>::max();
constexpr float endless = std::numeric_limits<float>::infinity();
/// Counters stay below this, so that counting on cannot overflow.
constexpr int largestTally = 1 << 30;

Rect boundsOfRun(const WorldState& state) {
    return state.plan->ground ? state.plan->ground->map.grid.bounds() : Rect{};
}

void describeOnMap(Archive& archive, const char* key, Cell& cell) {
    archive(key, cell);
    archive.require(boundsOfRun(*archive.state).contains(cell), "a cell is off the map");
}

/// The middle of a wide agent may lie beyond the map's edge, and so may a point on the outline of hexagons.
void describeNearMap(Archive& archive, const char* key, Point& point, int footprint) {
    archive(key, point);
    const Shape shape = archive.state->shape();
    archive.require(boundsOfRun(*archive.state).grown(footprint - shape.hasDiagonals()).contains(shape.cellAt(point)),
                    "a position is off the map");
}

void describeHeading(Archive& archive, Point& heading) {
    describe(archive, heading);
    archive.require(std::abs(heading.squaredLength() - 1) < 0.01F, "a heading's length is not 1");
}

/// An object that only some slots have.
template <typename T>
void describeSparse(Archive& archive, const char* key, SparseArray<T>& array, AgentSlot slot) {
    T* own = array.find(slot);
    archive.within(key, [&] {
        archive.list(
            own != nullptr, 1, [&](std::size_t count) { own = count == 1 ? &array[slot] : nullptr; },
            [&](std::size_t) { describe(archive, *own); });
    });
}

} // namespace

constexpr auto savedNames(Of<Routing>) {
    return namesInOrder("none", "asked", "own", "flow");
}
constexpr auto savedNames(Of<LinkStage>) {
    return namesInOrder("none", "approaching", "waiting", "inside");
}
constexpr auto savedNames(Of<Patrol>) {
    return namesInOrder("none", "begun", "reached_one", "empty");
}

void describe(Archive& archive, CurrentOrder& order) {
    archive("kind", order.kind);
    archive("cell", order.cell);
    archive("target", order.target);
    archive("amount", order.amount, -largestFloat, endless);
    archive("routing", order.routing);
    archive("link", order.link);
    archive("lane", order.pathLane, 0, PathQueue::laneCount);
    archive("replans", order.replans);
    order.succeeded = archive.pass("succeeded", order.succeeded);
    order.nearest = archive.pass("nearest", order.nearest);
    order.fallsShort = archive.pass("falls_short", order.fallsShort);
    order.offCentre = archive.pass("off_centre", order.offCentre);
    const Cell facing = archive.pass("facing", order.facing());
    archive.require(std::ranges::find(steps, facing) != steps.end(), "it faces no neighbour");
    order.face(facing);
    archive.within("heading", [&] { describeHeading(archive, order.heading); });
}

void describe(Archive& archive, Crossing& crossing) {
    describeOnMap(archive, "exit", crossing.exit);
    archive("paid", crossing.paid, 0, largestFloat);
    archive("steered", crossing.steered);
}

void describe(Archive& archive, TrafficState& own) {
    constexpr std::int64_t farthest = std::int64_t{1} << 50;
    archive("since", own.since, 0, archive.state->tick);
    archive("moved_at", own.movedAt, 0, archive.state->tick);
    archive("setback", own.setback, -farthest, farthest);
    archive("waited", own.waited, -largestFloat, endless);
    archive("stalled", own.stalled, -largestFloat, endless);
    archive("rests_for", own.restsFor);
    archive("ticks_held", own.ticksHeld);
    archive("reroutes", own.reroutes);
    archive("other_ways", own.otherWays);
    archive("advancing", own.advancing);
    archive("gathering", own.gathering);
    archive("resting", own.resting);
    archive("nudged", own.nudged);
}

void describe(Archive& archive, AgentExtras& own) {
    archive("orders", own.orders);
    archive("route", own.route);
    archive.within("line", [&] {
        archive("from", own.line.from);
        archive("to", own.line.to);
        archive("steps", own.line.steps, 0, 4 * maxMapSide);
    });
    archive("slow_goal", own.slowGoal);
    archive("given_goal", own.givenGoal);
    archive("flow_changes", own.flowChanges, 0, largestTally);
    archive("waypoints", own.waypoints);
    archive("patrol", own.patrol);
    archive("stats", own.stats);
    archive("modifiers", own.modifiers);
    archive("speech", own.speech);
    archive("speech_ends", own.speechEnds);
    archive("handlers", own.handlers);
    archive("tasks", own.tasks);
    archive("subscriptions", own.subscriptions);
    archive("waiters", own.waiters);
    const auto isOnMap = [bounds = boundsOfRun(*archive.state)](Cell cell) { return bounds.contains(cell); };
    archive.require(std::ranges::all_of(own.route, isOnMap), "its route leaves the map");
    archive.require(own.line.steps == 0 || (own.line.steps <= std::ssize(own.route) && own.line.from != own.line.to &&
                                            isOnMap(own.line.from) && isOnMap(own.line.to)),
                    "its line does not match its route");
    archive.require(own.orders.size() <= maxOrders && own.waypoints.size() <= maxOrders, "it has too many orders");
}

void describe(Archive& archive, BrainState& brain) {
    const WorldState& state = *archive.state;
    archive("running", brain.running);
    archive("own", brain.own);
    archive("instance", brain.instance);
    archive("scope", brain.scope);
    const auto exists = [&]<typename Kind>(Kind id) {
        if constexpr (std::same_as<Kind, std::monostate>)
            return true;
        else if constexpr (std::same_as<Kind, Id<Chart>>)
            return state.charts.contains(id);
        else
            return state.plan->world->findCode(id) != nullptr;
    };
    archive.require(std::visit(exists, brain.running), "the scenario has no such brain");
}

void describe(Archive& archive, LastSeen& seen) {
    archive("agent", seen.agent);
    archive("position", seen.position);
}

void describe(Archive& archive, Sightings& own) {
    archive("in_view", own.inView);
    archive("lost", own.lost);
    archive.require(own.inView.size() <= maxNoticed && own.lost.size() <= maxNoticed, "it has seen too many");
}

void describe(Archive& archive, Destination& goal) {
    archive("profile", goal.profile);
    const Cell cell = archive.pass("cell", goal.cell());
    archive("footprint", goal.footprint, 1, maxAgentSize);
    goal.x = cell.x;
    goal.y = cell.y;
}

void describe(Archive& archive, Flow& flow) {
    archive("reached", flow.reached, 0, boundsOfRun(*archive.state).size().area());
    archive("wanted", flow.wanted);
    archive("complete", flow.complete);
    archive("restarts", flow.restarts, 0, largestTally);
}

void describe(Archive& archive, PathLane& lane) {
    archive("requests", lane.requests);
    archive("restarts", lane.restarts, 0, largestTally);
    archive("start", lane.search.start);
    archive("goal", lane.search.goal);
    archive("end", lane.search.end);
    archive("hurried", lane.search.hurried);
    archive("slices", lane.search.slices, 0, boundsOfRun(*archive.state).size().area());
}

void describe(Archive& archive, SpawnerState& spawner) {
    archive("waited", spawner.waited, Duration{}, 10 * maxDuration);
    archive("alive", spawner.alive, -maxAgents, maxAgents);
}

void describe(Archive& archive, Footing& footing) {
    archive("cell", footing.cell);
    archive("footprint", footing.footprint, 1, maxAgentSize);
}

namespace {

void describeBody(Archive& archive, WorldState& state, AgentSlot slot) {
    Body& body = state.agents.bodies[slot];
    archive.index("type", body.type, state.world().types.size());
    archive("team", body.team, 0, maxTeam);
    archive("components", body.components.bits);
    body.detectable = archive.pass("detectable", body.detectable);
    body.player = archive.pass("player", body.player);
    body.hosted = archive.pass("hosted", body.hosted);
    const Traits& type = traitsOf(state, slot);
    body.clock = state.clockOf(type.clock);
    body.solid = type.solid;
    body.footprint = static_cast<std::uint8_t>(footprintOf(type));
}

void describeStep(Archive& archive, CurrentStep& step, int footprint) {
    describeOnMap(archive, "from", step.from);
    describeOnMap(archive, "to", step.to);
    archive("progress", step.progress, 0, 1);
    archive("length", step.length, std::numeric_limits<float>::min(), largestFloat);
    archive("speed", step.speed, 0, maxSpeed);
    describeNearMap(archive, "start", step.start, footprint);
    describeNearMap(archive, "end", step.end, footprint);
}

/// A member of a map by slot.
template <typename T, typename Describe>
void describeBySlot(Archive& archive, const char* key, std::unordered_map<AgentSlot, T>& map, AgentSlot slot,
                    Describe describeItem) {
    archive.within(key, [&] {
        if (archive.reading() ? archive.isPresent() : map.contains(slot)) describeItem(archive, map[slot]);
    });
}

void describeLiving(Archive& archive, WorldState& state, AgentSlot slot) {
    Agents& agents = state.agents;
    describeBody(archive, state, slot);
    const int footprint = agents.bodies[slot].footprint;
    describeNearMap(archive, "position", agents.positions[slot], footprint);
    describeNearMap(archive, "earlier", agents.earlierPositions[slot], footprint);
    archive.within("step", [&] { describeStep(archive, agents.currentSteps[slot], footprint); });
    archive("order", agents.currentOrders[slot]);
    archive("brain", agents.brains[slot]);
    archive("number", agents.origins[slot].number);
    archive("placement", agents.origins[slot].placement);
    archive("spawner", agents.origins[slot].spawner);
    describeSparse(archive, "extras", agents.extras, slot);
    describeBySlot(archive, "turns_to", agents.turns, slot, describeHeading);
    const CurrentOrder& order = agents.currentOrders[slot];
    if (order.link >= LinkStage::Waiting) archive("crossing", agents.crossings[slot]);
    archive.require(order.routing != Routing::Own || agents.extras.find(slot), "its route is missing");

    Perceptions& perceptions = state.perceptions;
    archive.within("senses", [&] {
        Awareness& own = perceptions[slot];
        archive("due", own.due, -largestFloat, largestFloat);
        archive("nearest", own.nearest);
        archive("count", own.count);
        perceptions.listen(slot, {archive.pass("interests", own.interests.bits)});
        describeSparse(archive, "sightings", perceptions.sightings, slot);
        describeSparse(archive, "contacts", perceptions.contacts, slot);
    });
}

void describePaths(Archive& archive, WorldState& state) {
    Agents& agents = state.agents;
    PathQueue& paths = agents.paths;
    archive.within("lanes", [&] {
        archive.tuple(paths.lanes.size(), [&](std::size_t lane) { describe(archive, paths.lanes[lane]); });
    });
    archive("flows", paths.flows);
    archive("saw_unreachable", paths.sawUnreachable);
    archive("detour_debt", paths.detourDebt, 0, std::int64_t{1} << 60);
    if (!archive.reading()) return;
    for (const PathLane& lane : paths.lanes)
        for (const auto& [agent, goal] : lane.requests)
            ++paths.asked[goal];
    agents.forEach([&](AgentSlot slot) {
        const CurrentOrder& order = agents.currentOrders[slot];
        if (order.routing != Routing::Flow) return;
        const auto flow = paths.flows.find(
            {traitsOf(state, slot).profile, order.cell.x, order.cell.y, agents.bodies[slot].footprint});
        archive.require(flow != paths.flows.end() && order.kind == OrderKind::MoveTo,
                        "an agent's flow field is missing");
        ++flow->second.followers;
    });
    archive.require(paths.flows.size() <= Navigator::maxFlows, "there are too many flow fields");
    for (const auto& [goal, flow] : paths.flows)
        archive.require(flow.followers > 0, "nobody follows a flow field");
}

void describeShot(Archive& archive, Projectile& shot) {
    describeNearMap(archive, "position", shot.position, 2);
    archive("origin", shot.origin);
    archive("velocity", shot.velocity);
    archive("life", shot.life, 0, largestFloat);
    archive("damage", shot.damage);
    archive("shooter", shot.shooter);
    archive("colour", shot.colour);
    describeClock(archive, shot.clock);
    archive("team", shot.team, 0, maxTeam);
    archive("left_stopped", shot.edgeStopped[0]);
    archive("right_stopped", shot.edgeStopped[1]);
}

void describeBurst(Archive& archive, Burst& burst) {
    archive("position", burst.position);
    archive("age", burst.age, 0, Burst::life);
    archive("colour", burst.colour);
    archive("seed", burst.seed);
    archive("particles", burst.particles, 0, Burst::maxParticles);
    describeClock(archive, burst.clock);
}

} // namespace

/// Calls `item(slot, inUse)` for each slot. The order of the free ones decides which slots later items get.
template <typename T, typename Item>
void Persistence::describePool(Archive& archive, Pool<T>& pool, std::size_t most, Item item) {
    archive.list("slots", pool.items_, most, [&](std::size_t slot) {
        pool.used_.resize(pool.items_.size());
        pool.used_[slot] = archive.pass("used", pool.used_[slot] != 0);
        item(static_cast<std::uint32_t>(slot), pool.used_[slot] != 0);
    });
    pool.used_.resize(pool.items_.size());
    archive("free", pool.free_);
    checkFreeList(archive, pool.free_, pool.items_.size(), [&](std::size_t slot) { return pool.used_[slot] == 0; });
}

void Persistence::describeAgents(Archive& archive, WorldState& state) {
    Agents& agents = state.agents;
    const auto describeSlot = [&](AgentSlot slot, bool used) {
        const auto widen = [&](auto&... arrays) { (arrays.resize(agents.bodies.made()), ...); };
        widen(agents.positions, agents.earlierPositions, agents.currentSteps, agents.currentOrders, agents.brains,
              agents.origins, state.perceptions.bySlot_);
        Body& body = agents.bodies[slot];
        archive("id", body.id);
        body.present = body.alive = archive.pass("alive", body.alive);
        archive.require(Agents::slotOf(body.id) == slot && (used || !body.alive), "its id does not match its slot");
        // Where the dead lay still shapes the index of places, whose cost scripts pay.
        if (!body.alive) return archive("position", agents.positions[slot]);
        describeLiving(archive, state, slot);
        if (archive.reading()) ++agents.living;
        if (archive.pass("traced", body.traced)) agents.trace(slot);
    };
    archive.within("agents", [&] {
        describePool(archive, agents.bodies, maxAgents, describeSlot);
        archive("births", agents.births);
        agents.named = archive.pass("named", *agents.named);
        archive("spawners", agents.spawners);
        archive("arrow_keys", agents.heldKeys, 0, 15);
        archive("other_keys", agents.otherHeldKeys);
        archive("teleported", agents.teleported);
        archive("traffic", agents.traffic);
        archive("footings", state.triggers.footings);
        archive.require(std::max(agents.traffic.size(), state.triggers.footings.size()) <= agents.bodies.made(),
                        "there are more records than agents");
    });
    archive("removed_objects", state.triggers.removed);
    archive.within("paths", [&] { describePaths(archive, state); });
    archive.within("shots", [&] {
        describePool(archive, agents.projectiles, WorldSettings::mostProjectiles, [&](std::uint32_t slot, bool used) {
            if (used) describeShot(archive, agents.projectiles[slot]);
        });
        archive("most", agents.projectiles.maximum_);
    });
    archive.within("bursts", [&] {
        describePool(archive, agents.bursts, Burst::limit, [&](std::uint32_t slot, bool used) {
            if (used) describeBurst(archive, agents.bursts[slot]);
        });
    });
    if (archive.reading()) state.triggers.layout = TriggerLayout(state.world(), state.shape());
}

} // namespace gridwright
