// Brings a run in line with a plan: at its start, and after each edit.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Makes `plan` the run's, and changes the clocks, tasks, charts and agents by what differs from the last one.
Status applyPlan(TickContext& context, const PlanPtr& plan);

/// Reports the plan's tasks that do not compile, apart from those that were in the `known` one.
void reportFaultyTasks(TickContext& context, const Plan& plan, const Plan& known = {});

} // namespace gridwright
