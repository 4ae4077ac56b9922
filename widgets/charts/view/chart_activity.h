// The states and transitions that a canvas highlights while a chart runs.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/time/duration.h>

#include <map>
#include <set>

namespace gridwright {

class Simulation;
struct ChartRef;

struct ChartActivity {
    std::set<StateId> active;
    std::set<TransitionId> taken;   ///< By the last microstep that took any.
    std::set<TransitionId> refused; ///< They matched the last event, and did not fire.
    std::map<TransitionId, Duration> timers;

    bool operator==(const ChartActivity&) const = default;
};

/// For `ChartCanvas::setActivity`. The chart may be an agent's.
ChartActivity activityOf(const Simulation& simulation, ChartRef chart);

} // namespace gridwright
