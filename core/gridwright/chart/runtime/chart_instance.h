// The handle of a running chart, and the small values with which it is stepped.
#pragma once

#include <cstdint>

namespace gridwright {

/// Names a running chart, or one that it has invoked, until that is destroyed. After that it names nothing.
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
    Halted,   ///< Stopped for running away.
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

/// What a chart has spent since it was last idle. Carried from call to call, it makes a chart that is stepped halt
/// exactly where one that runs straight does.
struct ChartEffort {
    int microsteps = 0;
    std::int64_t iterations = 0; ///< Turns of `<foreach>`.
    std::int64_t work = 0;       ///< See ChartRuntime::maxWork.
};

} // namespace gridwright
