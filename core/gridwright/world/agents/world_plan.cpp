#include <gridwright/world/agents/world_plan.h>

#include <gridwright/world/plan.h>

namespace gridwright {

Compiled compileItem(const BrainScript& script) {
    return script::compile(script.source, {titleOf(script), script::SourceKind::Script});
}

Compiled compileItem(const Ability& ability) {
    return script::compile(ability.source, {titleOf(ability), script::SourceKind::Body, {"target"}});
}

Compiled compileItem(const BlockProgram& program) {
    return script::compile(translateBlocks(program).text, {titleOf(program), script::SourceKind::Script});
}

PlannedWorldPtr planWorld(const World& world, const PlannedWorldPtr& previous) {
    if (previous && previous->world == world) return previous;
    const PlannedWorld none;
    const PlannedWorld& old = previous ? *previous : none;
    PlannedWorld plan{.world = world,
                      .scripts = compileList(world.scripts, old.world.scripts, old.scripts),
                      .abilities = compileList(world.abilities, old.world.abilities, old.abilities),
                      .programs = compileList(world.programs, old.world.programs, old.programs, &BlockProgram::blocks)};
    for (const AgentType& type : world.types)
        plan.types.push_back(traitsOf(world, type.id));
    for (const BlockProgram& program : world.programs)
        plan.programLines.push_back(translateBlocks(program).lines);
    for (const auto& [user, brain] : brainUsers(world))
        if (const auto* chart = std::get_if<Id<Chart>>(&brain)) plan.brainCharts.insert(*chart);
    return std::make_shared<const PlannedWorld>(std::move(plan));
}

World withCodeOf(World world, const World& document) {
    takeCode(world.scripts, document.scripts);
    takeCode(world.abilities, document.abilities);
    takeCode(world.programs, document.programs, &BlockProgram::blocks);
    return world;
}

} // namespace gridwright
