// The scripts, charts and messages that wait to run in a tick, as plain data.
#pragma once

#include <gridwright/chart/runtime/chart_instance.h>
#include <gridwright/events/message_bus.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/ids.h>

#include <variant>

namespace gridwright {

struct Listener {
    script::Root callback;
    ClockIndex clock = worldClock;
    AgentId agent;
};

using Bus = MessageBus<Listener, script::Root>;

/// On whose behalf a fiber runs. What the fiber starts uses this clock. If it runs away, this task or subscription
/// ends.
struct Caller {
    ClockIndex clock = worldClock;
    TaskHandle task;
    SubscriptionId subscription = 0;
    AgentId agent;
};

struct Sleeper {
    Caller caller;
    TaskHandle alarm;
    script::Value result; ///< What its wait gives: a boolean, or undefined.
};

/// The call stack above the VM's. A script that posts or starts is parked here while the others run, instead of being
/// called back from C++, so that a run can stop at a breakpoint in a listener and be copied there.
namespace work {

struct Resume {
    script::FiberId fiber;
    Caller caller;
    script::Value result; ///< A number, or undefined.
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

/// Gives one of the engine's events to an agent's handlers, which a brain that was put off has yet to add.
struct Notify {
    AgentId agent;
    std::string event;
    script::Value data; ///< A number, or undefined.
};

/// What waits until the stack is empty. A chart never runs inside a script, nor a listener inside a microstep.
struct Deferred {
    using Job = std::variant<RunChart, Bus::Message, Resume, SyncAgent, Notify>;

    Job job;
    /// The instructions of the chain of work that led to it. An endless chain reaches the limit, and many short ones do
    /// not. It is set once the fiber that deferred it has stopped, since only then does the VM count that fiber's.
    std::optional<std::int64_t> instructions;
};

} // namespace work

} // namespace gridwright
