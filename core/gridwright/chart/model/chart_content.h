// Reads and changes what states hold besides other states: entry and exit actions, and variables.
#pragma once

#include <gridwright/chart/model/chart.h>

namespace gridwright {

enum class StateHandler { Entry, Exit };

/// The actions of all of a state's `onentry` or `onexit` blocks.
std::vector<Markup> stateActions(const ChartState& state, StateHandler handler);
/// Replaces those blocks with one.
void setStateActions(ChartState& state, StateHandler handler, std::vector<Markup> actions);

/// Declares a variable at the top of the chart, or changes the first value of one that is declared anywhere.
void setChartVariable(Chart& chart, const std::string& name, std::string expression);
void removeChartVariable(Chart& chart, const std::string& name);

/// Visits the SCXML elements in all states and transitions, but not those of a value or of an invoked chart.
template <typename AnyChart, typename Visit>
void visitOwnElements(AnyChart& chart, const Visit& visit) {
    const auto enter = [&](auto& element) {
        visit(element);
        return !holdsValue(element);
    };
    for (auto& state : chart.states)
        visitElements(state.content, enter);
    for (auto& transition : chart.transitions)
        visitElements(transition.actions, enter);
}

} // namespace gridwright
