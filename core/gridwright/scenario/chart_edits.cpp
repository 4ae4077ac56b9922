#include <gridwright/scenario/chart_edits.h>

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/references.h>

namespace gridwright {

Result<Change> exchange(Scenario& scenario, SetItem<Chart>& edit) {
    if (edit.item)
        if (const Status status = checkMarkupDepth(*edit.item); !status) return status.error();
    if (!edit.item)
        for (const auto& [user, brain] : brainUsers(scenario.world))
            if (brain == Brain(edit.id)) return Error{concat("that chart is the brain of ", user)};
    return exchangeListed(scenario.charts, edit, Aspect::Charts, [&] { return checkItems(scenario.charts); });
}

SetItem<Chart> addChart(const Scenario& scenario, Chart chart) {
    chart.id = unusedId(scenario.charts, chartsReferredTo(scenario.world));
    chart.name = unusedItemName(scenario.charts, checkName(chart.name) ? chart.name : "chart");
    return putItem(std::move(chart));
}

} // namespace gridwright
