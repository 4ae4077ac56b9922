// What a debugger shows of a run's inside. All of it only reads. Unstable: later versions may change all of `debug/`.
#pragma once

#include <gridwright/script/debug.h>
#include <gridwright/script/vm.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

// Scripts.

const script::Vm& vmOf(const Simulation& run);
struct PausedScript : script::FiberView {
    script::FiberId fiber = 0;
};
/// It has no frames unless a script is paused.
PausedScript pausedScript(const Simulation& run);
/// The value of an expression of the globals, or why it has none. It runs on a copy, so it cannot change the run.
std::string evaluateWatch(const Simulation& run, std::string_view expression);

// Tasks, clocks and messages.

/// The systems that each tick runs, in order.
const std::vector<System>& phasesOf(const Simulation& run);
/// Also finds a task in the garbage.
std::optional<TaskInfo> findTask(const Simulation& run, const TaskReference& task);
/// Its name if it has one, and else its handle.
TaskReference referenceTo(const Simulation& run, const TaskInfo& task);
/// Its name, or else its kind and number, as in "tween 12".
std::string taskLabel(const Simulation& run, const TaskInfo& task);
/// Whether the source of one of the scenario's tasks compiles. Nothing if the run does not have that task yet.
std::optional<bool> taskCompiles(const Simulation& run, std::string_view name);
/// Nothing if the run does not have that clock yet.
std::optional<ClockIndex> findClock(const Simulation& run, Id<ClockDefinition> clock);
std::string clockName(const Simulation& run, ClockIndex clock);
/// Whether the clock is paused once the run has applied its waiting inputs, and then `pending`.
bool willBePaused(const Simulation& run, const ClockDefinition& clock, std::span<const Input> pending);

/// It points into the run.
struct BusView {
    struct Topic {
        std::string_view name;
        int listeners = 0;
    };
    struct Message {
        std::string_view name;
        script::Value payload;
    };

    std::vector<Topic> topics;
    std::vector<Message> queued;
    std::vector<Message> cached;
};
BusView viewBus(const Simulation& run);

// Agents. These are quick enough to ask of each in a crowd, where `viewAgent` is not.

/// The one that is running. None if the agent is not alive.
Brain brainOf(const Simulation& run, AgentId agent);
/// The placement that placed this living agent and no other, or none.
Id<Placement> ownPlacementOf(const Simulation& run, AgentId agent);
/// The reverse.
AgentId agentPlacedBy(const Simulation& run, Id<Placement> id);
/// Orders agents as `agentDots` does.
std::uint32_t slotOf(AgentId agent);
/// How far it senses, or 0 without the senses component.
double senseRadiusOf(const Simulation& run, AgentId agent);

struct RouteView {
    std::vector<Cell> turns; ///< From the cell that it is stepping to.
    std::vector<Cell> goals; ///< Of the orders in its queue.
};
/// The agent must be alive.
RouteView routeOf(const Simulation& run, AgentId agent);

/// Whether an arrow key is steering the player.
bool holdsKeys(const Simulation& run);
/// The grid in which senses and shots look agents up. A copy of a run has none, so this builds it.
UniformGrid bucketsOf(const Simulation& run);

struct PoolView {
    std::size_t inUse = 0;
    std::size_t objects = 0;
};
PoolView projectilePool(const Simulation& run);

} // namespace gridwright
