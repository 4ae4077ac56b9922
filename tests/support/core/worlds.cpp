#include "support/core/worlds.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>
#include <gridwright/world/charts/chart_inspection.h>

namespace gridwright::testing {

Scenario worldOf(std::string_view rows, std::string members) {
    std::ranges::replace(members, '`', '"');
    auto scenario = readScenario(concat(R"({"gridwright": 1, "world": {)", members, "}}"));
    if (!scenario) qFatal("%s", scenario.error().describe().c_str());
    scenario->map = readTextGrid(rows)->map;
    return *std::move(scenario);
}

AgentView agentCalled(const Simulation& simulation, std::string_view name) {
    return viewAgent(simulation, agentNamed(simulation, name)).value();
}

QString cellOf(const Simulation& simulation, std::string_view name) {
    return QString::fromStdString(toString(agentCalled(simulation, name).cell));
}

QString stateOf(const Simulation& simulation, std::string_view name) {
    return QString::fromStdString(viewChart(simulation, agentCalled(simulation, name).chart.value()).atomicNames.at(0));
}

QString storyOf(const Simulation& simulation, AgentId agent) {
    std::string story;
    for (const AgentEntry& entry : agentHistory(simulation, agent))
        story += concat(entry.text, " <- ", entry.cause, '\n');
    return QString::fromStdString(story);
}

} // namespace gridwright::testing
