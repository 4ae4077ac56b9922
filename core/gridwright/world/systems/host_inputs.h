// Applies the inputs that a game gives to the level, to variables and to actions.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

Status applyHostInput(TickContext& context, const HostInput& input);

/// Resumes the coroutine that waits for the action, if one still does.
void finishAction(TickContext& context, ActionId action, script::Value result, std::string_view cause);

} // namespace gridwright
