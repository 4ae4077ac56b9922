#include <gridwright/scenario/references.h>

namespace gridwright {
namespace {

template <typename Thing>
std::vector<Id<Thing>> setByTypes(const World& world, std::optional<Id<Thing>> AgentType::*trait) {
    std::vector<Id<Thing>> ids;
    for (const AgentType& type : world.types)
        if (type.*trait) ids.push_back(*(type.*trait));
    return ids;
}

} // namespace

std::vector<Id<Chart>> chartsReferredTo(const World& world) {
    std::vector<Id<Chart>> ids;
    for (const auto& [user, brain] : brainUsers(world))
        if (const auto* chart = std::get_if<Id<Chart>>(&brain)) ids.push_back(*chart);
    for (const Gate& gate : world.gates)
        ids.push_back(gate.chart);
    return ids;
}

std::vector<Id<ClockDefinition>> clocksReferredTo(const World& world) {
    return setByTypes(world, &AgentType::clock);
}

std::vector<Id<Profile>> profilesReferredTo(const World& world) {
    return setByTypes(world, &AgentType::profile);
}

std::optional<TerrainId> unusedTerrainId(const Scenario& scenario) {
    Terrains taken = scenario.map.terrains;
    for (const Gate& gate : scenario.world.gates)
        taken.push_back({gate.terrain});
    return unusedTerrainId(taken);
}

Edit replaceChart(const Scenario& scenario, Chart chart) {
    const Chart* old = findById(scenario.charts, chart.id);
    Batch batch;
    for (Gate gate : scenario.world.gates)
        if (old && gate.chart == chart.id && !findById(old->states, gate.openIn) &&
            findById(chart.states, gate.openIn)) {
            gate.openIn = {};
            batch.edits.emplace_back(putItem(std::move(gate)));
        }
    if (batch.edits.empty()) return putItem(std::move(chart));
    batch.edits.emplace_back(putItem(std::move(chart)));
    return batch;
}

} // namespace gridwright
