// Carries sounds round walls to the agents that listen for them.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Sends `heard` to each agent but its maker that is within its own hearing of the sound, and charges the running
/// script for the work.
void spreadSound(TickContext& context, const Sound& sound);

} // namespace gridwright
