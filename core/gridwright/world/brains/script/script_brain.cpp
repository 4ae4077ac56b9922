#include <gridwright/world/brains/script/script_brain.h>

#include <gridwright/world/brains/script/fibers.h>

namespace gridwright::brain_kind {

bool start(TickContext& context, AgentSlot slot, ItemRef item) {
    WorldState& state = context.state();
    const PlannedCode* code = state.plan->world->findCode(item);
    if (!code) return false;
    if (!code->program) {
        context.report(code->error);
        return true;
    }
    const script::Scope scope = state.agents.brains[slot].scope = state.vm.createScope(script::Scope{});
    startCoroutine(state, slot, state.vm.function(state.vm.load(code->program), scope));
    return true;
}

void stop(TickContext& context, AgentSlot slot, ItemRef /*item*/) {
    WorldState& state = context.state();
    if (const script::Scope scope = state.agents.brains[slot].scope) state.vm.releaseScope(scope);
}

void showVariables(const WorldState& state, const Variables& all, AgentView& view) {
    for (const auto& [name, value] : all)
        if (!value.isFunction()) view.variables.push_back({name, state.vm.display(value)});
}

bool isUnchanged(Id<BrainScript> id, const Plan& before, const Plan& after) {
    const BrainScript* script = findById(after.world->world.scripts, id);
    return script && script->source == findById(before.world->world.scripts, id)->source;
}

Variables variables(const WorldState& state, AgentSlot slot, Id<BrainScript> /*id*/) {
    return state.globalsOf(state.agents.brains[slot].scope);
}

void inspect(const WorldState& state, AgentSlot slot, Id<BrainScript> id, AgentView& view) {
    showVariables(state, variables(state, slot, id), view);
}

} // namespace gridwright::brain_kind
