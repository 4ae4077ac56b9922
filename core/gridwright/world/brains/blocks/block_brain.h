// A block program as a brain: it runs as the script that it translates to.
#pragma once

#include <gridwright/world/brains/script/script_brain.h>

namespace gridwright::brain_kind {

PlannedCode compile(const BlockProgram& program);
bool isUnchanged(Id<BlockProgram> id, const Plan& before, const Plan& after);
Variables variables(const WorldState& state, AgentSlot slot, Id<BlockProgram> id);
void inspect(const WorldState& state, AgentSlot slot, Id<BlockProgram> id, AgentView& view);

} // namespace gridwright::brain_kind
