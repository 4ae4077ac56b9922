// All that a simulation holds. It is plain data, so a copy of it is a snapshot.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/events/message_bus.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/charts/chart_debugging.h>
#include <gridwright/world/state/history.h>
#include <gridwright/world/state/input.h>
#include <gridwright/world/state/tick_budget.h>
#include <gridwright/world/state/world_cache.h>

#include <deque>
#include <map>
#include <unordered_map>

namespace gridwright {

enum class JobKind : std::uint8_t {
    Free,
    Callback, ///< From the scenario, or from after, every or addTask.
    Wait,     ///< Resumes a coroutine.
    NextTick, ///< Likewise.
    Tween,
    ChartTimer, ///< A delayed event.
};

/// What a task does. A task's payload is the index of its job.
struct TaskJob {
    JobKind kind = JobKind::Free;
    script::Root callback;
    script::FiberId fiber = 0;
    std::string name;        ///< Empty unless it was given one.
    ChartRef owner;          ///< The agent whose end also ends the task, and the chart whose timer it is.
    std::uint32_t token = 0; ///< For ChartRuntime::fire.
};

struct Tween {
    double from = 0;
    double to = 0;
    Duration length{};
    std::string easing;
    Duration elapsed{};
};

struct Listener {
    script::Root callback;
    ClockIndex clock = worldClock;
    AgentId agent;
};

using Bus = MessageBus<Listener, script::Root>;

/// On whose behalf a fiber runs. What it starts takes its clock, and if it runs away its source is cancelled.
struct Context {
    ClockIndex clock = worldClock;
    TaskHandle task;
    SubscriptionId subscription = 0;
    AgentId agent;
};

struct Sleeper {
    Context context;
    TaskHandle alarm;
    script::Value result; ///< What its wait gives: a boolean, or undefined.
};

/// The call stack above the VM's. A script that posts or starts is parked here while the others run, instead of being
/// called back from C++, so that a run can stop at a breakpoint in a listener and be copied there.
namespace work {

struct Resume {
    script::FiberId fiber;
    Context context;
    script::Value result; ///< A number, or undefined.
    bool paused = false;  ///< By the debugger, which must change no result, so no limit may stop it here.
};

/// Serves the bus's innermost dispatch.
struct Dispatch {};

struct Deliver {
    std::string name;
    std::size_t left;
};

using Item = std::variant<Resume, Dispatch, Deliver>;

/// Runs a chart until it is idle.
struct RunChart {
    ChartRef chart;
    bool byTimer = false;
    ChartEffort effort;
};

/// Frees an agent that has died, or starts the brain that it should now have.
struct Settle {
    AgentId agent;
};

/// Gives one of the engine's events to an agent's handlers, which a brain that was put off has yet to add.
struct Notify {
    AgentId agent;
    std::string event;
    script::Value data; ///< A number, or undefined.
};

/// What waits until the stack is empty. A chart never runs inside a script, nor a listener inside a microstep.
struct Deferred {
    using Job = std::variant<RunChart, Bus::Message, Resume, Settle, Notify>;

    Job job;
    /// What the work that led to it had run. So an endless chain is a runaway, and many brains side by side are none.
    /// Nothing until the fiber that deferred it has stopped, since only then does the VM count what that ran.
    std::optional<std::int64_t> instructions;
};

} // namespace work

struct RunningChart {
    std::shared_ptr<const PlannedChart> planned;
    ChartRuntime runtime;
    ChartInstance own; ///< None if the chart is the brain of agents.
};

struct WorldState {
    PlanPtr plan;
    Tick tick = 0;
    Duration step{};
    std::deque<Input> inputs; ///< Not yet applied.
    Random random;

    Scheduler scheduler;
    std::map<Id<ClockDefinition>, ClockIndex> clockIndices; ///< A clock that was removed runs on, unnamed.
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

    Agents agents;
    WorldCache cache;

    History history; ///< Not hashed, since nothing in the run can read it.

    const World& world() const { return plan->world->world; }

    void defer(work::Deferred::Job job) { deferred.push_back({std::move(job)}); }

    /// The world clock, for one that the run has never had.
    ClockIndex clockOf(Id<ClockDefinition> clock) const;
    Result<ClockIndex> findClock(std::string_view name) const;
    std::string clockName(ClockIndex clock) const;

    /// Its name, or else its kind and number, as in "tween 12".
    std::string taskLabel(const TaskInfo& task) const;

    void hash(Hasher& hasher) const;

    /// An estimate, without the plan and the history.
    std::size_t memoryBytes() const;
};

} // namespace gridwright
