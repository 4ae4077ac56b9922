// What all kinds of brain can do. Each kind is a folder, with an overload of each function in `brain_kind`.
#pragma once

#include <gridwright/world/brains/blocks/block_brain.h>
#include <gridwright/world/brains/chart/chart_brain.h>
#include <gridwright/world/brains/script/script_brain.h>

namespace gridwright {

/// Calls `visit(list, code)` for each of the world's lists whose items compile to programs, with the member that holds
/// an item's code.
template <typename Visit>
void forEachCodeList(Visit visit) {
    visit(&World::scripts, &BrainScript::source);
    visit(&World::abilities, &Ability::source);
    visit(&World::programs, &BlockProgram::blocks);
}

/// The agent must have no brain running. If the plan lacks `brain`, the agent stays without one.
void startBrain(TickContext& context, AgentSlot slot, const Brain& brain);
/// Also ends the agent's tasks, coroutines and subscriptions. No script may be running.
void stopBrain(TickContext& context, AgentSlot slot);

/// Whether a running brain can keep running after the plan changes.
bool keepsBrain(const Brain& brain, const Plan& before, const Plan& after);

Variables brainVariables(const WorldState& state, AgentSlot slot);
/// Fills in the view's timers, its variables, and whatever else its kind of brain shows.
void inspectBrain(const WorldState& state, AgentSlot slot, AgentView& view);

} // namespace gridwright
