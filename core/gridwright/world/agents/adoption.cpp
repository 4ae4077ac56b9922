#include <gridwright/world/agents/adoption.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/world/agents/agent_handle.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

/// The ids of the items that `others` has just as they are.
std::set<Id<Placement>> unchanged(const std::vector<Placement>& items, const std::vector<Placement>& others) {
    const auto positions = positionsById(others);
    std::set<Id<Placement>> ids;
    for (const Placement& item : items)
        if (const auto other = positions.find(item.id); other != positions.end()) {
            Placement renamed = others[other->second];
            renamed.name = item.name;
            if (renamed == item) ids.insert(item.id);
        }
    return ids;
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
    const bool routed = agent.errand().kind == OrderKind::MoveTo && agent.errand().routing == Routing::None;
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

void indexNames(WorldState& state) {
    Agents& agents = state.agents;
    const auto positions = positionsById(state.world().placements);
    agents.named.clear();
    agents.forEach([&](AgentSlot slot) {
        if (!agents.origins[slot].placement) return;
        const Placement& placement = state.world().placements[positions.at(agents.origins[slot].placement)];
        if (placement.count == 1) agents.named[placement.name] = agents.bodies[slot].id;
    });
}

} // namespace

void retireAgents(ScriptRunner& runner, const Plan& next) {
    WorldState& state = runner.state();
    const Plan& plan = *state.plan;
    if (plan.world == next.world && plan.charts == next.charts) return;
    const auto placed = unchanged(state.world().placements, next.world->world.placements);
    const auto types = positionsById(next.world->world.types);
    state.agents.forEach([&](AgentSlot slot) {
        AgentHandle agent(runner, slot);
        const Id<Placement> placement = state.agents.origins[slot].placement;
        const auto type = types.find(agent.traits().lineage.front());
        if (type == types.end() || (placement && !placed.contains(placement))) {
            agent.kill("an edit");
            return agent.settle();
        }
        if (!keepsBrain(state.agents.minds[slot].running, plan, next)) agent.stopBrain();
        if (agent.traits().profile != next.world->types[type->second].profile) agent.dropRoute();
    });
}

void adoptWorld(ScriptRunner& runner, const Plan& before) {
    WorldState& state = runner.state();
    Agents& agents = state.agents;
    const Plan& plan = *state.plan;
    const World& world = state.world();
    if (plan.world != before.world || plan.charts != before.charts || plan.schedule.clocks != before.schedule.clocks) {
        const auto types = positionsById(world.types);
        agents.forEach([&](AgentSlot slot) {
            const Traits& old = before.world->types[agents.bodies[slot].type];
            agents.bodies[slot].type = static_cast<std::uint16_t>(types.at(old.lineage.front()));
        });
        const auto oldTypes = positionsById(before.world->world.types);
        agents.forEach([&](AgentSlot slot) {
            adoptType({runner, slot}, before.world->types[oldTypes.at(traitsOf(state, slot).lineage.front())]);
        });
        const auto placed = unchanged(world.placements, before.world->world.placements);
        std::size_t count = 0;
        for (const Placement& placement : world.placements)
            count += placement.count;
        agents.reserve(count);
        for (const Placement& placement : world.placements)
            if (!placed.contains(placement.id)) place(runner, placement);
        indexNames(state);
        agents.projectiles.configure(world.settings.initialProjectiles, world.settings.maxProjectiles);
    }
    if (!plan.ground) agents.projectiles = Pool<Projectile>();
    if (plan.ground != before.ground) agents.paths.search = {};
    if (before.ground && (plan.ground != before.ground || plan.world != before.world)) reactToGround(runner);
    state.cache.agentsMoved();
}

} // namespace gridwright
