#include <gridwright/scenario/world_edits.h>

#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/world_check.h>

namespace gridwright {
namespace {

template <typename Item>
Result<Change> exchangeIn(World& world, std::vector<Item> World::*list, SetItem<Item>& edit) {
    return exchangeListed(world.*list, edit, Aspect::World, [&world] { return checkWorld(world); });
}

} // namespace

Result<Change> exchange(Scenario& scenario, SetItem<AgentType>& edit) {
    return exchangeIn(scenario.world, &World::types, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<Placement>& edit) {
    World& world = scenario.world;
    return exchangeListed(world.placements, edit, Aspect::World, [&world, id = edit.id] {
        const Placement* edited = findById(world.placements, id);
        return edited ? checkPlacement(world, *edited) : Status(); // Nothing refers to a placement.
    });
}

Result<Change> exchange(Scenario& scenario, SetItem<Spawner>& edit) {
    return exchangeIn(scenario.world, &World::spawners, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<Modifier>& edit) {
    return exchangeIn(scenario.world, &World::modifiers, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<Ability>& edit) {
    return exchangeIn(scenario.world, &World::abilities, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<BrainScript>& edit) {
    return exchangeIn(scenario.world, &World::scripts, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<BlockProgram>& edit) {
    return exchangeIn(scenario.world, &World::programs, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<Gate>& edit) {
    return exchangeIn(scenario.world, &World::gates, edit);
}

Result<Change> exchange(Scenario& scenario, SetWorldSettings& edit) {
    if (const Status status = checkWorld({edit.settings}); !status) return status.error();
    return swapPart(scenario.world.settings, edit.settings, {Aspect::World});
}

Result<Change> exchange(Scenario& scenario, SetWorld& edit) {
    if (const Status status = checkWorld(edit.world); !status) return status.error();
    return swapPart(scenario.world, edit.world, {Aspect::World});
}

} // namespace gridwright
