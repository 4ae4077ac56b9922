// What it takes to run one of a scenario's charts without the rest: its inputs, and stand-ins for its surroundings.
#pragma once

#include <gridwright/chart/chart_inputs.h>
#include <gridwright/scenario/scenario.h>
#include <gridwright/script/name_check.h>

namespace gridwright {

struct ChartEvents {
    /// Those that it takes and never sends itself. If it takes "*", one more stands for all that it does not name.
    std::vector<std::string> inputs;
    std::vector<std::string> own; ///< Those that it takes and also sends itself, apart from timers.
    bool takesAny = false;
};

ChartEvents eventsOf(const CompiledChart& chart);
/// Whether any of its transitions, or of the charts that it invokes, has a trigger for the event.
bool mayTake(const CompiledChart& chart, std::string_view event);

/// The globals that all of a scenario's code can use: the script API, game functions, parameters, and the scripts' own.
script::NameSet scenarioNames(const Scenario& scenario);
/// The globals that the chart itself declares.
script::NameSet variablesOf(const CompiledChart& chart);

/// Declares the scenario's parameters, and the script API's commands such as `post` and `say`, which do nothing. Gives
/// the other names of the scenario that the chart uses, and that it lacks when it is alone.
std::vector<std::string> declareSurroundings(script::Vm& vm, const Scenario& scenario, const CompiledChart& chart);

/// The commands that the chart calls and that fail in a run, unless it is an agent's brain.
std::vector<std::string> commandsOfBrains(const Scenario& scenario, const CompiledChart& chart);

/// A runner that has those surroundings, and has yet to start.
ChartRunner runnerAlone(const Scenario& scenario, const Chart& chart);

/// Whether the chart is the brain of agents, and so does not run on its own.
bool isBrain(const Scenario& scenario, Id<Chart> chart);

} // namespace gridwright
