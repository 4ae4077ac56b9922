// Runs the scripts, charts and listeners that a system has set off.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Does what is on the work stack, and then what was deferred, unless the tick's budget puts the rest off. False when
/// it stopped at a breakpoint.
bool finishWork(TickContext& context);

} // namespace gridwright
