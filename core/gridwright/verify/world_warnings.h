// Finds what is wrong between the world and the rest of its scenario, which no edit refuses.
#pragma once

#include <gridwright/verify/check.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

/// What the world refers to and edits elsewhere have removed, and charts that wait for what their agents cannot sense.
std::vector<Diagnostic> worldWarnings(const Scenario& scenario, const PlannedWorld& plan);

} // namespace gridwright
