// The checks that follow a chart's transitions: unreachable states, dead ends, shadowing and eventless loops.
#pragma once

#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/model/chart_index.h>

namespace gridwright {

/// Assumes that any condition can be true or false, and that any event can come.
void checkFlow(const Chart& chart, const ChartIndex& index, std::vector<Diagnostic>& faults);

inline Diagnostic chartFault(Diagnostic::Kind kind, std::string message, StateId state, TransitionId transition,
                             int line) {
    const Severity severity = kind < Diagnostic::Kind::UnknownAttribute ? Severity::Error : Severity::Warning;
    return {.severity = severity,
            .kind = kind,
            .message = std::move(message),
            .line = line,
            .state = state,
            .transition = transition};
}

} // namespace gridwright
