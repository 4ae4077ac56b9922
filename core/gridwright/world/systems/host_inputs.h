// Applies the inputs that a game gives to the level, to variables and to actions.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

Status applyHostInput(TickContext& context, const HostInput& input);

} // namespace gridwright
