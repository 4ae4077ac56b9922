#include <gridwright/scenario/chart_edits.h>

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/references.h>

namespace gridwright {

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

} // namespace gridwright
