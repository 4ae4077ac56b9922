// Finds the item that a reference means, and gives new items ids that no reference can mean.
#pragma once

#include <gridwright/scenario/change.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// Calls `visit(list)` for each list whose items an `ItemRef` can refer to.
template <typename Visit>
void forEachItemList(const Scenario& scenario, Visit visit) {
    const Schedule& schedule = scenario.schedule;
    visit(schedule.clocks);
    visit(schedule.tasks);
    visit(schedule.scripts);
    visit(schedule.easings);
    visit(schedule.functions);
    visit(scenario.charts);
    forEachList(scenario.world, visit);
    visit(scenario.testing.parameters);
    visit(scenario.testing.checks);
    visit(scenario.testing.tests);
}

/// Empty if the item is gone.
std::string titleOf(const Scenario& scenario, ItemRef item);
/// For files that outlive ids, such as the editor's sessions. None if no item has the title.
ItemRef findByTitle(const Scenario& scenario, std::string_view title);

/// The highest ids so far. They count removed items too, and missing ones that the world still refers to. It reads only
/// the sections that `changed` names, and trusts `Scenario::highestIds` for the rest.
HighestIds highestIdsOf(const Scenario& scenario, Change changed = Change::everything());
/// Stores `highestIdsOf` in the scenario and its charts. Reading a file and applying an edit call it.
void updateHighestIds(Scenario& scenario, Change changed = Change::everything());

/// An id for a new item in one of the scenario's lists. No id is given out again, even after an undo or a removal.
template <typename Item>
Id<Item> unusedId(const Scenario& scenario, const std::vector<Item>& items) {
    return unusedId(items, highestIdsOf(scenario));
}

/// A symbol that no terrain and no gate has. Nothing, if all are taken.
std::optional<TerrainId> unusedTerrainId(Terrains taken, const World& world);

} // namespace gridwright
