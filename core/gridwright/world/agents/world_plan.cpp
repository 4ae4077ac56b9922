#include <gridwright/world/agents/world_plan.h>

#include <gridwright/world/state/plan.h>

namespace gridwright {
namespace {

World withCodeOf(World world, const World& document) {
    takeCode(world.scripts, document.scripts);
    takeCode(world.abilities, document.abilities);
    takeCode(world.programs, document.programs, &BlockProgram::blocks);
    return world;
}

} // namespace

Compiled compileItem(const BrainScript& script) {
    return script::compile(script.source, {titleOf(script), script::SourceKind::Script});
}

Compiled compileItem(const Ability& ability) {
    return script::compile(ability.source, {titleOf(ability), script::SourceKind::Body, {"target"}});
}

Compiled compileItem(const BlockProgram& program) {
    return script::compile(translateBlocks(program).text, {titleOf(program), script::SourceKind::Script});
}

const Placement* PlannedWorld::findPlacement(Id<Placement> id) const {
    const auto found = std::ranges::lower_bound(placementIndex, std::pair(id, 0U));
    return found != placementIndex.end() && found->first == id ? &world.placements[found->second] : nullptr;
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
    for (const Placement& placement : world.placements)
        plan.placementIndex.emplace_back(placement.id, plan.placementIndex.size());
    std::ranges::sort(plan.placementIndex);
    return std::make_shared<const PlannedWorld>(std::move(plan));
}

PlannedWorldPtr withCodeOf(const PlannedWorldPtr& plan, const PlannedWorldPtr& document) {
    const World& world = plan->world;
    // The code alone is tried first, since the placements may be many.
    const World code{.abilities = world.abilities, .scripts = world.scripts, .programs = world.programs};
    return withCodeOf(code, document->world) == code ? plan : planWorld(withCodeOf(world, document->world), document);
}

} // namespace gridwright
