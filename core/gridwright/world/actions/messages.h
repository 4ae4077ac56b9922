// Sends messages on the bus, to listeners and to charts.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Takes ownership of the payload. A post pushes the work of calling its listeners.
Status sendMessage(TickContext& context, Delivery delivery, Bus::Message message);
/// Posts a message on the engine's behalf. No script can catch a failure, so that goes to the log.
void postMessage(TickContext& context, Bus::Message message);
/// The same, but no chart gets it, and the log does not list it.
void postToListeners(TickContext& context, Bus::Message message);
/// Adds the work of posting the cached messages of that name, and gives their count.
std::size_t deliverCached(WorldState& state, const std::string& name);

// These run one step of a `work::Dispatch` or a `work::Deliver`, which must be on top of the work stack.
void serveListener(TickContext& context);
void deliverNext(TickContext& context);

} // namespace gridwright
