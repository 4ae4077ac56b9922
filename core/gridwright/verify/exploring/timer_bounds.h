// All the ways in which the running timers can stand to one another, as one value: a difference bound matrix, as in
// Dill's "Timing assumptions and verification of finite-state concurrent systems". It is exact, however fine the
// timing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gridwright {

/// Timers are numbered from 1, in the order in which they were started. Times are in milliseconds.
class TimerBounds {
public:
    /// A timer that goes on, or with `timer` 0 one that starts now.
    struct Origin {
        int timer = 0;
        std::int64_t delay = 0;
    };

    /// With no timers.
    TimerBounds() = default;
    /// From what `cells` gave.
    TimerBounds(int timers, std::span<const std::int64_t> cells)
        : size_(timers + 1), cells_(cells.begin(), cells.end()) {}

    std::span<const std::int64_t> cells() const { return cells_; }
    /// Whether `wider` allows all that this does. It has as many timers.
    bool isWithin(std::span<const std::int64_t> wider) const;

    /// The bounds of the timers that run after a step.
    TimerBounds after(std::span<const Origin> timers) const;
    /// Lets any time pass, short of a timer's running out or, with `toTheEnd`, up to that.
    void letTimePass(bool toTheEnd);

    // Each keeps only the cases in which that is so, and returns false if there are none.
    bool requireNoneDue();
    /// Of timers that run out together, the one that was started first goes first.
    bool requireDueNext(int timer);

    bool mayBeDue() const;

private:
    std::int64_t& at(int a, int b) { return cells_[a * size_ + b]; }
    std::int64_t at(int a, int b) const { return cells_[a * size_ + b]; }
    bool require(int a, int b, std::int64_t bound);

    int size_ = 1;
    /// The tightest bound on the time left of one timer less that of another, where 0 is the present. "< c" is 2c, and
    /// "<= c" is 2c + 1, so that a lower number is a tighter bound.
    std::vector<std::int64_t> cells_{1};
};

} // namespace gridwright
