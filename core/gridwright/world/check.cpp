#include <gridwright/world/check.h>

#include <gridwright/chart/chart_check.h>
#include <gridwright/world/agents/place_check.h>
#include <gridwright/world/agents/world_warnings.h>
#include <gridwright/world/curve.h>
#include <gridwright/world/script_api.h>
#include <gridwright/world/simulation.h>

#include <cmath>
#include <set>

namespace gridwright {
namespace {

using Problems = std::vector<Problem>;

void addError(Problems& problems, std::string item, const Error& error) {
    problems.push_back({Severity::Error, std::move(item), error.message, error.line, error.column});
}

void checkEasing(const EasingDefinition& easing, const Compiled& program, Problems& problems) {
    const auto values = program ? sampleCurve(*program, 101) : program.error();
    if (!values) return addError(problems, titleOf(easing), values.error());
    constexpr double tolerance = 1e-3;
    if (std::abs(values->front()) > tolerance || std::abs(values->back() - 1) > tolerance)
        problems.push_back({Severity::Warning, titleOf(easing),
                            concat("it runs from ", values->front(), " to ", values->back(),
                                   ", not from 0 to 1, so a tween will miss its ends")});
}

/// After the start, so that the scripts have declared their globals.
void checkNames(const Compiled& program, const script::Vm& vm, Problems& problems) {
    static const std::vector<ScriptFunction> api = scriptFunctions();
    if (!program) return;
    for (const std::string& name : script::globalsRead(**program))
        if (!vm.global(name) && std::ranges::find(api, name, &ScriptFunction::name) == api.end())
            problems.push_back({Severity::Warning, script::programName(**program),
                                concat("it reads '", name, "', which no script declares at the start")});
}

/// Source that no agent runs at the start would not be reported otherwise.
template <typename Item>
void checkCompiles(const std::vector<Item>& items, const std::vector<Compiled>& programs, Problems& problems,
                   std::set<std::string>& faulty) {
    for (std::size_t i = 0; i < items.size(); ++i)
        if (!programs[i]) {
            addError(problems, titleOf(items[i]), programs[i].error());
            faulty.insert(titleOf(items[i]));
        }
}

/// Adds each error of the start once, with its count.
void runStart(Simulation& simulation, const std::set<std::string>& faulty, Problems& problems) {
    std::map<std::string, std::pair<std::size_t, std::int64_t>> tallies; // Its place in `problems`, and its count.
    const auto noteError = [&](const LogEntry& entry) {
        if (entry.kind != LogKind::Error || faulty.contains(entry.subject)) return;
        auto& [position, count] = tallies.try_emplace(entry.describe(), problems.size(), 0).first->second;
        if (++count == 1) addError(problems, entry.subject, {entry.text, entry.line, entry.column});
    };
    while (!simulation.hasStarted())
        simulation.runTick({.onLog = noteError});
    for (const auto& [text, tally] : tallies) {
        std::string& message = problems[tally.first].message;
        message = withCount(std::move(message), tally.second);
    }
}

} // namespace

std::string Problem::where() const {
    return item + (line > 0 ? concat(':', line) : "") + (column > 0 ? concat(':', column) : "");
}

std::vector<Problem> checkScenario(const Scenario& scenario) {
    Problems problems;
    if (const Status valid = checkSchedule(scenario.schedule); !valid) {
        addError(problems, "schedule", valid.error());
        return problems;
    }
    if (const Status valid = checkWorld(scenario.world); !valid) {
        addError(problems, "world", valid.error());
        return problems;
    }
    const PlanPtr plan = makePlan(scenario);
    problems = worldWarnings(scenario, *plan->world);
    checkPlaces(scenario, *plan, problems);
    std::set<std::string> faulty; // Running these would only say the same again.
    for (const Chart& chart : scenario.charts)
        for (const ChartFault& fault : checkChart(chart)) {
            problems.push_back({fault.isError() ? Severity::Error : Severity::Warning, titleOf(chart), fault.message,
                                fault.line, 0, fault.state, fault.transition});
            if (fault.isError()) faulty.insert(titleOf(chart));
        }
    checkCompiles(scenario.world.scripts, plan->world->scripts, problems, faulty);
    checkCompiles(scenario.world.abilities, plan->world->abilities, problems, faulty);
    checkCompiles(scenario.world.programs, plan->world->programs, problems, faulty);
    const std::size_t knownBefore = problems.size();
    Simulation simulation(plan);
    runStart(simulation, faulty, problems);
    // A script that failed has not declared all that it would.
    if (problems.size() == knownBefore)
        for (const auto* programs : {&plan->scripts, &plan->tasks, &plan->world->abilities})
            for (const Compiled& program : *programs)
                checkNames(program, simulation.state().vm, problems);

    for (std::size_t i = 0; i < plan->easings.size(); ++i)
        checkEasing(plan->schedule.easings[i], plan->easings[i], problems);
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

} // namespace gridwright
