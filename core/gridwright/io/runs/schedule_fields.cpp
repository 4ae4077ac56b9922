// A run's clocks, tasks, sleeping coroutines and messages.
#include <gridwright/io/runs/persistence.h>

namespace gridwright {

constexpr auto savedNames(Of<TaskBuffer>) {
    return namesInOrder("front", "back", "garbage");
}
constexpr auto savedNames(Of<TaskState>) {
    return namesInOrder("waiting", "paused", "finished", "cancelled");
}
constexpr auto savedNames(Of<JobKind>) {
    return namesInOrder("free", "callback", "wait", "next_tick", "tween", "chart_timer", "action");
}

void describe(Archive& archive, TaskJob& job) {
    archive("kind", job.kind);
    archive("callback", job.callback);
    archive("fiber", job.fiber);
    archive("name", job.name);
    describe(archive, job.owner);
    if (job.kind == JobKind::Action) archive("action", job.token);
    if (job.kind == JobKind::ChartTimer) job.token = UINT32_MAX; // A chart that still waits for it gives it a new one.
}

void describe(Archive& archive, Tween& tween) {
    archive("from", tween.from);
    archive("to", tween.to);
    archive("length", tween.length, Duration{}, maxDuration);
    archive("easing", tween.easing);
    archive("elapsed", tween.elapsed, Duration{}, 2 * maxDuration);
}

void describe(Archive& archive, Sleeper& sleeper) {
    Caller& caller = sleeper.caller;
    describeClock(archive, caller.clock);
    archive("task", caller.task);
    archive("subscription", caller.subscription);
    archive("agent", caller.agent);
    archive("for_chart", caller.chart);
    if (caller.chart) archive.index("function", caller.action, archive.state->host.functions.size());
    archive("stands_in_for", caller.standsInFor);
    archive("alarm", sleeper.alarm);
    const auto result =
        archive.pass("result", sleeper.result.isBoolean() ? std::optional(sleeper.result.asBoolean()) : std::nullopt);
    sleeper.result = result ? script::Value::boolean(*result) : script::Value();
}

void describe(Archive& archive, Listener& listener) {
    archive("callback", listener.callback);
    describeClock(archive, listener.clock);
    archive("agent", listener.agent);
}

void describe(Archive& archive, Bus::Message& message) {
    archive("name", message.name);
    archive("data", message.payload);
}

void Persistence::describeClocks(Archive& archive, WorldState& state) {
    auto& clocks = state.scheduler.clocks_.clocks_;
    archive.list("clocks", clocks, maxClocks, [&](std::size_t i) {
        auto& clock = clocks[i];
        archive("scale", clock.settings.scale, 0, maxClockScale);
        archive("paused", clock.settings.paused);
        archive("interval", clock.settings.interval, Duration{}, maxDuration);
        archive("now", clock.now, Duration{}, (i == unscaledClock ? 1 : 10) * maxDuration);
        archive("step", clock.step, Duration{}, clock.now);
        archive("pending", clock.pending, Duration{}, maxDuration);
        archive("carry", clock.carry, 0, 1'000'000);
    });
    archive("clock_ids", state.clockIndices);
    archive.require(clocks.size() > worldClock, "a clock is missing");
    for (const auto& [id, index] : state.clockIndices)
        archive.require(index < clocks.size(), "a clock is missing");
    for (const ClockDefinition& clock : state.plan->schedule.clocks)
        archive.require(state.clockIndices.contains(clock.id), "a clock is missing");
}

void Persistence::describeTasks(Archive& archive, WorldState& state) {
    Scheduler& scheduler = state.scheduler;
    archive("jobs", state.jobs);
    archive("free_jobs", state.freeJobs);
    checkFreeList(archive, state.freeJobs, state.jobs.size(),
                  [&](std::size_t job) { return state.jobs[job].kind == JobKind::Free; });
    archive("tweens", state.tweens);
    archive("named_tasks", state.namedTasks);
    archive("sleepers", state.sleepers);

    archive("tasks_made", scheduler.created_, 0, std::uint64_t{1} << 47);
    std::vector<bool> jobHasTask(state.jobs.size());
    archive.list("tasks", scheduler.tasks_, Scheduler::maxTasks, [&](std::size_t slot) {
        auto& task = scheduler.tasks_[slot];
        std::uint64_t serial = task.serial;
        archive("serial", serial, 0, scheduler.created_);
        task.serial = serial;
        if (serial == 0) return;
        ClockIndex clock = task.clock;
        describeClock(archive, clock);
        task.clock = clock;
        task.buffer = archive.pass("buffer", task.buffer);
        task.state = archive.pass("state", task.state);
        task.loop = archive.pass("loop", task.loop);
        task.postponed = archive.pass("postponed", task.postponed);
        archive("delay", task.delay, Duration{}, maxDuration);
        const Duration from = task.state == TaskState::Waiting ? scheduler.clocks_.now(clock) : Duration{};
        archive("due", task.due, Duration{}, from + maxDuration);
        archive.index("job", task.payload, state.jobs.size());
        const JobKind kind = state.jobs[task.payload].kind;
        archive.require(kind != JobKind::Free && !jobHasTask[task.payload] &&
                            (kind == JobKind::Tween) == state.tweens.contains(task.payload),
                        "its job does not match");
        jobHasTask[task.payload] = true;
        archive.require((task.buffer == TaskBuffer::Garbage) == (task.state >= TaskState::Finished),
                        "its buffer does not match its state");
    });
    archive("free_tasks", scheduler.free_);
    checkFreeList(archive, scheduler.free_, scheduler.tasks_.size(),
                  [&](std::size_t slot) { return scheduler.tasks_[slot].serial == 0; });
    archive("garbage", scheduler.garbage_); // Its order decides which slots later tasks get.
    if (!archive.reading()) return;

    for (const std::uint32_t slot : scheduler.garbage_)
        archive.require(slot < scheduler.tasks_.size(), "the garbage holds no such task");
    scheduler.wheels_.resize(scheduler.clocks_.clocks_.size());
    for (std::uint32_t slot = 0; slot < scheduler.tasks_.size(); ++slot) {
        const auto& task = scheduler.tasks_[slot];
        if (task.serial == 0) continue;
        ++scheduler.sizes_[static_cast<std::size_t>(task.buffer)];
        if (task.buffer == TaskBuffer::Front) scheduler.front_.push_back(slot);
        if (task.buffer == TaskBuffer::Back && task.state == TaskState::Waiting)
            scheduler.wheels_[task.clock].insert({task.due, slot, task.stamp});
    }
}

void Persistence::describeBus(Archive& archive, Bus& bus) {
    archive("listeners", bus.subscriptions_);
    archive("last_listener", bus.newest_, 0, std::uint64_t{1} << 60);
    archive("queued", bus.queue_);
    archive("cached", bus.cache_);
    archive.require(std::max({bus.subscriptions_.size(), bus.queue_.size(), bus.cache_.size()}) <= Bus::maxHeld,
                    "there are too many messages or listeners");
    if (!archive.reading()) return;
    for (const auto& [key, listener] : bus.subscriptions_)
        archive.require(key.second <= bus.newest_ && bus.names_.emplace(key.second, key.first).second,
                        "a listener's id is not its own");
}

} // namespace gridwright
