// A chart as a brain: each agent runs an instance of it.
#pragma once

#include <gridwright/world/state/agent_view.h>
#include <gridwright/world/state/tick_context.h>

namespace gridwright::brain_kind {

bool start(TickContext& context, AgentSlot slot, Id<Chart> id);
void stop(TickContext& context, AgentSlot slot, Id<Chart> id);
bool isUnchanged(Id<Chart> id, const Plan& before, const Plan& after);
Variables variables(const WorldState& state, AgentSlot slot, Id<Chart> id);
void inspect(const WorldState& state, AgentSlot slot, Id<Chart> id, AgentView& view);

} // namespace gridwright::brain_kind
