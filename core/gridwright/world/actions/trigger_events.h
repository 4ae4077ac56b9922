// Sends `entered`, `left` and `touched`: to the agent's brain, and to the scripts and charts that are no agent's.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

void changeCell(TickContext& context, AgentSlot slot, Cell cell);

/// Notes that the agent is on the cell, or `Triggers::nowhere` once it is gone.
inline void visitCell(TickContext& context, AgentSlot slot, Cell cell) {
    const Triggers& triggers = context.state().triggers;
    if (slot < triggers.cells.size() ? triggers.cells[slot] != cell : !triggers.layout->empty())
        changeCell(context, slot, cell);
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
