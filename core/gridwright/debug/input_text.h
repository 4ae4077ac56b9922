// Inputs in words. Unstable: later versions may change all of `debug/`.
#pragma once

#include <gridwright/world/simulation.h>

namespace gridwright {

/// A short phrase such as "move thief to 3.5,4". It takes the names of tasks and agents from the run.
std::string describeInput(const Simulation& run, const Input& input);

} // namespace gridwright
