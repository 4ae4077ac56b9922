// A brain script as a brain: each agent runs it from the top, with globals of its own.
#pragma once

#include <gridwright/world/state/agent_view.h>
#include <gridwright/world/state/tick_context.h>

namespace gridwright::brain_kind {

// These three also serve every other kind of brain that compiles to a script.
bool start(TickContext& context, AgentSlot slot, ItemRef item);
void stop(TickContext& context, AgentSlot slot, ItemRef item);
void showVariables(const WorldState& state, const Variables& all, AgentView& view);

bool isUnchanged(Id<BrainScript> id, const Plan& before, const Plan& after);
Variables variables(const WorldState& state, AgentSlot slot, Id<BrainScript> id);
void inspect(const WorldState& state, AgentSlot slot, Id<BrainScript> id, AgentView& view);

} // namespace gridwright::brain_kind
