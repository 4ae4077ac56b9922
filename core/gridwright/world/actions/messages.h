// Sends messages on the bus, to listeners and to charts.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Takes over the payload. A post adds the work of serving its listeners.
Status sendMessage(TickContext& context, Delivery delivery, Bus::Message message);
/// Posts one that no script waits for, so a failure goes to the log.
void postMessage(TickContext& context, Bus::Message message);
/// Adds the work of posting the cached messages of that name, and gives their count.
std::size_t deliverCached(WorldState& state, const std::string& name);

// These do the next step of that work, which is on top of the stack.
void serveListener(TickContext& context);
void deliverNext(TickContext& context);

} // namespace gridwright
