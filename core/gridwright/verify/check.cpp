#include <gridwright/verify/check.h>

#include <gridwright/chart/check/chart_check.h>
#include <gridwright/verify/place_check.h>
#include <gridwright/verify/world_warnings.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/simulation.h>
#include <gridwright/world/state/curve.h>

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

/// What all of a scenario's code sees.
script::OuterNames sharedNames(const Scenario& scenario, const Plan& plan) {
    script::OuterNames names;
    for (const ScriptFunction& function : scriptFunctions())
        names.declared.emplace(function.name);
    for (const Compiled& script : plan.scripts)
        names.declared.merge(script ? script::globalsDeclared(**script) : script::NameSet());
    for (const Marker& marker : *scenario.map.markers)
        names.quoted.insert(marker.name);
    for (const Placement& placement : scenario.world.placements)
        names.quoted.insert(placement.name);
    for (const AgentType& type : scenario.world.types)
        names.quoted.insert(type.name);
    return names;
}

/// A block program declares each variable that it uses, so those are left out.
void checkNames(const Plan& plan, const script::OuterNames& shared, Problems& problems) {
    for (const auto* programs : {&plan.scripts, &plan.tasks, &plan.world->scripts, &plan.world->abilities})
        for (const Compiled& program : *programs) {
            if (!program) continue;
            for (const script::UndeclaredName& name : script::findUndeclared({*program}, shared))
                problems.push_back(
                    {Severity::Warning, script::programName(**program), name.describe(), name.line, name.column});
        }
}

/// The warning of the undeclared name on which the code failed. It has the better message, with its advice.
Problems::iterator findForetelling(Problems& problems, const LogEntry& failure) {
    constexpr std::string_view ending = " is not defined";
    std::string_view name = failure.text;
    if (!name.ends_with(ending)) return problems.end();
    name.remove_suffix(ending.size());
    const std::string phrase = script::UndeclaredName{std::string(name.substr(name.rfind(' ') + 1))}.describe();
    return std::ranges::find_if(problems, [&](const Problem& problem) {
        return problem.severity == Severity::Warning && problem.item == failure.subject &&
               problem.message.find(phrase) != std::string::npos;
    });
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
        if (++count > 1) return;
        const auto warning = findForetelling(problems, entry);
        if (warning == problems.end()) return addError(problems, entry.subject, {entry.text, entry.line, entry.column});
        warning->severity = Severity::Error;
        position = static_cast<std::size_t>(warning - problems.begin());
    };
    while (!simulation.hasStarted() || simulation.state().budget.putsOff())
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
    const script::OuterNames shared = sharedNames(scenario, *plan);
    // What a script with a syntax error would declare is unknown, so any use of a name might be right.
    const bool knowsAllNames = std::ranges::all_of(plan->scripts, &Compiled::ok);
    if (knowsAllNames) checkNames(*plan, shared, problems);
    std::set<std::string> faulty; // Running these would only say the same again.
    for (const Chart& chart : scenario.charts)
        for (const ChartFault& fault : checkChart(chart, shared)) {
            if (fault.kind == ChartFault::Kind::UndeclaredName && !knowsAllNames) continue;
            problems.push_back({fault.isError() ? Severity::Error : Severity::Warning, titleOf(chart), fault.message,
                                fault.line, 0, fault.state, fault.transition});
            if (fault.isError()) faulty.insert(titleOf(chart));
        }
    checkCompiles(scenario.world.scripts, plan->world->scripts, problems, faulty);
    checkCompiles(scenario.world.abilities, plan->world->abilities, problems, faulty);
    checkCompiles(scenario.world.programs, plan->world->programs, problems, faulty);
    Simulation simulation(plan);
    runStart(simulation, faulty, problems);

    for (std::size_t i = 0; i < plan->easings.size(); ++i)
        checkEasing(plan->schedule.easings[i], plan->easings[i], problems);
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

} // namespace gridwright
