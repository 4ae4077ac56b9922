#include <gridwright/time/clocks.h>

#include <algorithm>
#include <cmath>

namespace gridwright {

namespace {

constexpr std::int64_t million = 1'000'000;

/// Clocks stop here, after more than three centuries, so that a due time always fits.
constexpr Duration endOfTime = 10 * maxDuration;

} // namespace

ClockIndex Clocks::add(const ClockSettings& settings) {
    clocks_.push_back({settings});
    return static_cast<ClockIndex>(clocks_.size() - 1);
}

void Clocks::Clock::advance(Duration parentStep) {
    step = {};
    if (settings.paused) return;
    const std::int64_t millionths = std::llround(settings.scale * million);
    carry += parentStep.count() % million * millionths;
    pending += Duration(parentStep.count() / million * millionths + carry / million);
    carry %= million;
    step = settings.interval > Duration{} ? pending - pending % settings.interval : pending;
    pending -= step;
    step = std::min(step, endOfTime - now);
    now += step;
}

void Clocks::advance(Duration step) {
    clocks_[unscaledClock].step = step;
    clocks_[unscaledClock].now += step;
    clocks_[worldClock].advance(step);
    for (std::size_t i = worldClock + 1; i < clocks_.size(); ++i)
        clocks_[i].advance(clocks_[worldClock].step);
}

void Clocks::hash(Hasher& hasher) const {
    for (const Clock& clock : clocks_) {
        hasher.add(clock.settings.scale, clock.settings.paused);
        for (const Duration duration : {clock.settings.interval, clock.now, clock.step, clock.pending})
            hasher.add(duration.count());
        hasher.add(clock.carry);
    }
}

} // namespace gridwright
