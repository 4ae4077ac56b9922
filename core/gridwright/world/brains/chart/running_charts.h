// Runs a simulation's charts on its VM and its scheduler.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Updates the running charts to match the plan. A chart that was added or changed starts from the beginning.
void reviseCharts(TickContext& context);

/// False if it paused, in which case the item must be run again.
bool runChart(TickContext& context, work::RunChart& item);

// Each of these defers a run of the chart.
Status postEvent(TickContext& context, ChartRef chart, std::string_view name, script::Value data = {});
/// Sends the event to every chart that mentions it.
void broadcastToCharts(TickContext& context, std::string_view name, script::Value data);
void fireChartTimer(TickContext& context, ChartRef chart, std::uint32_t token);
Status setChartVariable(TickContext& context, const SetChartVariable& change);
Status setChartVariable(TickContext& context, ChartRef chart, std::string_view name, script::Value value);

/// Frees an instance, with its timers and variables.
void destroyInstance(TickContext& context, ChartRef chart);

Result<ChartRef> findChart(const WorldState& state, std::string_view name);
bool mentions(const WorldState& state, Id<Chart> chart, std::string_view event);
/// None if that chart is not running.
ChartInstance instanceOf(const WorldState& state, ChartRef chart);
ChartView viewOf(const WorldState& state, ChartRef chart);
bool isActive(const WorldState& state, ChartRef chart, std::string_view stateName);
bool hasTimers(const WorldState& state, ChartRef chart);

} // namespace gridwright
