// Time domains: unscaled time, the world clock under it, and named clocks under that.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/time/duration.h>

#include <cstdint>
#include <vector>

namespace gridwright {

using ClockIndex = std::uint8_t;

inline constexpr ClockIndex unscaledClock = 0;
inline constexpr ClockIndex worldClock = 1;
inline constexpr int maxClocks = 256;
inline constexpr double maxClockScale = 100;

/// The longest tick. With the limit on scales it keeps the clocks' arithmetic in range.
inline constexpr Duration maxStep = oneSecond;

struct ClockSettings {
    double scale = 1; ///< Of its parent's speed, from 0 to `maxClockScale`, kept to a millionth.
    bool paused = false;
    Duration interval{}; ///< When positive, the clock moves only in whole steps of this much of its own time.

    bool operator==(const ClockSettings&) const = default;
};

class Clocks {
public:
    int count() const { return static_cast<int>(clocks_.size()); }

    /// Adds a clock under the world clock, which starts at zero. There must be fewer than `maxClocks`.
    ClockIndex add(const ClockSettings& settings = {});

    const ClockSettings& settings(ClockIndex clock) const { return clocks_[clock].settings; }

    /// Takes effect from the next `advance`. Unscaled time ignores its settings.
    void configure(ClockIndex clock, const ClockSettings& settings) { clocks_[clock].settings = settings; }

    /// Moves every clock on by one tick of `step` unscaled time.
    void advance(Duration step);

    Duration now(ClockIndex clock) const { return clocks_[clock].now; }

    /// How far the clock moved in the last tick.
    Duration step(ClockIndex clock) const { return clocks_[clock].step; }

    void hash(Hasher& hasher) const;

private:
    friend struct Persistence;

    struct Clock {
        ClockSettings settings;
        Duration now{};
        Duration step{};
        Duration pending{};     ///< Time that has passed, but does not yet make a whole interval.
        std::int64_t carry = 0; ///< Millionths of a flick, so that no scale drifts.

        void advance(Duration parentStep);
    };

    std::vector<Clock> clocks_ = std::vector<Clock>(2);
};

} // namespace gridwright
