#include "support/core/runs.h"

#include "support/data.h"

#include <gridwright/io/scenario_json.h>

namespace gridwright::testing {
namespace {

QStringList logged(const auto& log, LogKind kind) {
    QStringList lines;
    for (std::size_t i = 0; i < log.size(); ++i)
        if (log[i].kind == kind) lines << QString::fromStdString(log[i].describe());
    return lines;
}

} // namespace

Scenario withScript(std::string source) {
    Scenario scenario;
    scenario.schedule.scripts.push_back({{1}, "main", std::move(source)});
    return scenario;
}

Scenario example(const QString& name) {
    auto scenario = readScenario(readBytes(sourcePath("resources/scenarios/" + name + ".gridwright")));
    if (!scenario) qFatal("%s", scenario.error().describe(name.toStdString()).c_str());
    return *std::move(scenario);
}

void runUntil(Simulation& simulation, double seconds) {
    while (!simulation.betweenTicks() || simulation.time() < *fromSeconds(seconds))
        simulation.runTick();
}

QString loggedLines(const Simulation& simulation) {
    return logged(simulation.history().log, LogKind::Log).join('|');
}

QStringList loggedErrors(const Simulation& simulation) {
    return logged(simulation.history().errors, LogKind::Error);
}

} // namespace gridwright::testing
