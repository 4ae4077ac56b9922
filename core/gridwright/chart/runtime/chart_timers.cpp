#include <gridwright/chart/runtime/chart_timers.h>

namespace gridwright {

std::optional<TaskHandle> ScheduledTimers::start(Duration delay, std::uint32_t token) {
    if (scheduler_.size() >= Scheduler::maxTasks) return std::nullopt;
    return scheduler_.add({.delay = delay, .clock = clock_, .payload = firstPayload_ + token});
}

Duration ScheduledTimers::remaining(TaskHandle timer) const {
    const auto task = scheduler_.find(timer);
    return task ? task->remaining : Duration{};
}

std::optional<TaskHandle> VirtualClock::start(Duration delay, std::uint32_t token) {
    if (queue_.size() >= Scheduler::maxTasks) return std::nullopt;
    dueBySerial_[++started_] = now_ + delay;
    queue_[{now_ + delay, started_}] = token;
    return TaskHandle{.serial = started_};
}

void VirtualClock::cancel(TaskHandle timer) {
    if (const auto entry = dueBySerial_.extract(timer.serial)) queue_.erase({entry.mapped(), timer.serial});
}

Duration VirtualClock::remaining(TaskHandle timer) const {
    const auto found = dueBySerial_.find(timer.serial);
    return found == dueBySerial_.end() ? Duration{} : found->second - now_;
}

std::optional<std::uint32_t> VirtualClock::fireNext(Duration limit) {
    if (queue_.empty() || queue_.begin()->first.first > limit) return std::nullopt;
    const auto [key, token] = *queue_.begin();
    now_ = key.first;
    cancel({.serial = key.second});
    return token;
}

void VirtualClock::hash(Hasher& hasher) const {
    hasher.add(now_.count());
    for (const auto& [key, token] : queue_)
        hasher.add(key.first.count(), token);
}

} // namespace gridwright
