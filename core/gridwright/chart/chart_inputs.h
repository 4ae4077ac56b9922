// A list of events and waits for a chart on its own, and its text: `start,hit={"n":9},+1s`.
#pragma once

#include <gridwright/chart/chart_runner.h>

namespace gridwright {

/// A wait, or an event with any data.
struct ChartInput {
    std::string text; ///< As it was typed.
    std::optional<Duration> wait;
    std::string event;
    std::string json; ///< Empty for none.

    static ChartInput ofEvent(const std::string& name) { return {name, std::nullopt, name}; }
    static ChartInput ofWait(Duration time) { return {'+' + formatDuration(time), time}; }

    bool operator==(const ChartInput&) const = default;
};

Result<std::vector<ChartInput>> parseChartInputs(std::string_view list);
/// Waits that follow one another become one.
std::string writeChartInputs(std::span<const ChartInput> inputs);
/// Runs the chart until it is idle again. It fails only if the VM has no room for the data.
Status applyChartInput(ChartRunner& runner, const ChartInput& input, ChartObserver* observer = nullptr);

} // namespace gridwright
