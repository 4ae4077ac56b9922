// Compiles a scenario to a plan, and shares with an earlier plan whatever has not changed.
#pragma once

#include <gridwright/world/state/plan.h>

namespace gridwright {

/// The scenario must be valid, as one that was read from a file or made by edits is.
PlanPtr makePlan(const Scenario& scenario, const Plan& previous = {});

/// Whether runs of the two plans are alike.
bool samePlan(const Plan& a, const Plan& b);

/// `plan` with what cannot change in mid-run taken from `document`: the seed, all source, and the charts. It is the
/// same pointer if those are equal.
PlanPtr withCodeOf(const PlanPtr& plan, const Plan& document);

} // namespace gridwright
