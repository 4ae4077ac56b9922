// All that a simulation holds. It is plain data, so a copy of it is a snapshot.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/chart/runtime/chart_runtime.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/game_result.h>
#include <gridwright/world/state/history.h>
#include <gridwright/world/state/host_state.h>
#include <gridwright/world/state/perceptions.h>
#include <gridwright/world/state/run_ground.h>
#include <gridwright/world/state/tick_budget.h>
#include <gridwright/world/state/triggers.h>
#include <gridwright/world/state/watch.h>
#include <gridwright/world/state/work.h>
#include <gridwright/world/state/world_cache.h>

#include <deque>
#include <map>
#include <unordered_map>

namespace gridwright {

enum class JobKind : std::uint8_t {
    Free,
    Callback, ///< From the scenario, or from after, every or addTask.
    Wait,     ///< Resumes a coroutine.
    NextTick, ///< Also resumes a coroutine.
    Tween,
    ChartTimer, ///< A delayed event.
    Action,     ///< Holds a coroutine until the game finishes an action.
};

/// What a task does. A task's payload is the index of its job.
struct TaskJob {
    JobKind kind = JobKind::Free;
    script::Root callback;
    script::FiberId fiber = 0;
    std::string name;        ///< Empty unless it was given one.
    ChartRef owner;          ///< The task ends with this agent. For a timer, also the chart that set it.
    std::uint32_t token = 0; ///< For ChartRuntime::fire, or an action's id.
};

struct Tween {
    double from = 0;
    double to = 0;
    Duration length{};
    std::string easing;
    Duration elapsed{};
};

struct RunningChart {
    std::shared_ptr<const PlannedChart> planned;
    ChartRuntime runtime;
    ChartInstance own; ///< None if the chart is the brain of agents.
};

/// How far the tick has come. It is kept here so that a breakpoint can stop a run, and a copy go on, at any point.
struct TickProgress {
    bool ended = false;
    std::size_t phase = 0; ///< A position in `Plan::phases`.
    std::size_t stepsInPhase = 0;
    TickSample sample;
    SystemTimes times;
};

/// How far the run's start has come. It takes more than tick 0 if it does not fit in the budget.
struct StartProgress {
    bool done = false;
    std::size_t scriptsRun = 0;
    std::deque<work::Deferred> waiting; ///< Charts and brains, which start once the scripts have run.
};

using Variables = std::vector<std::pair<std::string, script::Value>>;

struct WorldState {
    PlanPtr plan;
    Tick tick = 0;
    Duration step{};
    TickProgress progress;
    StartProgress start;
    std::deque<Input> inputs; ///< Not yet applied.
    Random random;

    Scheduler scheduler;
    std::map<Id<ClockDefinition>, ClockIndex> clockIndices; ///< A removed clock keeps running, with no name.
    std::vector<TaskJob> jobs;
    std::vector<std::uint32_t> freeJobs;
    std::map<std::string, TaskHandle, std::less<>> namedTasks;
    std::map<std::uint32_t, Tween> tweens; ///< By job.

    Bus bus;

    script::Vm vm;
    std::unordered_map<script::FiberId, Sleeper> sleepers; ///< Never iterated, since its order is not fixed.
    std::vector<work::Item> work;
    bool atBreakpoint = false; ///< The last work item resumes the paused fiber.
    TickBudget budget;
    std::int64_t cascadeStart = 0; ///< The VM's count of instructions when the cascade began.
    /// The lines of source that found the scheduler or the queue full, and in which tick.
    std::map<std::pair<std::string, int>, Tick> overflows;

    std::map<Id<Chart>, RunningChart> charts;
    std::deque<work::Deferred> deferred;
    std::uint64_t microsteps = 0;
    std::optional<ChartPause> chartPause;

    HostState host;

    Agents agents;
    Perceptions perceptions;
    Triggers triggers;
    RunGround ground;
    std::optional<GameResult> result;
    WorldCache cache;

    History history; ///< Not hashed, since nothing in the run can read it.

    Duration time() const { return scheduler.clocks().now(unscaledClock); }
    const World& world() const { return plan->world->world; }
    Shape shape() const { return plan->ground ? plan->ground->map.shape : Shape{}; }

    /// Whether the game ended in an earlier tick, after which only time and edits go on.
    bool isOver() const { return result && tick > result->tick; }

    void defer(work::Deferred::Job job) { deferred.push_back({std::move(job)}); }

    /// Gives the world clock for an id that the run has never had.
    ClockIndex clockOf(Id<ClockDefinition> clock) const;
    Result<ClockIndex> findClock(std::string_view name) const;

    /// The task's name, or else its kind and number, as in "tween 12".
    std::string taskLabel(const TaskInfo& task) const;

    /// The globals of an agent's or a chart's own scope. Empty for the shared scope.
    Variables globalsOf(script::Scope scope) const;

    void hash(Hasher& hasher) const;

    /// An estimate, without the plan and the history.
    std::size_t memoryBytes() const;
};

/// Whoever is the first to look agents up by their places after a teleport pays for indexing them anew.
inline void chargeForTeleports(WorldState& state) {
    if (std::exchange(state.agents.teleported, false)) state.vm.charge(std::int64_t{2} * state.agents.bodies.made());
}

inline const UniformGrid& gridOf(WorldState& state) {
    chargeForTeleports(state);
    return state.cache.grid(state.agents);
}

} // namespace gridwright
