// Ties the scheduler's tasks to what they do: callbacks, sleeping coroutines and tweens.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// Takes ownership of the job's callback, even when there is no room for the task.
Result<TaskHandle> addTask(WorldState& state, TaskJob job, TaskOptions options);

/// Adds task number `position` of the plan, unless one of its name is waiting or paused.
Result<TaskHandle> addAuthoredTask(WorldState& state, std::size_t position);

/// Also finds a task in the garbage.
std::optional<TaskInfo> findTask(const WorldState& state, const TaskReference& task);

/// The task, if it is waiting or paused.
std::optional<TaskInfo> findLiveTask(const WorldState& state, const TaskReference& task);

/// Returns whether anything changed.
Result<bool> controlTask(WorldState& state, const ControlTask& control);

Status controlClock(WorldState& state, const ControlClock& control);

/// Ends a coroutine, with the task that would wake it.
bool stopCoroutine(WorldState& state, script::FiberId fiber);

void sweepTasks(TickContext& context);

Status checkRoomForClocks(const WorldState& state, const Plan& plan);

/// Makes `plan` the run's, and applies what differs from the last one to the clocks, the tasks and the game's
/// functions.
Status reviseSchedule(WorldState& state, PlanPtr plan);

} // namespace gridwright
