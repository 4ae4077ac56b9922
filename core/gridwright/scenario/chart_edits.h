// The edit to a scenario's charts. Change a copy of one with chart/chart_edit.h, and submit `putItem(copy)`.
#pragma once

#include <gridwright/scenario/item_edits.h>

namespace gridwright {

/// A chart may have faults, but it needs a name of its own. `removeItem(chart.id)` removes one that is no brain.
Result<Change> exchange(Scenario& scenario, SetItem<Chart>& edit);

/// Adds a new or an imported chart, with an id and a name that are free.
SetItem<Chart> addChart(const Scenario& scenario, Chart chart);

} // namespace gridwright
