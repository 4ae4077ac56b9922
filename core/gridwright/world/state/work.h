// The scripts, charts and messages that wait to run in a tick, as plain data.
#pragma once

#include <gridwright/chart/runtime/chart_instance.h>
#include <gridwright/events/message_bus.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/host.h>

#include <variant>

namespace gridwright {

struct Listener {
    script::Root callback;
    ClockIndex clock = worldClock;
    AgentId agent;
};

using Bus = MessageBus<Listener, script::Root>;

/// On whose behalf a fiber runs. Tasks and coroutines that the fiber starts use this clock. If the fiber exceeds a
/// limit, this task or subscription is cancelled.
struct Caller {
    ClockIndex clock = worldClock;
    TaskHandle task;
    SubscriptionId subscription = 0;
    AgentId agent;
    // Set in a coroutine that calls an action for a chart, and tells that chart when it has ended.
    Id<Chart> chart;
    std::uint32_t action = 0; ///< A position in `HostState::functions`.
    ActionId standsInFor;     ///< The game's action that this coroutine finishes.
};

struct Sleeper {
    Caller caller;
    TaskHandle alarm;
    script::Value result; ///< What its wait gives: a boolean, or undefined.
};

/// A call stack on top of the VM's. A script that calls `post` or `start` waits here while the listeners or the
/// coroutine run. Nothing waits on the C++ stack, so a run can stop at a breakpoint in a listener and be copied there.
namespace work {

struct Resume {
    script::FiberId fiber;
    Caller caller;
    script::Value result; ///< While it is on the work stack: a number, or undefined.
    bool paused = false;  ///< The debugger paused it. No limit may stop it here, or pausing would change a result.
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
struct SyncAgent {
    AgentId agent;
};

/// Sends an engine event to an agent's handlers later, because a brain that was put off has not added them yet.
struct Notify {
    AgentId agent;
    std::string event;
    script::Root data;
};

/// Posts an engine event to the bus's listeners, and to no chart.
struct Announce {
    Bus::Message message;
};

/// Tells a chart that an action which it called has ended.
struct Reply {
    ChartRef chart;
    std::string event;
    script::Root data;
};

/// Gives an action the result of its stand-in.
struct Finish {
    ActionId action;
    script::Root result;
};

/// Work that waits until the stack is empty, so that no chart runs inside a script, and no listener inside a microstep.
struct Deferred {
    using Job = std::variant<RunChart, Bus::Message, Resume, SyncAgent, Notify, Announce, Reply, Finish>;

    Job job;
    /// The instructions run by the chain of work that led to this job. So an endless chain reaches the limit, and many
    /// short chains do not. It is set once the fiber that deferred the job has stopped, because only then has the VM
    /// counted that fiber's instructions.
    std::optional<std::int64_t> instructions;
};

} // namespace work

} // namespace gridwright
