#include "widgets/charts/view/chart_activity.h"

#include <gridwright/world/charts/chart_inspection.h>

namespace gridwright {

ChartActivity activityOf(const Simulation& simulation, ChartRef chart) {
    const ChartView view = viewChart(simulation, chart);
    const std::vector<TransitionId> taken = lastTransitions(simulation, chart);
    ChartActivity activity{{view.active.begin(), view.active.end()}, {taken.begin(), taken.end()}};
    for (const ChartNote& note : lastRefusals(simulation, chart))
        if (note.transition && !note.invoked) {
            activity.refused.insert(note.transition);
            activity.taken.erase(note.transition); // By an earlier event, then.
        }
    for (const PendingChartTimer& timer : view.timers)
        for (const TransitionId transition : timer.transitions)
            activity.timers.emplace(transition, timer.remaining);
    return activity;
}

} // namespace gridwright
