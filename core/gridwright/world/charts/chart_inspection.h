// What an editor shows of a chart that runs in a simulation. All of it only reads.
#pragma once

#include <gridwright/chart/runtime/chart_view.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

/// Its status is `Gone` if that chart is not running.
ChartView viewChart(const Simulation& simulation, ChartRef chart);

/// For each of `lamps`, which come from the document, whether it is lit.
std::vector<bool> litLamps(const Simulation& simulation, ChartRef chart, const std::vector<ChartLamp>& lamps);

/// The latest `limit` entries, oldest first. `describeNote` puts one into words.
std::vector<ChartEntry> chartHistory(const Simulation& simulation, ChartRef chart, std::size_t limit = SIZE_MAX);

/// One row for a number of equal entries.
struct FoldedEntry {
    ChartEntry entry; ///< The latest of them.
    std::int64_t count = 1;
    bool countIsPartial = false; ///< The history has lost its oldest entries, which may have had more.

    bool operator==(const FoldedEntry&) const = default;
};

/// As `chartHistory`, but where nothing happens except errors and their events, each of those is there once.
std::vector<FoldedEntry> foldedChartHistory(const Simulation& simulation, ChartRef chart, std::size_t limit);

/// The transitions of the latest microstep that took any.
std::vector<TransitionId> lastTransitions(const Simulation& simulation, ChartRef chart);

/// The notes on why the latest external event did nothing, or less than it might have.
std::vector<ChartNote> lastRefusals(const Simulation& simulation, ChartRef chart);

/// A period during which a state was active, in unscaled time.
struct StateSpan {
    StateId state;
    Duration from{};
    Duration to{}; ///< The present, while the state is active.
    Moment entered;

    bool operator==(const StateSpan&) const = default;
};

/// A span that began before the history's oldest entry starts at that entry.
std::vector<StateSpan> stateSpans(const Simulation& simulation, ChartRef chart);

} // namespace gridwright
