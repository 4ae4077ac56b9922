#include <gridwright/scenario/item_edits.h>

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/libraries.h>
#include <gridwright/scenario/references.h>

namespace gridwright {
namespace {

/// `alone` is a schedule that holds nothing but the new value, so that the check does not go through the tasks.
template <typename T>
Result<Change> exchangePart(T& part, T& value, const Schedule& alone) {
    if (const Status status = checkSchedule(alone); !status) return status.error();
    return swapPart(part, value, {Aspect::Schedule});
}

} // namespace

Result<Change> exchange(Scenario& scenario, SetItem<Chart>& edit) {
    if (edit.item)
        if (const Status status = checkMarkupDepth(*edit.item); !status) return status.error();
    std::string user;
    if (!edit.item)
        forEachBrainUser(scenario.world, [&](const auto& item, const Brain& brain) {
            if (user.empty() && brain == Brain(edit.id)) user = titleOf(item);
        });
    if (!user.empty()) return Error{concat("that chart is the brain of ", user)};
    return exchangeListed(scenario.charts, edit, Aspect::Charts, [&] { return checkItems(scenario.charts); });
}

SetItem<Chart> addChart(const Scenario& scenario, Chart chart) {
    chart.id = unusedId(scenario, scenario.charts);
    chart.name = unusedItemName(scenario.charts, checkName(chart.name) ? chart.name : "chart");
    return putItem(std::move(chart));
}

Result<Change> exchange(Scenario& scenario, SetLibraries& edit) {
    return swapPart(scenario.libraries, edit.libraries, {Aspect::Sources});
}

Result<Change> exchange(Scenario& scenario, SetLoop& edit) {
    return exchangePart(scenario.schedule.loop, edit.loop, {.loop = edit.loop});
}

Result<Change> exchange(Scenario& scenario, SetSeed& edit) {
    return exchangePart(scenario.schedule.seed, edit.seed, {.seed = edit.seed});
}

Result<Change> exchange(Scenario& scenario, SetSystemOrder& edit) {
    return exchangePart(scenario.schedule.systems, edit.systems, {.systems = edit.systems});
}

Result<Change> exchange(Scenario& scenario, SetSchedule& edit) {
    return exchangePart(scenario.schedule, edit.schedule, edit.schedule);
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
