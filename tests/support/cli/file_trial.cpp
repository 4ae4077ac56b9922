#include "support/cli/file_trial.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "app/files/trace_file.h"

#include "support/core/run_trial.h"

#include <gridwright/base/text.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/timeline.h>

#include <QFile>
#include <QFileInfo>

namespace gridwright::testing {
namespace {

/// Larger maps are as valid, but would leave the fuzzer little time for anything else.
constexpr std::int64_t mostCellsToUse = 1 << 18;
constexpr Tick ticksToRun = 8;

Result<Scenario> openAny(const QString& path) {
    if (!path.endsWith(".js")) return openFile(path);
    return parseFile(path, [](std::string_view source) -> Result<Scenario> {
        Scenario scenario;
        scenario.schedule.scripts.push_back({{1}, "main", std::string(source)});
        return scenario;
    });
}

std::string faultInSaving(const Scenario& scenario) {
    const std::string saved = writeScenario(scenario);
    const auto reopened = readScenario(saved);
    if (!reopened) return concat("it does not open once saved: ", reopened.error().describe());
    if (*reopened != scenario) return "it opens as another scenario once saved";
    return {};
}

std::string faultInRunning(const Scenario& scenario) {
    Timeline timeline(scenario);
    std::vector<std::uint64_t> hashes;
    for (Tick tick = 0; tick <= ticksToRun; ++tick) {
        timeline.advance(Until::TickEnd, {}, oneSecond / 4);
        hashes.push_back(timeline.current().hash());
    }
    timeline.seek(ticksToRun / 2);
    return timeline.current().hash() == hashes[ticksToRun / 2] ? "" : "rewinding gives another hash";
}

Trial refusal(const QString& path, const Error& error) {
    const bool namesAFile = error.message.find(QFileInfo(path).path().toStdString()) != std::string::npos;
    return {.fault = namesAFile ? "" : concat("the error names no file: ", error.message)};
}

/// A game reads these itself, and names the file itself.
Trial tryRun(const QString& path) {
    QFile file(path);
    const std::string bytes = file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    if (path.endsWith(".gwsave")) {
        auto run = readSave(bytes);
        return run ? Trial{true, faultOfLoadedRun(*std::move(run))} : Trial{};
    }
    auto opened = readRecording(bytes);
    return opened ? Trial{true, faultOfReplay(std::move(opened->timeline))} : Trial{};
}

} // namespace

Trial tryFile(const QString& path) {
    if (path.endsWith(".gwsave") || path.endsWith(".gwrun")) return tryRun(path);
    if (QFileInfo(path).completeSuffix().startsWith("trace.")) {
        const auto trace = openTrace(path, {16, 16}, 1 << 20);
        return trace ? Trial{.opened = true} : refusal(path, trace.error());
    }
    const auto scenario = openAny(path);
    if (!scenario) return refusal(path, scenario.error());
    if (scenario->map.grid.size().area() > mostCellsToUse) return {.opened = true};
    for (const Chart& chart : scenario->charts)
        if (writeDot(chart).empty() || writeMermaid(chart).empty()) return {true, "a diagram is empty"};
    const std::string fault = faultInSaving(*scenario);
    return {true, fault.empty() ? faultInRunning(*scenario) : fault};
}

} // namespace gridwright::testing
