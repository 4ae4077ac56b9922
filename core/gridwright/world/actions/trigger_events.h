// Sends `entered`, `left` and `touched`: to the agent's brain, and to the scripts and charts that are no agent's.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

void changeFooting(TickContext& context, AgentSlot slot, Footing footing);

/// Notes that the agent is on those cells, or `Triggers::nowhere` once it is gone.
inline void standOn(TickContext& context, AgentSlot slot, Footing footing) {
    const Triggers& triggers = context.state().triggers;
    if (slot < triggers.footings.size() ? triggers.footings[slot] != footing : !triggers.layout->empty())
        changeFooting(context, slot, footing);
}

/// Visits the cells between the ends of a straight walk, and its last, so that a fast agent skips no thin zone.
void visitCellsAlong(TickContext& context, AgentSlot slot, Point from, Point to);

/// Only the agent's own brain is told that it has touched another.
void tellOfContact(TickContext& context, AgentSlot slot, AgentSlot other);

/// Follows an edit to the zones, the objects or the map's shape, and tells those under whom they changed.
void reviseTriggers(TickContext& context, const Plan& before);

/// False, with an error in the log, if so many events are waiting that more would fill the memory.
bool hasRoomForEvents(TickContext& context);

} // namespace gridwright
