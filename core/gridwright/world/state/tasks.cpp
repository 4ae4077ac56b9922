#include <gridwright/world/state/tasks.h>

namespace gridwright {
namespace {

/// A setting that the edit did not change keeps its running value, which a script may have set.
ClockSettings revised(ClockSettings running, const ClockSettings& before, const ClockSettings& after) {
    if (after.scale != before.scale) running.scale = after.scale;
    if (after.paused != before.paused) running.paused = after.paused;
    running.interval = after.interval;
    return running;
}

void reviseClocks(WorldState& state, const Schedule& before, const Schedule& after) {
    Clocks& clocks = state.scheduler.clocks();
    for (const ClockDefinition& clock : after.clocks) {
        // A removed clock that comes back, as after an undo, gets its old index.
        const auto [place, isNew] = state.clockIndices.try_emplace(clock.id);
        if (isNew) place->second = clocks.add();
        const ClockDefinition* old = findById(before.clocks, clock.id);
        const ClockSettings& running = clocks.settings(place->second);
        clocks.configure(place->second, old ? revised(running, old->settings, clock.settings) : clock.settings);
    }
}

void declareHostFunctions(WorldState& state) {
    std::vector<std::string>& known = state.host.functions;
    for (const HostFunction& function : state.plan->schedule.functions) {
        if (std::ranges::find(known, function.name) != known.end()) continue;
        state.vm.declareFunction(function.name, HostState::firstFunction + static_cast<int>(known.size()));
        known.push_back(function.name);
    }
}

} // namespace

Result<TaskHandle> addTask(WorldState& state, TaskJob job, TaskOptions options) {
    if (state.scheduler.size() == Scheduler::maxTasks) {
        if (job.callback) state.vm.release(job.callback);
        return Error{concat("there are already ", Scheduler::maxTasks, " tasks")};
    }
    if (state.freeJobs.empty()) {
        state.freeJobs.push_back(static_cast<std::uint32_t>(state.jobs.size()));
        reserveOneMore(state.jobs);
        state.jobs.emplace_back();
    }
    options.payload = state.freeJobs.back();
    state.freeJobs.pop_back();
    const TaskHandle task = state.scheduler.add(options);
    if (!job.name.empty()) state.namedTasks[job.name] = task;
    // A chart cancels its own timers. An agent's other tasks are listed, to end with its brain.
    if (const auto owner = job.kind == JobKind::ChartTimer ? std::nullopt : state.agents.find(job.owner.agent)) {
        std::vector<TaskHandle>& tasks = state.agents.extras[*owner].tasks;
        if (tasks.size() >= 4 && std::has_single_bit(tasks.size()))
            std::erase_if(tasks, [&](TaskHandle old) { return !state.scheduler.find(old); });
        tasks.push_back(task);
    }
    state.jobs[options.payload] = std::move(job);
    return task;
}

Result<TaskHandle> addAuthoredTask(WorldState& state, std::size_t position) {
    const TaskDefinition& task = state.plan->schedule.tasks[position];
    if (const auto live = findLiveTask(state, task.name)) return live->handle;
    const PlannedCode& code = state.plan->tasks[position];
    if (!code.program) return Error{code.error.describe()};
    const script::Root callback = state.vm.retain(state.vm.function(state.vm.load(code.program)));
    return addTask(state, {JobKind::Callback, callback, 0, task.name},
                   {task.delay, state.clockIndices.at(task.clock), task.loop, task.paused});
}

std::optional<TaskInfo> findTask(const WorldState& state, const TaskReference& task) {
    if (const auto* handle = std::get_if<TaskHandle>(&task)) return state.scheduler.find(*handle);
    const auto named = state.namedTasks.find(std::get<std::string>(task));
    return named == state.namedTasks.end() ? std::nullopt : state.scheduler.find(named->second);
}

std::optional<TaskInfo> findLiveTask(const WorldState& state, const TaskReference& task) {
    const auto found = findTask(state, task);
    return found && found->buffer != TaskBuffer::Garbage ? found : std::nullopt;
}

Result<bool> controlTask(WorldState& state, const ControlTask& control) {
    const auto task = findTask(state, control.task);
    if (!task) {
        const auto* name = std::get_if<std::string>(&control.task);
        if (!name || (control.action != TaskAction::Add && control.action != TaskAction::Reset)) return false;
        const auto authored = state.plan->taskByName.find(*name);
        if (authored == state.plan->taskByName.end()) return false;
        const auto added = addAuthoredTask(state, authored->second);
        return added ? Result<bool>(true) : added.error();
    }
    // A finished chart timer's token may belong to another event by now.
    if (task->buffer == TaskBuffer::Garbage && state.jobs[task->payload].kind == JobKind::ChartTimer) return false;
    switch (control.action) {
    case TaskAction::Pause: return state.scheduler.pause(task->handle);
    case TaskAction::Resume: return state.scheduler.resume(task->handle);
    case TaskAction::Cancel: return state.scheduler.cancel(task->handle);
    case TaskAction::Add:
        if (task->buffer != TaskBuffer::Garbage) return false;
        break;
    case TaskAction::Reset: break;
    }
    if (const auto tween = state.tweens.find(task->payload); tween != state.tweens.end()) tween->second.elapsed = {};
    return state.scheduler.reset(task->handle);
}

Status controlClock(WorldState& state, const ControlClock& control) {
    const auto clock = state.findClock(control.name);
    if (!clock) return clock.error();
    if (*clock == unscaledClock) return Error{"unscaled time cannot be scaled or paused"};
    ClockSettings settings = state.scheduler.clocks().settings(*clock);
    settings.scale = control.scale.value_or(settings.scale);
    settings.paused = control.paused.value_or(settings.paused);
    Status status = checkClockSettings(settings);
    if (status) state.scheduler.clocks().configure(*clock, settings);
    return status;
}

bool stopCoroutine(WorldState& state, script::FiberId fiber) {
    if (const auto sleeper = state.sleepers.extract(fiber)) state.scheduler.cancel(sleeper.mapped().alarm);
    return state.vm.stop(fiber);
}

void sweepTasks(TickContext& context) {
    WorldState& state = context.state();
    state.scheduler.sweep([&](std::uint32_t index) {
        const TaskJob job = std::exchange(state.jobs[index], {});
        state.freeJobs.push_back(index);
        if (job.callback) state.vm.release(job.callback);
        if (job.kind == JobKind::Tween) state.tweens.erase(index);
        if (job.kind == JobKind::Action && state.host.actions.contains({job.token})) {
            const HostCall call = std::move(state.host.actions.extract({job.token}).mapped().call);
            context.tellHost([&] {
                return RunEvent{RunEvent::Kind::ActionCancelled, call.agent, call.function, {}, {}, job.token};
            });
        }
        // Nothing is left to wake a coroutine whose task was cancelled.
        if (job.fiber != 0 && state.sleepers.erase(job.fiber) > 0) state.vm.stop(job.fiber);
        if (!job.name.empty() && !findTask(state, job.name)) state.namedTasks.erase(job.name);
    });
}

Status checkRoomForClocks(const WorldState& state, const Plan& plan) {
    const auto isNew = [&state](const ClockDefinition& clock) { return !state.clockIndices.contains(clock.id); };
    if (state.scheduler.clocks().count() + std::ranges::count_if(plan.schedule.clocks, isNew) > maxClocks)
        return Error{concat("one run can have at most ", maxClocks, " clocks: reset it to apply the edit")};
    return {};
}

Status reviseSchedule(WorldState& state, PlanPtr plan) {
    const PlanPtr old = std::exchange(state.plan, std::move(plan));
    const Schedule& before = old->schedule;
    const Schedule& after = state.plan->schedule;
    reviseClocks(state, before, after);
    declareHostFunctions(state);
    for (const auto& [name, value] : state.plan->parameters)
        state.vm.setGlobal(name, script::Value::number(value), {}, true);

    // A task keeps its timer if nothing but its pause was edited. Otherwise it starts again.
    const auto positions = positionsById(after.tasks);
    std::vector<bool> kept(after.tasks.size());
    for (TaskDefinition task : before.tasks) {
        TaskAction action = TaskAction::Cancel;
        if (const auto found = positions.find(task.id); found != positions.end()) {
            const TaskDefinition& edited = after.tasks[found->second];
            const bool wasPaused = std::exchange(task.paused, edited.paused);
            kept[found->second] = task == edited;
            if (kept[found->second] && wasPaused == edited.paused) continue;
            if (kept[found->second]) action = edited.paused ? TaskAction::Pause : TaskAction::Resume;
        }
        (void)controlTask(state, {action, task.name}); // Only adding can fail.
    }
    Status status;
    for (std::size_t position = 0; position < after.tasks.size(); ++position) {
        if (kept[position] || !state.plan->tasks[position].program) continue;
        if (const auto added = addAuthoredTask(state, position); !added) status = added.error();
    }
    return status;
}

} // namespace gridwright
