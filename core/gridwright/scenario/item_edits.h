// The edits to the schedule, the charts, the world and the tests. See edit.h for how they are applied.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/scenario/change.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// Adds, replaces or removes one item of a list. Make one with `putItem` or `removeItem`.
template <typename Item>
struct SetItem {
    Id<Item> id;
    std::optional<Item> item;
    std::size_t position = SIZE_MAX; ///< Where a new item goes. The order of tasks and scripts affects a run.
};

/// Replaces the item that has the same id, or adds it at the end. `unusedId` gives an id for a new one.
template <typename Item>
SetItem<Item> putItem(Item item) {
    return {item.id, std::move(item)};
}

/// An item cannot be removed while another item in the same section (the world or the schedule) refers to it.
template <typename Item>
SetItem<Item> removeItem(Id<Item> id) {
    return {id, std::nullopt};
}

/// Swaps the edit's item with the list's, where either may be missing. False if that changed nothing.
template <typename Item>
bool swapItem(std::vector<Item>& items, SetItem<Item>& edit) {
    auto place = std::ranges::find(items, edit.id, &Item::id);
    std::optional<Item> old;
    if (place != items.end()) {
        if (*place == edit.item) return false;
        old = std::move(*place);
        edit.position = static_cast<std::size_t>(items.erase(place) - items.begin());
    }
    place = items.begin() + static_cast<std::ptrdiff_t>(std::min(edit.position, items.size()));
    if (edit.item) items.insert(place, *std::move(edit.item));
    edit.item = std::move(old);
    return true;
}

/// Applies the edit, and takes it back if `check` then refuses the scenario.
template <typename Item, typename Check>
Result<Change> exchangeListed(std::vector<Item>& items, SetItem<Item>& edit, Aspect aspect, Check check) {
    Item* old = findById(items, edit.id);
    if (edit.item ? edit.item->id != edit.id : !old) return Error{concat("that ", Item::kind, " no longer exists")};
    // Any source is valid, so a keystroke need not pay for a check.
    if constexpr (requires { old->source; }) {
        std::optional<Item> sameSource = old ? edit.item : std::nullopt;
        if (sameSource) sameSource->source = old->source;
        if (sameSource && *sameSource == *old) return swapPart(*old, *edit.item, {aspect});
    }
    if (!swapItem(items, edit)) return Change();
    const Status status = check();
    if (status) return Change{aspect};
    swapItem(items, edit);
    return status.error();
}

// Each checks a section that was valid before one item was put or removed. The two longest lists have a shortcut.
Status checkAfterEdit(const World& world, Id<Placement> edited);
Status checkAfterEdit(const Schedule& schedule, Id<TaskDefinition> edited);
Status checkAfterEdit(const World& world, auto /*edited*/) {
    return checkWorld(world);
}
Status checkAfterEdit(const Schedule& schedule, auto /*edited*/) {
    return checkSchedule(schedule);
}

template <typename Item>
    requires HasListOf<World, Item>
Result<Change> exchange(Scenario& scenario, SetItem<Item>& edit) {
    return exchangeListed(itemsOf<Item>(scenario.world), edit, Aspect::World,
                          [&] { return checkAfterEdit(scenario.world, edit.id); });
}

template <typename Item>
    requires HasListOf<Schedule, Item>
Result<Change> exchange(Scenario& scenario, SetItem<Item>& edit) {
    return exchangeListed(itemsOf<Item>(scenario.schedule), edit, Aspect::Schedule,
                          [&] { return checkAfterEdit(scenario.schedule, edit.id); });
}

template <typename Item>
    requires HasListOf<Testing, Item>
Result<Change> exchange(Scenario& scenario, SetItem<Item>& edit) {
    return exchangeListed(itemsOf<Item>(scenario.testing), edit, Aspect::Testing,
                          [&] { return checkTesting(scenario.testing); });
}

/// To change a chart, edit a copy with chart/editing/chart_edit.h and submit `putItem(copy)`. A chart may have faults,
/// but its name must be unique. It cannot be removed while an agent uses it as its brain.
Result<Change> exchange(Scenario& scenario, SetItem<Chart>& edit);

/// Adds a new or an imported chart, with an id and a name that are free.
SetItem<Chart> addChart(const Scenario& scenario, Chart chart);

struct SetLoop {
    LoopSettings loop;
};

struct SetSeed {
    std::uint64_t seed;
};

struct SetSystemOrder {
    std::vector<System> systems;
};

struct SetWorldSettings {
    WorldSettings settings;
};

/// For many changes at once: every edit goes through its whole list, so a long Batch of them is slow.
struct SetSchedule {
    Schedule schedule;
};

/// For many changes at once, since most single edits check the whole world.
struct SetWorld {
    World world;
};

struct SetLibraries {
    Shared<Libraries> libraries;
};

Result<Change> exchange(Scenario& scenario, SetLibraries& edit);
Result<Change> exchange(Scenario& scenario, SetLoop& edit);
Result<Change> exchange(Scenario& scenario, SetSeed& edit);
Result<Change> exchange(Scenario& scenario, SetSystemOrder& edit);
Result<Change> exchange(Scenario& scenario, SetSchedule& edit);
Result<Change> exchange(Scenario& scenario, SetWorldSettings& edit);
Result<Change> exchange(Scenario& scenario, SetWorld& edit);

} // namespace gridwright
