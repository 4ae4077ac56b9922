// Spawners clone their prototypes.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/placing.h>

namespace gridwright {
namespace {

/// A copy of the prototype, changed by one row of the table.
Prototype vary(const Spawner& spawner, Random& random) {
    Prototype clone = spawner.prototype;
    double total = 0;
    for (const Variation& variation : spawner.variations)
        total += variation.weight;
    double drawn = total > 0 ? random.unit() * total : 0;
    for (const Variation& variation : spawner.variations) {
        drawn -= variation.weight;
        if (drawn >= 0) continue;
        if (variation.type) clone.type = variation.type;
        for (const auto& [name, value] : variation.stats)
            clone.stats[name] = value;
        clone.modifiers.insert(clone.modifiers.end(), variation.modifiers.begin(), variation.modifiers.end());
        break;
    }
    return clone;
}

std::size_t mostOwnItems(const Spawner& spawner, const PlannedWorld& plan) {
    std::size_t most = 0;
    for (const Variation& variation : spawner.variations)
        most = std::max(most, variation.stats.size() + variation.modifiers.size());
    return ownItemsOf(spawner.prototype, plan) + most;
}

} // namespace

void runSpawners(TickContext& context) {
    constexpr int mostInATick = 1000;
    WorldState& state = context.state();
    const PlannedWorld& plan = *state.plan->world;
    std::size_t ownItems = 0;
    for (const Spawner& spawner : plan.world.spawners)
        ownItems += state.agents.spawners[spawner.id].alive * mostOwnItems(spawner, plan);
    for (const Spawner& spawner : plan.world.spawners) {
        SpawnerState& own = state.agents.spawners[spawner.id];
        const Traits& traits = plan.types[positionOf(plan.world.types, spawner.prototype.type)];
        const Duration step = state.scheduler.clocks().step(state.clockOf(traits.clock));
        if (step == Duration{}) continue;
        const Duration interval = spawner.interval > Duration{} ? spawner.interval : step;
        own.waited += step;
        int made = 0;
        for (; own.waited >= interval && own.alive < spawner.mostAlive && made < mostInATick; ++made) {
            own.waited -= interval;
            if (traits.solid && isCrowdedOut(state, traits, spawner.area)) break;
            const std::size_t items = mostOwnItems(spawner, plan);
            const auto agent = ownItems + items > maxOwnItems ? tooManyOwnItems("clones")
                                                              : AgentHandle::spawn(context, vary(spawner, state.random),
                                                                                   spawner.area, titleOf(spawner));
            if (!agent) {
                context.report(errorIn(spawner, agent.error()));
                break;
            }
            state.agents.origins[agent->slot()].spawner = spawner.id;
            ++own.alive;
            ownItems += items;
        }
        // Spawns that did not fit in the tick carry over. Time spent at the limit of living clones does not.
        if (made < mostInATick || own.alive >= spawner.mostAlive) own.waited %= interval;
    }
}

} // namespace gridwright
