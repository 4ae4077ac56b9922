// Where a simulation stops in its charts. None of it changes a result.
#pragma once

#include <gridwright/chart/runtime/chart_breakpoint.h>
#include <gridwright/world/state/ids.h>

namespace gridwright {

struct RunBreakpoint {
    ChartRef chart; ///< With no agent, it holds for every instance of the chart.
    ChartBreakpoint at;

    bool operator==(const RunBreakpoint&) const = default;
};

enum class ChartStride : std::uint8_t {
    Microstep,
    Event, ///< The rest of the event that is under way, or else the next, with all that follows from it.
    Timer, ///< The same, for an event that a timer sends.
};

/// Stops when `chart` has made the stride, or after the microstep of that number.
struct ChartGoal {
    ChartRef chart;
    ChartStride stride = ChartStride::Microstep;
    std::uint64_t microstep = 0;
};

struct ChartPause {
    ChartRef chart;
    std::optional<RunBreakpoint> breakpoint; ///< None after a step.
    std::string fault;                       ///< Why the breakpoint's condition could not be run, which also pauses.
};

} // namespace gridwright
