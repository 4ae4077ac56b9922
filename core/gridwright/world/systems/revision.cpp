// Brings a run in line with a plan: at its start, and after each edit.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/trigger_events.h>
#include <gridwright/world/brains/brains.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/systems/ground.h>

namespace gridwright {
namespace {

/// Whether the other world has the same placement, perhaps under another name.
bool isKept(const Placement& placement, const PlannedWorld& own, const PlannedWorld& other) {
    const Placement* same = other.findPlacement(placement.id);
    const auto parts = [](const Placement& one) { return std::tie(one.area, one.count, one.player, one.prototype); };
    return same && parts(*same) == parts(placement) &&
           other.objects.waypointsOf(same->prototype) == own.objects.waypointsOf(placement.prototype);
}

/// Changes only the components that the edit changed, so that an agent keeps any that it gained or lost in the run.
void reviseType(AgentHandle agent, const Traits& before) {
    const Components now = agent.traits().components;
    const unsigned edited = before.components.bits ^ now.bits;
    Components& own = agent.body().components;
    own.bits = (own.bits & ~edited) | (now.bits & edited);
    agent.refresh();
    agent.sync();
    const bool routed = agent.currentOrder().kind == OrderKind::MoveTo && agent.currentOrder().routing == Routing::None;
    if (routed) agent.requestRoute("its way of moving changed");
}

void place(TickContext& context, const Placement& placement) {
    Agents& agents = context.state().agents;
    for (int i = 0; i < placement.count; ++i) {
        const auto agent = AgentHandle::spawn(context, placement.prototype, placement.area, "the scenario");
        if (!agent) return context.report(errorIn(placement, agent.error()));
        agent->body().player = placement.player;
        agent->body().detectable = true;
        agents.origins[agent->slot()].placement = placement.id;
    }
}

/// Places the agents of the placements that `before` lacks.
void placeNew(TickContext& context, const PlannedWorld& before) {
    const std::vector<Placement>& placements = context.state().world().placements;
    std::size_t agents = 0;
    for (const Placement& placement : placements)
        agents += placement.count;
    context.state().agents.reserve(agents);
    std::size_t ownItems = 0;
    for (const Placement& placement : placements) {
        const std::size_t own = placement.count * ownItemsOf(placement.prototype, *context.state().plan->world);
        const bool fits = ownItems + own <= maxOwnItems;
        if (fits) ownItems += own;
        if (isKept(placement, *context.state().plan->world, before)) continue;
        if (fits)
            place(context, placement);
        else
            context.report(errorIn(placement, tooManyOwnItems("placed agents")));
    }
}

void indexNames(WorldState& state) {
    Agents& agents = state.agents;
    std::map<std::string, AgentId, std::less<>> named;
    agents.forEach([&](AgentSlot slot) {
        const Placement* placement = state.plan->world->findPlacement(agents.origins[slot].placement);
        if (placement && placement->count == 1) named[placement->name] = agents.bodies[slot].id;
    });
    agents.named = std::move(named);
}

constexpr Rect everywhere = {0, 0, maxMapSide, maxMapSide};

GroundChange changeBetween(const Ground& before, const Ground& after) {
    const Map& map = after.map;
    if (map.shape != before.map.shape || map.links != before.map.links) return {everywhere, true};
    if (map.grid.size() != before.map.grid.size() || map.rules != before.map.rules ||
        map.terrains != before.map.terrains || after.profiles != before.profiles)
        return {everywhere};
    Rect area;
    for (const Rect change : map.grid.changesSince(before.map.grid))
        area = area.united(change);
    for (const Rect change : map.barriers.changesSince(before.map.barriers))
        area = area.united(change);
    // A line across hexagons can stray one cell outside the box round its ends.
    return {map.shape.hasDiagonals() || area.empty() ? area : area.grown(1)};
}

/// What walkers and those who open doors route on.
using Grounds = std::array<GroundPtr, 2>;

Grounds groundsOf(const WorldState& state) {
    return {state.ground.walking(), state.ground.opening()};
}

/// Removes the agents and stops the brains that `next` lacks. Call it while the state still has the old plan.
void retireAgents(TickContext& context, const Plan& next) {
    WorldState& state = context.state();
    const Plan& plan = *state.plan;
    if (plan.world == next.world && plan.charts == next.charts) return;
    const auto types = positionsById(next.world->world.types);
    state.agents.forEach([&](AgentSlot slot) {
        AgentHandle agent(context, slot);
        const Placement* placement = plan.world->findPlacement(state.agents.origins[slot].placement);
        const auto type = types.find(agent.traits().lineage.front());
        if (type == types.end() || (placement && !isKept(*placement, *plan.world, *next.world))) {
            agent.kill("an edit");
            return agent.sync();
        }
        if (!keepsBrain(state.agents.brains[slot].running, plan, next)) stopBrain(context, slot);
        if (agent.traits().profile != next.world->types[type->second].profile) agent.dropRoute();
    });
}

/// Updates the agents. Call it after the state has its new plan and charts.
void reviseAgents(TickContext& context, const Plan& before, const Grounds& groundsBefore) {
    WorldState& state = context.state();
    Agents& agents = state.agents;
    const Plan& plan = *state.plan;
    const World& world = state.world();
    if (before.ground && before.ground->map.shape != state.shape()) reactToShape(state, before.ground->map.shape);
    bool profilesChanged = false;
    bool bodiesChanged = before.ground && before.ground->map.shape != state.shape();
    if (plan.world != before.world || plan.charts != before.charts || plan.schedule.clocks != before.schedule.clocks) {
        const auto types = positionsById(world.types);
        agents.forEach([&](AgentSlot slot) {
            const Traits& old = before.world->types[agents.bodies[slot].type];
            agents.bodies[slot].type = static_cast<std::uint16_t>(types.at(old.lineage.front()));
            profilesChanged |= traitsOf(state, slot).profile != old.profile;
            bodiesChanged |=
                traitsOf(state, slot).solid != old.solid || footprintOf(traitsOf(state, slot)) != footprintOf(old);
        });
        const auto oldTypes = positionsById(before.world->world.types);
        agents.forEach([&](AgentSlot slot) {
            reviseType({context, slot}, before.world->types[oldTypes.at(traitsOf(state, slot).lineage.front())]);
        });
        state.cache.agentsMoved();
        placeNew(context, *before.world);
        indexNames(state);
        agents.projectiles.configure(world.settings.initialProjectiles, world.settings.maxProjectiles);
    }
    if (!plan.ground) agents.projectiles = Pool<Projectile>();
    GroundChange change;
    const Grounds grounds = groundsOf(state);
    if (grounds != groundsBefore) restartSearches(state);
    for (std::size_t i = 0; plan.ground && before.ground && i < grounds.size(); ++i) {
        const GroundChange own = changeBetween(*groundsBefore[i], *grounds[i]);
        change = {change.area.united(own.area), change.rewired || own.rewired};
    }
    if (profilesChanged || bodiesChanged) change.area = everywhere;
    change.bodiesChanged = bodiesChanged;
    if (!change.area.empty()) reactToGround(context, change);
    state.cache.agentsMoved();
}

} // namespace

Status applyPlan(TickContext& context, const PlanPtr& plan) {
    WorldState& state = context.state();
    if (Status room = checkRoomForClocks(state, *plan); !room) return room;
    const PlanPtr before = state.plan;
    retireAgents(context, *plan);
    Status status = reviseSchedule(state, plan);
    const Grounds grounds = groundsOf(state);
    state.ground.revise(*before, *plan);
    reviseCharts(context);
    reviseAgents(context, *before, grounds);
    reviseTriggers(context, *before);
    followCharts(context);
    return status;
}

void reportFaultyTasks(TickContext& context, const Plan& plan, const Plan& known) {
    for (std::size_t i = 0; i < plan.tasks.size(); ++i)
        if (!plan.tasks[i].program && !known.taskByName.contains(plan.schedule.tasks[i].name))
            context.report(plan.tasks[i].error);
}

} // namespace gridwright
