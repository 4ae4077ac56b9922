// The timer service that delayed events need, and its two forms: on a scheduler, and on a clock of its own.
#pragma once

#include <gridwright/time/scheduler.h>

#include <map>

namespace gridwright {

class ChartTimers {
public:
    virtual ~ChartTimers() = default;

    /// When the delay is over, the owner passes `token` to ChartRuntime::fire. Nothing, if there is no room.
    virtual std::optional<TaskHandle> start(Duration delay, std::uint32_t token) = 0;
    virtual void cancel(TaskHandle timer) = 0;
    virtual Duration remaining(TaskHandle timer) const = 0;
};

/// Makes each timer a task whose payload is `firstPayload` plus the token. It holds no state, so make one for each
/// call.
class ScheduledTimers final : public ChartTimers {
public:
    explicit ScheduledTimers(Scheduler& scheduler, ClockIndex clock = worldClock, std::uint32_t firstPayload = 0)
        : scheduler_(scheduler), clock_(clock), firstPayload_(firstPayload) {}

    std::optional<TaskHandle> start(Duration delay, std::uint32_t token) override;
    void cancel(TaskHandle timer) override { scheduler_.cancel(timer); }
    Duration remaining(TaskHandle timer) const override;

private:
    Scheduler& scheduler_;
    ClockIndex clock_;
    std::uint32_t firstPayload_;
};

/// A clock without ticks, which jumps from one timer to the next.
class VirtualClock final : public ChartTimers {
public:
    std::optional<TaskHandle> start(Duration delay, std::uint32_t token) override;
    void cancel(TaskHandle timer) override;
    Duration remaining(TaskHandle timer) const override;

    Duration now() const { return now_; }
    /// Moves to the first timer that is due by `limit`, and gives its token.
    std::optional<std::uint32_t> fireNext(Duration limit);
    /// Moves to a time before which no timer is due.
    void moveTo(Duration time) { now_ = time; }
    void hash(Hasher& hasher) const;

private:
    Duration now_{};
    std::uint64_t started_ = 0;
    std::map<std::pair<Duration, std::uint64_t>, std::uint32_t> queue_;
    std::map<std::uint64_t, Duration> dueBySerial_;
};

} // namespace gridwright
