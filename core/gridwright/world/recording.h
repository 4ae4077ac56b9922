// What it takes to replay a run: the plan that it started from, the length of each tick, and the inputs.
#pragma once

#include <gridwright/world/state/input.h>

#include <map>
#include <span>

namespace gridwright {

class Recording {
public:
    explicit Recording(PlanPtr origin) : origin_(std::move(origin)) {}

    const PlanPtr& origin() const { return origin_; }

    /// The last tick that has begun.
    Tick end() const { return end_; }

    /// Adds an input to the tick after the end.
    void addInput(Input input) { inputs_[end_ + 1].push_back(std::move(input)); }
    /// Adds a tick. If there is a `revision`, it goes before the tick's other inputs, which may rely on it.
    void addTick(Duration step, std::optional<Revise> revision);
    /// Forgets all that comes after `tick`.
    void cutAfter(Tick tick);

    /// The inputs that the tick applies, in order.
    std::span<const Input> inputs(Tick tick) const;
    /// The length of a tick from 1 to `end()`.
    Duration step(Tick tick) const { return runOf(tick).step; }
    /// The unscaled time after a tick from 0 to the end.
    Duration timeAt(Tick tick) const;
    /// The first tick that reaches `time`, or the end.
    Tick tickAt(Duration time) const;

    /// Gives every plan the seed, the source and the charts of `document`, and tells whether that changed any.
    bool takeCodeOf(const Plan& document);

private:
    /// Consecutive ticks of equal length. A run with a fixed step needs only one of these.
    struct Run {
        Tick first;
        Duration start;
        Duration step;
    };

    const Run& runOf(Tick tick) const;

    PlanPtr origin_;
    Tick end_ = 0;
    std::vector<Run> runs_;
    std::map<Tick, std::vector<Input>> inputs_;
};

} // namespace gridwright
