#include <gridwright/verify/exploring/chart_alone.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/scenario/sources.h>
#include <gridwright/script/name_check.h>
#include <gridwright/world/bindings/call.h>

#include <ranges>

namespace gridwright {
namespace {

bool takes(const chart_tables::Machine& machine, ChartEventId event) {
    return std::ranges::any_of(machine.states, [event](const chart_tables::State& state) {
        return std::ranges::any_of(state.triggers, [event](const auto& trigger) { return trigger.matches(event); });
    });
}

/// The events that reach the chart from its own actions and from the charts that it invokes. What an invoked chart
/// sends only to itself counts too, unless the chart waits for an event of that name from outside.
std::set<ChartEventId> eventsSentWithin(const CompiledChart& chart) {
    using namespace chart_tables;
    std::set<ChartEventId> sent;
    for (const Machine& machine : chart.machines) {
        const bool isHome = &machine == &chart.machines.front();
        std::vector<int> blocks;
        for (const State& state : machine.states) {
            blocks.insert(blocks.end(), state.onEntry.begin(), state.onEntry.end());
            blocks.insert(blocks.end(), state.onExit.begin(), state.onExit.end());
            std::ranges::transform(state.invokes, std::back_inserter(blocks), &Invoke::finalize);
        }
        std::ranges::transform(machine.transitions, std::back_inserter(blocks), &Transition::block);
        const auto toItself = [&](ChartEventId event) {
            if (isHome || !takes(chart.machines.front(), event)) sent.insert(event);
        };
        const Overloaded note{[&](const Raise& raise) { toItself(raise.event); },
                              [&](const Send& send) {
                                  const std::string& to = send.target.text;
                                  if (send.target.code != none || send.event.code != none) return;
                                  if (to.empty() || to == "#_internal") toItself(send.knownEvent);
                                  if (!isHome && to == "#_parent") sent.insert(send.knownEvent);
                              },
                              [&](const If& choice) {
                                  std::ranges::copy(std::views::values(choice.branches), std::back_inserter(blocks));
                              },
                              [&](const Foreach& loop) { blocks.push_back(loop.block); }, [](const auto&) {}};
        for (std::size_t next = 0; next < blocks.size();)
            if (const int block = blocks[next++]; block != none)
                for (const Action& action : chart.blocks[block])
                    std::visit(note, action);
    }
    return sent;
}

/// An invoked chart's triggers count if any chart passes its events on.
std::vector<bool> eventsTaken(const CompiledChart& chart) {
    std::vector<bool> taken(chart.events.size());
    bool forwards = false;
    for (const chart_tables::Machine& machine : chart.machines) {
        for (const chart_tables::State& state : machine.states) {
            forwards |= std::ranges::any_of(state.invokes, &chart_tables::Invoke::autoforward);
            for (const chart_tables::Trigger& trigger : state.triggers)
                for (ChartEventId event = trigger.first; trigger.matches(event) && event < taken.size(); ++event)
                    taken[event] = true;
        }
        if (!forwards) break;
    }
    return taken;
}

/// Those that hide the script API's.
script::NameSet namesAuthored(const Scenario& scenario) {
    script::NameSet names;
    for (const ScriptDefinition& definition : scenario.schedule.scripts)
        if (const auto program = compileItem(definition)) names.merge(script::globalsDeclared(**program));
    for (const HostFunction& function : scenario.schedule.functions)
        names.insert(function.name);
    for (const Parameter& parameter : scenario.testing.parameters)
        if (!parameter.isOfType()) names.insert(parameter.name);
    return names;
}

/// Other events that begin with "error" are the author's own.
bool isSentByTheRuntime(const std::string& event) {
    return matchesEvent("error", event) ? event == "error.execution" || event == "error.communication" ||
                                              event == "error.platform" || event == "error"
                                        : isAutomaticEvent(event);
}

script::NameSet globalsUsed(const CompiledChart& chart) {
    script::NameSet names;
    for (const chart_tables::Code& code : chart.codes) {
        if (!code.program) continue;
        names.merge(script::globalsAssigned(*code.program));
        std::ranges::copy(script::globalsRead(*code.program), std::inserter(names, names.end()));
    }
    return names;
}

} // namespace

ChartEvents eventsOf(const CompiledChart& chart) {
    const std::set<ChartEventId> sent = eventsSentWithin(chart);
    const std::vector<bool> taken = eventsTaken(chart);
    ChartEvents events;
    for (ChartEventId id = chart_tables::unknownEvent + 1; id < taken.size(); ++id)
        if (taken[id] && !isSentByTheRuntime(chart.events[id]))
            (sent.contains(id) ? events.own : events.inputs).push_back(chart.events[id]);
    events.takesAny = taken[chart_tables::unknownEvent];
    if (events.takesAny) {
        std::string other = "other";
        while (chart.findEvent(other) != chart_tables::unknownEvent)
            other += '_';
        events.inputs.push_back(other);
    }
    return events;
}

bool mayTake(const CompiledChart& chart, std::string_view event) {
    return std::ranges::any_of(chart.machines,
                               [id = chart.findEvent(event)](const auto& machine) { return takes(machine, id); });
}

script::NameSet scenarioNames(const Scenario& scenario) {
    script::NameSet names = namesAuthored(scenario);
    for (const ScriptFunction& function : scriptFunctions())
        names.emplace(function.name);
    return names;
}

script::NameSet variablesOf(const CompiledChart& chart) {
    script::NameSet names;
    for (const chart_tables::Code& code : chart.codes)
        if (code.program) names.merge(script::globalsDeclared(*code.program));
    for (const chart_tables::Machine& machine : chart.machines)
        for (const chart_tables::State& state : machine.states)
            for (const chart_tables::Data& data : state.data)
                names.insert(data.name);
    for (const std::vector<chart_tables::Action>& block : chart.blocks)
        for (const chart_tables::Action& action : block)
            if (const auto* loop = std::get_if<chart_tables::Foreach>(&action)) names.insert({loop->item, loop->index});
    return names;
}

std::vector<std::string> declareSurroundings(script::Vm& vm, const Scenario& scenario, const CompiledChart& chart) {
    script::NameSet outside = namesAuthored(scenario);
    for (const ScriptFunction& function : scriptFunctions())
        if (outside.emplace(function.name).second && function.effect == CallEffect::Command)
            vm.declareFunction(function.name, IsolatedHost::ignoredFunction);
    for (const Parameter& parameter : scenario.testing.parameters)
        if (!parameter.isOfType()) vm.setGlobal(parameter.name, script::Value::number(parameter.value), {}, true);
    const script::NameSet own = variablesOf(chart);
    std::vector<std::string> lacking;
    for (const std::string& name : globalsUsed(chart))
        if (outside.contains(name) && !own.contains(name) && !vm.global(name)) lacking.push_back(name);
    return lacking;
}

std::vector<std::string> commandsOfBrains(const Scenario& scenario, const CompiledChart& chart) {
    script::NameSet hiding = namesAuthored(scenario);
    hiding.merge(variablesOf(chart));
    const script::NameSet used = globalsUsed(chart);
    std::vector<std::string> commands;
    for (const auto& [about, run] : api::agentEntries())
        if (about.effect == CallEffect::Command && about.parameters.find("agent?") == std::string_view::npos &&
            about.name != "hurt" && used.contains(about.name) && !hiding.contains(about.name))
            commands.emplace_back(about.name);
    return commands;
}

ChartRunner runnerAlone(const Scenario& scenario, const Chart& chart) {
    ChartRunner runner(chart, 0, {.outerScope = script::Scope{}});
    declareSurroundings(runner.vm(), scenario, runner.runtime().chart());
    return runner;
}

bool isBrain(const Scenario& scenario, Id<Chart> chart) {
    bool found = false;
    forEachBrainUser(scenario.world, [&](const auto& /*user*/, const Brain& brain) { found |= brain == Brain(chart); });
    return found;
}

} // namespace gridwright
