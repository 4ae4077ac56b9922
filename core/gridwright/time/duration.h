// Simulated time, as a whole number so that it neither drifts nor depends on the platform.
#pragma once

#include <gridwright/base/result.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridwright {

/// Counts flicks, of which a second has 705,600,000. A millisecond is a whole number of them, and so is a tick at 24,
/// 25, 30, 50, 60, 120 or 144 Hz.
using Duration = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

inline constexpr Duration oneSecond = std::chrono::seconds(1);
inline constexpr Duration maxDuration = oneSecond * 1'000'000'000;

constexpr double toSeconds(Duration duration) {
    return static_cast<double>(duration.count()) / static_cast<double>(oneSecond.count());
}

/// The nearest duration, or nothing unless `seconds` is from 0 to `maxDuration`.
std::optional<Duration> fromSeconds(double seconds);

/// The length of a tick. It is rounded up, so that `rate` ticks never fall short of a second.
constexpr Duration stepAtRate(int rate) {
    return Duration((oneSecond.count() + rate - 1) / rate);
}

/// Reads "250ms", "2.5s", "10min" or "1h".
Result<Duration> parseDuration(std::string_view text);

/// Gives "2.5s", to the nearest microsecond.
std::string formatDuration(Duration duration);

} // namespace gridwright
