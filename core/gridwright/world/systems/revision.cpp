#include <gridwright/world/systems/revision.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/state/own_items.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

/// Whether the other world has it just as it is, but for its name.
bool isKept(const Placement& placement, const PlannedWorld& other) {
    const Placement* same = other.findPlacement(placement.id);
    const auto parts = [](const Placement& one) { return std::tie(one.area, one.count, one.player, one.prototype); };
    return same && parts(*same) == parts(placement);
}

bool keepsBrain(const Brain& brain, const Plan& before, const Plan& after) {
    const auto keeps = [&](auto list, auto id, auto code) {
        const auto* item = findById(after.world->world.*list, id);
        return item && item->*code == findById(before.world->world.*list, id)->*code;
    };
    return std::visit(
        Overloaded{
            [](std::monostate) { return true; },
            [&](Id<Chart> id) { return after.charts.contains(id) && after.charts.at(id) == before.charts.at(id); },
            [&](Id<BrainScript> id) { return keeps(&World::scripts, id, &BrainScript::source); },
            [&](Id<BlockProgram> id) { return keeps(&World::programs, id, &BlockProgram::blocks); }},
        brain);
}

/// Only components that the edit changed are touched, so that an agent keeps those that it gained or lost itself.
void adoptType(AgentHandle agent, const Traits& before) {
    const Components now = agent.traits().components;
    const unsigned edited = before.components.bits ^ now.bits;
    Components& own = agent.body().components;
    own.bits = (own.bits & ~edited) | (now.bits & edited);
    agent.refresh();
    agent.settle();
    const bool routed = agent.currentOrder().kind == OrderKind::MoveTo && agent.currentOrder().routing == Routing::None;
    if (routed) agent.requestRoute("its way of moving changed");
}

void place(ScriptRunner& runner, const Placement& placement) {
    Agents& agents = runner.state().agents;
    for (int i = 0; i < placement.count; ++i) {
        const auto agent = AgentHandle::spawn(runner, placement.prototype, placement.area, "the scenario");
        if (!agent) return runner.report(agent.error(), titleOf(placement));
        agent->body().player = placement.player;
        agent->body().settled = true;
        agents.origins[agent->slot()].placement = placement.id;
    }
}

/// Those that `before` lacks.
void placeNew(ScriptRunner& runner, const PlannedWorld& before) {
    const std::vector<Placement>& placements = runner.state().world().placements;
    std::size_t agents = 0;
    for (const Placement& placement : placements)
        agents += placement.count;
    runner.state().agents.reserve(agents);
    std::size_t extras = 0;
    for (const Placement& placement : placements) {
        const std::size_t own = placement.count * ownItemsOf(placement.prototype);
        const bool fits = extras + own <= maxOwnItems;
        if (fits) extras += own;
        if (isKept(placement, before)) continue;
        if (fits)
            place(runner, placement);
        else
            runner.report(tooManyOwnItems("placed agents"), titleOf(placement));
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

/// Where a step that was legal may no longer be.
Rect changedArea(const Ground& before, const Ground& after) {
    const Map& map = after.map;
    if (map.grid.size() != before.map.grid.size() || map.rules != before.map.rules ||
        map.terrains != before.map.terrains || after.profiles != before.profiles)
        return everywhere;
    Rect area;
    for (const Rect change : map.grid.changesSince(before.map.grid))
        area = area.united(change);
    return area;
}

} // namespace

void retireAgents(ScriptRunner& runner, const Plan& next) {
    WorldState& state = runner.state();
    const Plan& plan = *state.plan;
    if (plan.world == next.world && plan.charts == next.charts) return;
    const auto types = positionsById(next.world->world.types);
    state.agents.forEach([&](AgentSlot slot) {
        AgentHandle agent(runner, slot);
        const Placement* placement = plan.world->findPlacement(state.agents.origins[slot].placement);
        const auto type = types.find(agent.traits().lineage.front());
        if (type == types.end() || (placement && !isKept(*placement, *next.world))) {
            agent.kill("an edit");
            return agent.settle();
        }
        if (!keepsBrain(state.agents.brains[slot].running, plan, next)) agent.stopBrain();
        if (agent.traits().profile != next.world->types[type->second].profile) agent.dropRoute();
    });
}

void adoptWorld(ScriptRunner& runner, const Plan& before) {
    WorldState& state = runner.state();
    Agents& agents = state.agents;
    const Plan& plan = *state.plan;
    const World& world = state.world();
    Rect changed;
    if (plan.world != before.world || plan.charts != before.charts || plan.schedule.clocks != before.schedule.clocks) {
        const auto types = positionsById(world.types);
        agents.forEach([&](AgentSlot slot) {
            const Traits& old = before.world->types[agents.bodies[slot].type];
            agents.bodies[slot].type = static_cast<std::uint16_t>(types.at(old.lineage.front()));
            if (traitsOf(state, slot).profile != old.profile) changed = everywhere;
        });
        const auto oldTypes = positionsById(before.world->world.types);
        agents.forEach([&](AgentSlot slot) {
            adoptType({runner, slot}, before.world->types[oldTypes.at(traitsOf(state, slot).lineage.front())]);
        });
        placeNew(runner, *before.world);
        indexNames(state);
        agents.projectiles.configure(world.settings.initialProjectiles, world.settings.maxProjectiles);
    }
    if (!plan.ground) agents.projectiles = Pool<Projectile>();
    if (plan.ground != before.ground) {
        agents.paths.search = {};
        for (auto& [goal, flow] : agents.paths.flows)
            flow = {flow.followers};
        if (plan.ground && before.ground) changed = changed.united(changedArea(*before.ground, *plan.ground));
    }
    if (!changed.empty()) reactToGround(runner, changed);
    state.cache.agentsMoved();
}

} // namespace gridwright
