// Which parts of a chart have been reached, by any number of runs.
#pragma once

#include <gridwright/chart/runtime/compiled_chart.h>

namespace gridwright {

/// Without pseudo-states and their transitions, and without the parts of invoked charts.
struct UnreachedParts {
    std::vector<StateId> states;
    std::vector<TransitionId> transitions;
    std::size_t stateCount = 0; ///< How many the chart has, reached or not.
    std::size_t transitionCount = 0;

    bool operator==(const UnreachedParts&) const = default;
};

/// A flag for each state and transition, by its position in the compiled chart.
struct ChartCoverage {
    explicit ChartCoverage(const CompiledChart& chart)
        : entered(chart.machines.front().states.size()), taken(chart.machines.front().transitions.size()) {}

    /// Adds what other runs of the same chart have reached.
    void merge(const ChartCoverage& other);
    UnreachedParts unreached(const CompiledChart& chart) const;

    std::vector<std::uint8_t> entered;
    std::vector<std::uint8_t> taken;
};

/// Gives "3 of 5 states and 4 of 9 transitions were reached".
std::string describeReached(const UnreachedParts& parts);
/// The names of the states, and each transition as in "Idle → Walk (go)".
std::vector<std::string> nameStates(const Chart& chart, const UnreachedParts& parts);
std::vector<std::string> nameTransitions(const Chart& chart, const UnreachedParts& parts);

} // namespace gridwright
