// Runs a tick, phase by phase.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

void beginTick(WorldState& state, Duration step, std::span<const Input> inputs);

/// The system that runs next, or in which the run is stopped. None between ticks and in tick 0.
std::optional<System> currentPhase(const WorldState& state);

/// Runs the rest of that phase, and ends the tick after its last. False when it stopped at a breakpoint.
bool finishPhase(TickContext& context);

} // namespace gridwright
