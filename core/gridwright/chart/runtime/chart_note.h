// What a running chart reports to its observer.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/runtime/chart_instance.h>

namespace gridwright {

/// One thing that happened in a running chart.
struct ChartNote {
    enum class Kind {
        // Every observer gets these.
        Log,
        Error,  ///< `text` is the cause of an `error.execution` or `error.communication`.
        Halted, ///< `text` names the cycle or the limit.
        // An observer gets these only if its `traces` is set.
        Event, ///< `text` is the name of an event that was taken from a queue.
        Exited,
        Taken,
        Entered,
        NoMatch,    ///< No transition of an active state names the event.
        GuardFalse, ///< `text` has the condition and the values that it read.
        Lost,       ///< The transition matched the event, but `winner` was taken instead.
        Finished,
    };

    Kind kind = Kind::Log;
    ChartInstance instance;
    bool invoked = false; ///< It happened in an invoked chart, so the ids are that chart's.
    StateId state;        ///< For a transition, its source.
    TransitionId transition;
    TransitionId winner;
    std::string text;      ///< Unless said otherwise, the name of the state.
    int line = 0;          ///< Of an error.
    bool external = false; ///< An `Event` came from the external queue, so the chart was idle before it.

    bool operator==(const ChartNote&) const = default;
};

/// A sentence for a log, such as `Closed → Open did not fire: key > 0 is false, with key = 0`.
std::string describeNote(const Chart& chart, const ChartNote& note);

} // namespace gridwright
