// A copy of what a running chart holds, for an editor or a log to show.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/runtime/chart_instance.h>
#include <gridwright/time/duration.h>

namespace gridwright {

/// A delayed event on its way.
struct PendingChartTimer {
    std::string event;
    Duration remaining{};
    std::vector<TransitionId> transitions; ///< Those of active states that name the event.
};

/// An event that transitions of the active states wait for.
struct AvailableEvent {
    std::string name;
    std::vector<TransitionId> transitions;
    bool guarded = true; ///< Each of them has a condition, so the event may yet do nothing.
};

struct ChartVariable {
    std::string name;
    std::string value; ///< As Vm::display gives it.

    bool operator==(const ChartVariable&) const = default;
};

/// All that an editor shows of an instance.
struct ChartView {
    ChartStatus status = ChartStatus::Gone;
    std::vector<StateId> active;
    std::vector<std::string> activeNames; ///< In document order, with ancestors.
    std::vector<std::string> atomicNames;
    std::optional<std::string> finalState; ///< Once it has finished.
    std::string haltReason;
    std::vector<std::string> internalQueue;
    std::vector<std::string> externalQueue;
    std::vector<PendingChartTimer> timers; ///< The soonest first.
    std::vector<AvailableEvent> events;    ///< Those that active states wait for, without timers, `done` or `error`.
    std::vector<ChartVariable> variables;
    std::vector<std::pair<std::string, ChartInstance>> invoked;
};

} // namespace gridwright
