// How much scripts may do in one tick, and what becomes of the work that does not fit.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/world/state/history.h>

#include <cstddef>
#include <cstdint>

namespace gridwright {

class TickBudget {
public:
    static constexpr std::int64_t maxInstructions = 200'000'000;
    /// Work is put off for at most this many ticks in a row. After that it is dropped.
    static constexpr int maxTicksBehind = 60;
    /// The limit is this lower one if each of those ticks ends with more tasks and messages than it began with.
    static constexpr int maxTicksGrowing = 4;
    /// Work is also dropped once limits have stopped this many scripts or charts during those ticks.
    static constexpr int maxRunaways = 8;

    /// `instructions` is the VM's count, here and in `update`.
    void beginTick(std::int64_t instructions) {
        ticksBehind_ = putsOff() ? ticksBehind_ + 1 : 0;
        if (ticksBehind_ == 0) runaways_ = ticksGrowing_ = 0;
        start_ = instructions;
        overrun_ = Overrun::None;
    }

    /// Called between two pieces of work. Once the budget is spent, the choice holds for the rest of the tick.
    void update(std::int64_t instructions, bool outOfRoom) {
        if (overrun_ != Overrun::None || instructions - start_ <= maxInstructions) return;
        const bool hopeless =
            outOfRoom || ticksBehind_ >= maxTicksBehind || ticksGrowing_ >= maxTicksGrowing || runaways_ >= maxRunaways;
        overrun_ = hopeless ? Overrun::Dropped : Overrun::PutOff;
    }

    /// Called once in each tick that gets as far as its tasks and queued messages, with their number.
    void countWaiting(std::size_t waiting) {
        ticksGrowing_ = ticksBehind_ > 0 && waiting > waiting_ ? ticksGrowing_ + 1 : 0;
        waiting_ = waiting;
    }

    void countRunaway() { ++runaways_; }

    // Between ticks, these describe the last tick.
    Overrun overrun() const { return overrun_; }
    bool putsOff() const { return overrun_ == Overrun::PutOff; }
    bool drops() const { return overrun_ == Overrun::Dropped; }

    /// What decides whether the next tick puts work off again or drops it.
    void hash(Hasher& hasher) const { hasher.add(runaways_, waiting_, ticksBehind_, ticksGrowing_); }

private:
    friend struct Persistence;

    std::int64_t start_ = 0;
    std::int64_t runaways_ = 0;
    std::size_t waiting_ = 0;
    int ticksBehind_ = 0;
    int ticksGrowing_ = 0;
    Overrun overrun_ = Overrun::None;
};

} // namespace gridwright
