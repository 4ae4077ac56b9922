// The edits to the schedule. See edit.h for how they are applied.
#pragma once

#include <gridwright/scenario/change.h>
#include <gridwright/scenario/scenario.h>

#include <optional>

namespace gridwright {

/// Adds, replaces or removes a clock, task, script or easing. Make one with `putItem` or `removeItem`.
template <typename Definition>
struct SetItem {
    Id<Definition> id;
    std::optional<Definition> item;
    std::size_t position = SIZE_MAX; ///< Where a new item goes. The order of tasks and scripts affects a run.
};

/// Replaces the item that has the same id, or adds it at the end. `unusedId` gives an id for a new one.
template <typename Definition>
SetItem<Definition> putItem(Definition item) {
    return {item.id, std::move(item)};
}

/// A clock that a task uses cannot be removed.
template <typename Definition>
SetItem<Definition> removeItem(Id<Definition> id) {
    return {id, std::nullopt};
}

struct SetLoop {
    LoopSettings loop;
};

struct SetSeed {
    std::uint64_t seed;
};

struct SetSystemOrder {
    std::vector<System> systems;
};

/// For many changes at once: every edit goes through its whole list, so a long Batch of them is slow.
struct SetSchedule {
    Schedule schedule;
};

Result<Change> exchange(Scenario& scenario, SetItem<ClockDefinition>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<TaskDefinition>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<ScriptDefinition>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<EasingDefinition>& edit);
Result<Change> exchange(Scenario& scenario, SetLoop& edit);
Result<Change> exchange(Scenario& scenario, SetSeed& edit);
Result<Change> exchange(Scenario& scenario, SetSystemOrder& edit);
Result<Change> exchange(Scenario& scenario, SetSchedule& edit);

} // namespace gridwright
