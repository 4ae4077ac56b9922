#include <gridwright/verify/world_warnings.h>

namespace gridwright {
namespace {

bool waitsForSenses(const Chart& chart) {
    return std::ranges::any_of(chart.transitions, [](const ChartTransition& transition) {
        return std::ranges::count(transition.events, "seen") + std::ranges::count(transition.events, "lost") > 0;
    });
}

} // namespace

std::vector<Diagnostic> worldWarnings(const Scenario& scenario, const PlannedWorld& plan) {
    const World& world = scenario.world;
    std::vector<Diagnostic> problems;
    const auto require = [&](bool satisfied, const auto& item, const char* message) {
        if (!satisfied) problems.push_back(warningIn(item, message));
    };
    forEachBrainUser(world, [&](const auto& user, const Brain& brain) {
        if (const auto* chart = std::get_if<Id<Chart>>(&brain))
            require(findById(scenario.charts, *chart), user, "its chart is missing, so it has no brain");
    });
    for (const AgentType& type : world.types) {
        require(findById(scenario.schedule.clocks, type.clock.value_or(worldClockId)), type, "its clock is missing");
        require(!type.profile || !*type.profile || findById(scenario.paths.profiles, *type.profile), type,
                "its movement profile is missing, so it walks");
    }
    for (const Gate& gate : world.gates) {
        const Chart* chart = findById(scenario.charts, gate.chart);
        require(findTerrain(scenario.map.terrains, gate.terrain), gate, "its terrain is missing");
        require(chart, gate, "its chart is missing, so it never opens");
        require(!chart || findById(chart->states, gate.openIn), gate, "its state is missing, so it never opens");
        require(!plan.brainCharts.contains(gate.chart), gate, "its chart runs only in agents, so it never opens");
    }
    std::set<std::pair<Id<AgentType>, Id<Chart>>> blind; // Each is looked at once, however many are placed.
    const auto checkSenses = [&](const auto& item) {
        const Prototype& prototype = item.prototype;
        const std::size_t type = positionOf(world.types, prototype.type);
        const Brain brain = prototype.brain.value_or(plan.types[type].brain);
        const auto* id = std::get_if<Id<Chart>>(&brain);
        if (!id || prototype.components.value_or(plan.types[type].components).has(Component::Senses)) return;
        const Chart* chart = blind.emplace(prototype.type, *id).second ? findById(scenario.charts, *id) : nullptr;
        if (!chart || !waitsForSenses(*chart)) return;
        const char* message = "its chart waits for 'seen' or 'lost', but it lacks the senses component";
        problems.push_back(prototype.components ? warningIn(item, message) : warningIn(world.types[type], message));
    };
    std::ranges::for_each(world.placements, checkSenses);
    std::ranges::for_each(world.spawners, checkSenses);
    return problems;
}

} // namespace gridwright
