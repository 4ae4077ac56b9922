// Finds what is wrong with a scenario, or probably is, without the user having to run it.
#pragma once

#include <gridwright/scenario/scenario.h>

namespace gridwright {

enum class Severity : std::uint8_t { Error, Warning };

inline constexpr std::array<std::string_view, 2> severityNames{"error", "warning"};

struct Problem {
    Severity severity;
    std::string item; ///< As `titleOf` gives it, for jumping there.
    std::string message;
    int line = 0; ///< In the item's source, from 1, or 0.
    int column = 0;
    StateId state; ///< For a fault in a chart.
    TransitionId transition;

    /// The item and the place, as in "script 'main':3:7".
    std::string where() const;

    bool operator==(const Problem&) const = default;
};

/// Compiles all source, checks the charts, and runs the start and the easing formulas. Errors come first.
std::vector<Problem> checkScenario(const Scenario& scenario);

} // namespace gridwright
