// What ties a kept run to its scenario: its values, and the agents and events that its inputs name.
#pragma once

#include <gridwright/world/recording.h>

namespace gridwright {

/// Gives `test` the seed that `origin` has, its values that differ from the scenario's, and the numbers of the placed
/// agents that the inputs name.
void tieKeptRun(KeptRun& test, const Scenario& scenario, const PlanPtr& origin, Playthrough played);

/// The inputs for the plan as it is now, in which agents may have other numbers. It fails if an agent or a chart is
/// gone, or if a chart no longer takes an event.
Result<Playthrough> fitKeptRun(const KeptRun& test, const PlanPtr& plan, Playthrough played);

} // namespace gridwright
