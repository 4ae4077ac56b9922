// Brings a run's agents in line with its plan: at the start, and after each edit to the map or the world.
#pragma once

#include <gridwright/world/runner.h>

namespace gridwright {

/// The first half of a revision, while the old plan still holds: ends the agents and the brains that `next` lacks.
void retireAgents(ScriptRunner& runner, const Plan& next);

/// The second half, once the state has its new plan and charts.
void adoptWorld(ScriptRunner& runner, const Plan& before);

} // namespace gridwright
