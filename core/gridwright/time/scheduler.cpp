#include <gridwright/time/scheduler.h>

#include <gridwright/base/compiler.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridwright {

/// The due tasks are scattered in memory, so the loops prefetch this many tasks ahead.
constexpr std::size_t readAhead = 32;

Duration Scheduler::now(ClockIndex clock) const {
    if (firing_.handle.serial == 0 || firing_.clock != clock) return clocks_.now(clock);
    // Never earlier than the start of this tick. Otherwise a chain of delays shorter than a tick would fall ever
    // further behind, and a long delay at its end would fire early.
    return std::max(firing_.due, clocks_.now(clock) - clocks_.step(clock));
}

TaskHandle Scheduler::add(const TaskOptions& options) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(tasks_.size()));
        reserveOneMore(tasks_);
        tasks_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    tasks_[slot] = Task{.due = options.paused ? options.delay : now(options.clock) + options.delay,
                        .delay = options.delay,
                        .serial = ++created_,
                        .clock = options.clock,
                        .buffer = TaskBuffer::Front,
                        .state = options.paused ? TaskState::Paused : TaskState::Waiting,
                        .loop = options.loop,
                        .payload = options.payload,
                        .stamp = tasks_[slot].stamp};
    ++sizes_[static_cast<std::size_t>(TaskBuffer::Front)];
    front_.push_back(slot);
    return {slot, created_};
}

Scheduler::Task* Scheduler::live(TaskHandle task) {
    return find(task) ? &tasks_[task.slot] : nullptr;
}

void Scheduler::moveTo(std::uint32_t slot, TaskBuffer buffer) {
    Task& task = tasks_[slot];
    if (task.buffer == buffer) return;
    --sizes_[static_cast<std::size_t>(task.buffer)];
    ++sizes_[static_cast<std::size_t>(buffer)];
    task.buffer = buffer;
    if (buffer == TaskBuffer::Front) front_.push_back(slot);
    if (buffer == TaskBuffer::Garbage) garbage_.push_back(slot);
}

void Scheduler::stopWaiting(Task& task, TaskState state) {
    if (task.state == TaskState::Waiting) task.due = std::max(task.due - now(task.clock), Duration{});
    task.state = state;
    task.postponed = false;
    ++task.stamp;
}

bool Scheduler::pause(TaskHandle task) {
    Task* found = live(task);
    if (!found || found->state != TaskState::Waiting) return false;
    stopWaiting(*found, TaskState::Paused);
    return true;
}

bool Scheduler::resume(TaskHandle task) {
    Task* found = live(task);
    if (!found || found->state != TaskState::Paused) return false;
    found->due += now(found->clock);
    found->state = TaskState::Waiting;
    moveTo(task.slot, TaskBuffer::Front);
    return true;
}

bool Scheduler::reset(TaskHandle task) {
    Task* found = live(task);
    if (!found) return false;
    const bool paused = found->state == TaskState::Paused;
    stopWaiting(*found, TaskState::Paused);
    found->due = found->delay;
    return paused || resume(task);
}

bool Scheduler::cancel(TaskHandle task) {
    Task* found = live(task);
    if (!found || found->buffer == TaskBuffer::Garbage) return false;
    stopWaiting(*found, TaskState::Cancelled);
    moveTo(task.slot, TaskBuffer::Garbage);
    return true;
}

void Scheduler::merge() {
    wheels_.resize(static_cast<std::size_t>(clocks_.count()));
    for (const std::uint32_t slot : std::exchange(front_, {})) {
        const Task& task = tasks_[slot];
        if (task.buffer != TaskBuffer::Front) continue;
        moveTo(slot, TaskBuffer::Back);
        if (task.state == TaskState::Waiting) wheels_[task.clock].insert({task.due, slot, task.stamp});
    }
    dropStaleEntries();
}

/// Runs only when most entries are stale, so its cost is spread over the changes that made them so.
void Scheduler::dropStaleEntries() {
    constexpr std::size_t slack = 1024;
    for (TimingWheel& wheel : wheels_) {
        if (wheel.size() < 2 * size(TaskBuffer::Back) + slack) continue;
        for (const TimingWheel::Entry& entry : wheel.takeAll())
            if (tasks_[entry.slot].stamp == entry.stamp) wheel.insert(entry);
    }
}

inline Scheduler::Due Scheduler::dueOf(std::uint32_t slot) const {
    const Task& task = tasks_[slot];
    const auto late = static_cast<double>((clocks_.now(task.clock) - task.due).count());
    return {late / static_cast<double>(clocks_.step(task.clock).count()), task.serial, slot, task.stamp};
}

void Scheduler::collectDue() {
    auto& entries = scratch_.entries;
    entries.clear();
    repeats_ = 0;
    for (std::size_t index = 0; index < wheels_.size(); ++index) {
        const auto clock = static_cast<ClockIndex>(index);
        if (clocks_.step(clock) > Duration{}) wheels_[clock].takeDue(clocks_.now(clock), entries);
    }

    scratch_.unsorted.resize(entries.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i + readAhead < entries.size()) GRIDWRIGHT_PREFETCH(&tasks_[entries[i + readAhead].slot].stamp);
        Task& task = tasks_[entries[i].slot];
        if (task.stamp != entries[i].stamp) continue;
        if (task.everyTick() && !task.postponed) task.due = clocks_.now(task.clock);
        scratch_.unsorted[count++] = dueOf(entries[i].slot);
    }
    scratch_.unsorted.resize(count);
    sortDue();
}

/// Lateness is spread over [0, 1], so a counting sort does nearly all the work.
void Scheduler::sortDue() {
    const auto& unsorted = scratch_.unsorted;
    due_.resize(unsorted.size());
    if (unsorted.empty()) return;

    const auto lastBin = static_cast<std::uint32_t>(2 * unsorted.size());
    const auto binOf = [lastBin](const Due& due) {
        return static_cast<std::uint32_t>(std::min(due.lateness, 1.0) * lastBin);
    };
    auto& ends = scratch_.binEnds;
    ends.assign(lastBin + 1, 0);
    std::uint32_t fullest = 0;
    for (const Due& due : unsorted)
        fullest = std::max(fullest, ++ends[binOf(due)]);
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const Due& due : unsorted)
        due_[--ends[binOf(due)]] = due;

    constexpr std::uint32_t maxInsertionSorted = 16;
    if (fullest > maxInsertionSorted) {
        std::ranges::sort(due_, [](const Due& a, const Due& b) { return a.firesAfter(b); });
        return;
    }
    for (std::size_t i = 1; i < due_.size(); ++i)
        for (std::size_t j = i; j > 0 && due_[j].firesAfter(due_[j - 1]); --j)
            std::swap(due_[j], due_[j - 1]);
}

const Firing* Scheduler::fireNext() {
    while (!due_.empty() || !dueAgain_.empty()) {
        if (due_.size() > readAhead) GRIDWRIGHT_PREFETCH(&tasks_[due_[due_.size() - readAhead].slot]);
        const bool again = !dueAgain_.empty() && (due_.empty() || due_.back().firesAfter(dueAgain_.front()));
        if (again) std::ranges::pop_heap(dueAgain_, &Due::firesAfter);
        auto& queue = again ? dueAgain_ : due_;
        const Due next = queue.back();
        queue.pop_back();
        Task& task = tasks_[next.slot];
        if (task.stamp != next.stamp) continue;

        firing_ = {{next.slot, next.serial}, task.payload, task.clock, task.due};
        if (!task.loop) {
            stopWaiting(task, TaskState::Finished);
            moveTo(next.slot, TaskBuffer::Garbage);
            return &firing_;
        }
        task.postponed = false;
        task.due += task.delay;
        if (task.due > clocks_.now(task.clock) || task.everyTick())
            wheels_[task.clock].insert({task.due, next.slot, next.stamp});
        else
            fireAgain(next.slot);
        return &firing_;
    }
    firing_ = {};
    return nullptr;
}

void Scheduler::fireAgain(std::uint32_t slot) {
    Task& task = tasks_[slot];
    const std::int64_t stillDue = (clocks_.now(task.clock) - task.due) / task.delay + 1;
    if (++repeats_ > maxRepeatsPerTick) {
        firing_.skips = true;
        task.due += task.delay * stillDue;
        return wheels_[task.clock].insert({task.due, slot, task.stamp});
    }
    firing_.skips = stillDue >= maxFiringsPerTick;
    if (firing_.skips) task.due += task.delay * (stillDue - (maxFiringsPerTick - 1));
    dueAgain_.push_back(dueOf(slot));
    std::ranges::push_heap(dueAgain_, &Due::firesAfter);
}

void Scheduler::putOffDue() {
    for (std::vector<Due>* queue : {&due_, &dueAgain_}) {
        for (const Due& due : *queue) {
            Task& task = tasks_[due.slot];
            if (task.stamp != due.stamp) continue;
            task.postponed = true;
            wheels_[task.clock].insert({task.due, due.slot, due.stamp});
        }
        queue->clear();
    }
    firing_ = {};
}

bool Scheduler::discard(std::uint32_t slot) {
    Task& task = tasks_[slot];
    if (task.serial == 0 || task.buffer != TaskBuffer::Garbage) return false;
    task.serial = 0;
    --sizes_[static_cast<std::size_t>(TaskBuffer::Garbage)];
    free_.push_back(slot);
    return true;
}

std::optional<TaskInfo> Scheduler::atSlot(std::uint32_t slot) const {
    if (slot >= tasks_.size() || tasks_[slot].serial == 0) return std::nullopt;
    const Task& task = tasks_[slot];
    const Duration remaining =
        task.state == TaskState::Waiting ? std::max(task.due - clocks_.now(task.clock), Duration{}) : task.due;
    return TaskInfo{{slot, task.serial}, task.buffer, task.state, task.clock,
                    task.loop,           task.delay,  remaining,  task.payload};
}

std::optional<TaskInfo> Scheduler::find(TaskHandle task) const {
    const auto found = atSlot(task.slot);
    return found && found->handle == task ? found : std::nullopt;
}

std::vector<TaskInfo> Scheduler::list(TaskBuffer buffer) const {
    std::vector<TaskInfo> found;
    found.reserve(size(buffer));
    for (std::uint32_t slot = 0; found.size() < size(buffer); ++slot)
        if (tasks_[slot].serial != 0 && tasks_[slot].buffer == buffer) found.push_back(*atSlot(slot));
    return found;
}

void Scheduler::hash(Hasher& hasher) const {
    clocks_.hash(hasher);
    hasher.add(created_);
    for (const Task& task : tasks_) {
        hasher.add(std::uint64_t{task.serial});
        if (task.serial == 0) continue;
        hasher.add(task.due.count(), task.delay.count(), task.clock, task.buffer, task.state, task.loop, task.payload);
        if (task.postponed) hasher.add(task.postponed);
    }
}

std::size_t Scheduler::memoryBytes() const {
    std::size_t bytes = tasks_.capacity() * sizeof(Task) + (due_.capacity() + dueAgain_.capacity()) * sizeof(Due) +
                        (free_.capacity() + front_.capacity() + garbage_.capacity()) * sizeof(std::uint32_t);
    for (const TimingWheel& wheel : wheels_)
        bytes += wheel.memoryBytes();
    return bytes;
}

} // namespace gridwright
