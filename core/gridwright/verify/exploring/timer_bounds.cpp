#include <gridwright/verify/exploring/timer_bounds.h>

#include <algorithm>
#include <functional>

namespace gridwright {
namespace {

constexpr std::int64_t belowZero = 0;
constexpr std::int64_t atMostZero = 1;

/// It is "<=" only if both are.
constexpr std::int64_t sumOfBounds(std::int64_t a, std::int64_t b) {
    return a + b - ((a | b) & 1);
}

} // namespace

bool TimerBounds::isWithin(std::span<const std::int64_t> wider) const {
    return std::ranges::equal(cells_, wider, std::less_equal());
}

TimerBounds TimerBounds::after(std::span<const Origin> timers) const {
    TimerBounds next;
    next.size_ = static_cast<int>(timers.size()) + 1;
    next.cells_.resize(static_cast<std::size_t>(next.size_) * next.size_);
    const auto originOf = [&](int timer) { return timer == 0 ? Origin() : timers[timer - 1]; };
    for (int a = 0; a < next.size_; ++a)
        for (int b = 0; b < next.size_; ++b)
            next.at(a, b) = at(originOf(a).timer, originOf(b).timer) + 2 * (originOf(a).delay - originOf(b).delay);
    return next;
}

void TimerBounds::letTimePass(bool toTheEnd) {
    const std::int64_t floor = toTheEnd ? atMostZero : belowZero;
    for (int timer = 1; timer < size_; ++timer) {
        at(0, timer) = floor;
        for (int other = 1; other < size_; ++other)
            at(0, timer) = std::min(at(0, timer), sumOfBounds(floor, at(other, timer)));
    }
}

bool TimerBounds::require(int a, int b, std::int64_t bound) {
    if (sumOfBounds(bound, at(b, a)) < atMostZero) return false;
    if (bound >= at(a, b)) return true;
    for (int from = 0; from < size_; ++from)
        for (int to = 0; to < size_; ++to)
            at(from, to) = std::min(at(from, to), sumOfBounds(sumOfBounds(at(from, a), bound), at(b, to)));
    return true;
}

bool TimerBounds::requireNoneDue() {
    for (int timer = 1; timer < size_; ++timer)
        if (!require(0, timer, belowZero)) return false;
    return true;
}

bool TimerBounds::requireDueNext(int timer) {
    if (!require(timer, 0, atMostZero)) return false;
    for (int earlier = 1; earlier < timer; ++earlier)
        if (!require(0, earlier, belowZero)) return false;
    return true;
}

bool TimerBounds::mayBeDue() const {
    for (int timer = 1; timer < size_; ++timer)
        if (at(0, timer) >= atMostZero) return true;
    return false;
}

} // namespace gridwright
