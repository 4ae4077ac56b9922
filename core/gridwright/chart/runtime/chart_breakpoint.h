// A place at which a running chart pauses.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/runtime/chart_note.h>
#include <gridwright/time/duration.h>

namespace gridwright {

class ChartRuntime;
namespace script {
class Vm;
}

/// Pauses after the microstep that enters `state` or takes `transition`.
struct ChartBreakpoint {
    StateId state;
    TransitionId transition;
    std::string condition; ///< If given, the chart pauses only when it is true or fails to evaluate.

    /// Whether the note is of entering its state or taking its transition.
    bool reachedBy(const ChartNote& note) const;
    /// Tests the condition, after that microstep.
    Result<bool> holds(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance, Duration now) const;

    bool operator==(const ChartBreakpoint&) const = default;
};

} // namespace gridwright
