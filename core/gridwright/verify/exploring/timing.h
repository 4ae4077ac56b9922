// Chooses when each step of a path happens, so that the timers run out in the path's order.
#pragma once

#include <gridwright/time/duration.h>

#include <optional>
#include <span>
#include <vector>

namespace gridwright {

/// The first step of a path is the chart's start.
struct TimedStep {
    struct Timer {
        std::size_t startedIn = 0; ///< A step.
        Duration delay{};
    };

    int timerDue = 0;          ///< From 1, among those of the step before. 0 for an event.
    std::vector<Timer> timers; ///< Those that run after it, in the order in which they were started.
};

/// Each step as early as it can be, with gaps that a person can type where there is room for those. No timer is due at
/// the end. Nothing if it would take gaps of less than five microseconds.
std::optional<std::vector<Duration>> chooseTimes(std::span<const TimedStep> path);

} // namespace gridwright
