// What is attached to a simulation while it advances. Only the answers of the game's functions can change a result.
#pragma once

#include <gridwright/chart/runtime/chart_breakpoint.h>
#include <gridwright/world/state/ids.h>

#include <functional>
#include <map>

namespace gridwright {

class Progress;
struct ChartCoverage;
class SoundService;
struct HostLink;
struct LogEntry;
namespace script {
struct Debugger;
}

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

/// Pauses the run after `chart` has advanced by `stride`, or after the microstep with that number.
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

struct Watch {
    const script::Debugger* debugger = nullptr; ///< Breakpoints and stepping in scripts.
    std::function<void(const LogEntry&)> onLog; ///< Gets each line, message and error, whole, each time.
    std::vector<RunBreakpoint> chartBreakpoints;
    ChartGoal chartGoal;           ///< The Timeline sets it.
    SoundService* sound = nullptr; ///< Overrides the service that the scenario names.
    Progress* progress = nullptr;  ///< For callers that run many ticks. It never interrupts a tick.
    HostLink* host = nullptr;
    /// What the charts that it lists reach is marked there. They must not be edited meanwhile.
    std::map<Id<Chart>, ChartCoverage>* coverage = nullptr;
};

} // namespace gridwright
