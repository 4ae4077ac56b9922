#include <gridwright/verify/check.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/verify/warnings.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/planner.h>
#include <gridwright/world/simulation.h>
#include <gridwright/world/state/curve.h>

#include <cmath>
#include <set>

namespace gridwright {
namespace {

using Problems = std::vector<Diagnostic>;

void checkEasing(const EasingDefinition& easing, const PlannedCode& code, Problems& problems) {
    const auto values = code.program ? sampleCurve(code.program, 101) : code.error.error();
    if (!values) return problems.push_back(errorIn(easing, values.error()));
    constexpr double tolerance = 1e-3;
    if (std::abs(values->front()) > tolerance || std::abs(values->back() - 1) > tolerance)
        problems.push_back(warningIn(easing, concat("it runs from ", values->front(), " to ", values->back(),
                                                    ", not from 0 to 1, so a tween will miss its ends")));
}

/// The names that all of a scenario's code can use.
script::OuterNames sharedNames(const Scenario& scenario) {
    script::OuterNames names{scenarioNames(scenario)};
    for (const Marker& marker : *scenario.map.markers)
        names.quoted.insert(marker.name);
    forEachMapItem(scenario.world, [&names](const auto& item) { names.quoted.insert(item.name); });
    for (const AgentType& type : scenario.world.types)
        names.quoted.insert(type.name);
    return names;
}

/// The name of a game's function hides a built-in one, and a script's global hides both.
void checkHostFunctions(const Plan& plan, Problems& problems) {
    const auto warn = [&](std::string_view name, const std::string& message) {
        if (const auto found = plan.functionByName.find(name); found != plan.functionByName.end())
            problems.push_back(warningIn(plan.schedule.functions[found->second], message));
    };
    for (const ScriptFunction& function : scriptFunctions())
        warn(function.name, "it hides the built-in function of that name");
    for (const PlannedCode& code : plan.scripts)
        for (const std::string& name : code.program ? script::globalsDeclared(*code.program) : script::NameSet())
            warn(name, concat("the ", code.error.title, " declares the same name, so nothing calls the game"));
}

void checkNames(const Plan& plan, const script::OuterNames& shared, Problems& problems) {
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.functions, &plan.world->code})
        for (const PlannedCode& code : *list) {
            if (!code.program) continue;
            for (const script::UndeclaredName& name : script::findUndeclared({code.program}, shared))
                problems.push_back({Severity::Warning, Diagnostic::Kind::UndeclaredName, name.describe(), code.item(),
                                    code.error.title, name.line, name.column});
        }
}

/// If the code failed on an undeclared name, finds the warning about that name, whose message also gives advice.
Problems::iterator findWarningOf(Problems& problems, const LogEntry& failure) {
    const std::string_view name = script::undefinedNameIn(failure.text);
    if (name.empty()) return problems.end();
    const std::string phrase = script::UndeclaredName{std::string(name)}.describe();
    return std::ranges::find_if(problems, [&](const Diagnostic& problem) {
        return !problem.isError() && problem.item == failure.item && problem.message.find(phrase) != std::string::npos;
    });
}

/// Runs the simulation's start, and adds each distinct error once, with its count.
void runStart(Simulation& simulation, const std::set<ItemRef>& faulty, Problems& problems) {
    std::map<std::string, std::pair<std::size_t, std::int64_t>> tallies; // Its place in `problems`, and its count.
    const auto noteError = [&](const LogEntry& entry) {
        if (entry.kind != LogKind::Error || faulty.contains(entry.item)) return;
        auto& [position, count] = tallies.try_emplace(entry.describe(), problems.size(), 0).first->second;
        if (++count > 1) return;
        const auto warning = findWarningOf(problems, entry);
        if (warning == problems.end()) return problems.push_back(entry.diagnostic());
        warning->severity = Severity::Error;
        position = static_cast<std::size_t>(warning - problems.begin());
    };
    while (!simulation.hasStarted() || simulation.overrun() == Overrun::PutOff)
        simulation.runTick({.onLog = noteError});
    for (const auto& [text, tally] : tallies) {
        std::string& message = problems[tally.first].message;
        message = withCount(std::move(message), tally.second);
    }
}

} // namespace

std::vector<Diagnostic> checkScenario(const Scenario& scenario) {
    if (const Status valid = checkSchedule(scenario.schedule); !valid)
        return {{.message = valid.error().message, .title = "schedule"}};
    if (const Status valid = checkWorld(scenario.world); !valid)
        return {{.message = valid.error().message, .title = "world"}};
    if (const Status valid = checkTesting(scenario.testing); !valid)
        return {{.message = valid.error().message, .title = "tests"}};
    const PlanPtr plan = makePlan(scenario);
    Problems problems = worldWarnings(scenario, *plan->world);
    addMapWarnings(scenario, *plan->world, problems);
    addObjectWarnings(scenario, *plan->world, problems);
    addNameWarnings(scenario, *plan, problems);
    const script::OuterNames shared = sharedNames(scenario);
    // What a script with a syntax error would declare is unknown, so any use of a name might be right.
    const bool knowsAllNames =
        std::ranges::all_of(plan->scripts, [](const auto& code) { return code.program != nullptr; });
    if (knowsAllNames) checkNames(*plan, shared, problems);
    std::set<ItemRef> faulty; // Their errors are already listed, so the run's errors about them are skipped.
    for (const Chart& chart : scenario.charts)
        for (const Diagnostic& fault : checkChart(chart, shared)) {
            if (fault.kind == Diagnostic::Kind::UndeclaredName && !knowsAllNames) continue;
            problems.push_back(fault);
            if (fault.isError()) faulty.insert(chart.id);
        }
    // Code that no agent runs at the start would not be reported otherwise.
    for (const auto* list : {&plan->functions, &plan->world->code})
        for (const PlannedCode& code : *list)
            if (!code.program) {
                problems.push_back(code.error);
                faulty.insert(code.item());
            }
    checkHostFunctions(*plan, problems);
    Simulation simulation(plan);
    runStart(simulation, faulty, problems);
    addTestingProblems(scenario, simulation, knowsAllNames ? &shared : nullptr, problems);

    for (std::size_t i = 0; i < plan->easings.size(); ++i)
        checkEasing(plan->schedule.easings[i], plan->easings[i], problems);
    std::ranges::stable_sort(problems, {}, &Diagnostic::severity);
    return problems;
}

} // namespace gridwright
