// The handle of a running chart, and the small values with which it is stepped.
#pragma once

#include <cstdint>

namespace gridwright {

/// A handle to a running chart, or to one that it has invoked. It is safe to use after the chart is destroyed.
struct ChartInstance {
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;

    explicit operator bool() const { return serial != 0; }
    bool operator==(const ChartInstance&) const = default;
};

enum class ChartStatus : std::uint8_t {
    Created,  ///< Its first step enters the initial states.
    Stepping, ///< In the middle of an event.
    Waiting,  ///< Between events.
    Finished, ///< In a final state at the top, where it stays.
    Halted,   ///< Stopped for exceeding a limit, as in an endless loop.
    Gone,     ///< Destroyed, or never made.
};

/// How far one call runs.
enum class ChartStep {
    Microstep, ///< One set of transitions, or one event that does nothing.
    Event, ///< The rest of the event that is under way, or else the next in the queue, with all that follows from it.
    Idle,  ///< Until both queues are empty.
};

enum class ChartProgress {
    Nothing, ///< There was nothing to do.
    Ran,
    Paused, ///< The observer asked for it.
};

/// The work that a chart has done since it was last idle. Pass the same one to each `run`, and a chart that is stepped
/// halts exactly where one that runs without pausing does.
struct ChartEffort {
    int microsteps = 0;
    std::int64_t iterations = 0; ///< Iterations of `<foreach>`.
    std::int64_t work = 0;       ///< See ChartRuntime::maxWork.
};

} // namespace gridwright
