// What an agent weighs when its type's data is shared, and when it has a copy.
#include <gridwright/experiments/experiment.h>

#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/simulation.h>

namespace gridwright::trials {
namespace {

Scenario army(int soldiers) {
    constexpr std::array<std::pair<const char*, double>, 4> ranks{
        {{"recruit", 100}, {"staff sergeant", 200}, {"sergeant", 500}, {"captain", 1000}}};
    Scenario scenario{.map = {Grid({512, 512})}};
    WorldBuilder builder;
    builder.type("soldier").stat("damage", 10);
    for (int rank = 0; rank < std::ssize(ranks); ++rank) {
        const auto& [name, health] = ranks[rank];
        builder.type(name).inherits("soldier").maxHealth(health).speed(rank + 1);
        if (const int count = (soldiers + 3 - rank) / 4; count > 0)
            builder.place(name, scenario.map.grid.bounds(), count);
    }
    scenario.world = *builder.build();
    scenario.world.settings.initialProjectiles = 0;
    return scenario;
}

std::size_t bytesOf(const std::vector<Traits>& all) {
    constexpr std::size_t nodeLinks = 4 * sizeof(void*);
    const auto heapBytes = [](const std::string& text) {
        return text.capacity() > std::string().capacity() ? text.capacity() + 1 : 0;
    };
    std::size_t bytes = 0;
    for (const Traits& traits : all) {
        bytes += sizeof(traits) + heapBytes(traits.name) + heapBytes(traits.description) +
                 traits.lineage.size() * sizeof(Id<AgentType>) + traits.abilities.size() * sizeof(Id<Ability>);
        for (const auto& stat : traits.stats)
            bytes += nodeLinks + sizeof(stat) + heapBytes(stat.first);
    }
    return bytes;
}

} // namespace

std::vector<Trial> flyweight(int soldiers, const TrialTimer& /*timer*/) {
    Simulation simulation(army(soldiers));
    simulation.runTick();
    const WorldState& state = stateOf(simulation);
    std::vector<Traits> copies;
    state.agents.forEach([&](AgentSlot slot) { copies.push_back(traitsOf(state, slot)); });

    const auto weigh = [&](std::string_view variant, const std::vector<Traits>& table, auto rowOf) {
        Hasher hasher;
        state.agents.forEach([&](AgentSlot slot) {
            const Traits& traits = table[rowOf(slot)];
            hasher.add(traits.name, traits.speed, traits.maxHealth);
        });
        const auto bytes = static_cast<double>(state.agents.memoryBytes() + bytesOf(table));
        return Trial{variant, hasher.digest(), {bytes / soldiers}};
    };
    return {weigh("shared (engine)", state.plan->world->types,
                  [&](AgentSlot slot) { return state.agents.bodies[slot].type; }),
            weigh("copied", copies, [](AgentSlot slot) { return slot; })};
}

} // namespace gridwright::trials
