#include <gridwright/verify/warnings.h>

#include <gridwright/scenario/settings.h>
#include <gridwright/scenario/sources.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/world/probe.h>
#include <gridwright/world/state/world_state.h>

namespace gridwright {

void addTestingProblems(const Scenario& scenario, const Simulation& run, const script::OuterNames* shared,
                        std::vector<Diagnostic>& problems) {
    for (const Parameter& parameter : scenario.testing.parameters) {
        if (const auto value = parameter.isOfType() ? readSetting(scenario, parameter.name) : 0.0; !value)
            problems.push_back(warningIn(parameter, value.error().message));
        if (std::ranges::count(scriptFunctions(), parameter.name, &ScriptFunction::name) > 0 ||
            std::ranges::count(scenario.schedule.functions, parameter.name, &HostFunction::name) > 0)
            problems.push_back(warningIn(parameter, "it hides the function of that name"));
    }

    script::OuterNames names = shared ? *shared : script::OuterNames();
    for (const ScriptFunction& function : probeFunctions())
        names.declared.emplace(function.name);
    for (const auto& [id, chart] : stateOf(run).charts)
        if (chart.own) names.declared.merge(variablesOf(chart.runtime.chart()));
    Probe probe;
    const auto examine = [&](const auto& item, bool isTestedAtTheStart) {
        const auto program = compileCondition(item.source, compileOptionsOf(item));
        if (!program) return problems.push_back(errorIn(item, program.error()));
        const auto unknown = shared ? script::findUndeclared({*program}, names) : std::vector<script::UndeclaredName>();
        for (const script::UndeclaredName& name : unknown)
            problems.push_back(errorIn(item, {name.describe(), name.line, name.column}));
        const Status named = checkQuotedNames(scenario, *stateOf(run).plan, item.source);
        if (!named) problems.push_back(errorIn(item, named.error()));
        if (!unknown.empty() || !named || !isTestedAtTheStart) return;
        if (const auto value = probe.read(*program, run); !value) problems.push_back(errorIn(item, value.error()));
    };
    for (const Check& check : scenario.testing.checks)
        examine(check, true);
    for (const KeptRun& test : scenario.testing.tests) {
        if (!trimmed(test.source).empty()) examine(test, false);
        for (const auto& [name, value] : test.settings)
            if (const auto known = readSetting(scenario, name); !known)
                problems.push_back(errorIn(test, known.error()));
    }
}

} // namespace gridwright
