// Finds what is wrong with a scenario, or probably is, without the user having to run it.
#pragma once

#include <gridwright/base/diagnostic.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// Compiles all source, checks the charts, and runs the start and the easing formulas. Errors come first.
std::vector<Diagnostic> checkScenario(const Scenario& scenario);

} // namespace gridwright
