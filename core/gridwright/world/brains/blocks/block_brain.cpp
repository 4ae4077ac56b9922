#include <gridwright/world/brains/blocks/block_brain.h>

#include <gridwright/world/brains/blocks/block_compiler.h>

namespace gridwright::brain_kind {

PlannedCode compile(const BlockProgram& program) {
    return compileCode(translateBlocks(program), {.name = titleOf(program), .item = program.id});
}

bool isUnchanged(Id<BlockProgram> id, const Plan& before, const Plan& after) {
    const BlockProgram* program = findById(after.world->world.programs, id);
    return program && program->blocks == findById(before.world->world.programs, id)->blocks;
}

Variables variables(const WorldState& state, AgentSlot slot, Id<BlockProgram> /*id*/) {
    Variables all = state.globalsOf(state.agents.brains[slot].scope);
    for (auto& [name, value] : all)
        name = variableName(name);
    return all;
}

void inspect(const WorldState& state, AgentSlot slot, Id<BlockProgram> id, AgentView& view) {
    showVariables(state, variables(state, slot, id), view);
    for (const AgentTimer& timer : view.timers)
        if (timer.item == id) view.runningBlock = blockAtLine(*findById(state.world().programs, id), timer.line);
}

} // namespace gridwright::brain_kind
