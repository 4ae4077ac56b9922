// An observer that records what a chart does, and pauses it at breakpoints.
#pragma once

#include <gridwright/chart/runtime/chart_breakpoint.h>
#include <gridwright/chart/runtime/chart_runtime.h>

namespace gridwright::testing {

/// Pass it to each call that runs the chart.
class ChartTrace final : public ChartObserver {
public:
    /// When there are this many notes, the older half is dropped.
    static constexpr std::size_t maxNotes = 20'000;

    void note(const ChartNote& note) override;
    bool shouldPause(const ChartRuntime& runtime, const ChartContext& context) override;

    std::vector<ChartBreakpoint> breakpoints;
    std::vector<ChartNote> notes;
    std::optional<ChartBreakpoint> hit; ///< The one that paused the latest microstep.

private:
    std::vector<std::pair<ChartBreakpoint, ChartInstance>> reached_;
};

} // namespace gridwright::testing
