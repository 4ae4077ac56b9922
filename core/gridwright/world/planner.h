// Compiles a scenario to a plan, and shares with an earlier plan whatever has not changed.
#pragma once

#include <gridwright/world/state/plan.h>

namespace gridwright {

/// The scenario must be valid, which it is if it was read from a file or made by edits.
PlanPtr makePlan(const Scenario& scenario, const Plan& previous = {});

/// The scenario that gives this plan.
Scenario scenarioOf(const Plan& plan);

/// Whether the two plans give the same run.
bool samePlan(const Plan& a, const Plan& b);

PlanPtr withSeed(const Plan& plan, std::uint64_t seed);

/// A copy of `plan` with the seed, parameters, source code and charts of `document`, which cannot change in mid-run.
/// Returns `plan` itself if they are already equal.
PlanPtr withCodeOf(const PlanPtr& plan, const Plan& document);

} // namespace gridwright
