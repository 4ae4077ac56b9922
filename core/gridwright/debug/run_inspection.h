// Read-only views of a run's internals, for a debugger. Unstable: later versions may change all of `debug/`.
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
/// The task's name if it has one, and otherwise its handle.
TaskReference referenceTo(const Simulation& run, const TaskInfo& task);
/// The task's name, or else its kind and number, as in "tween 12".
std::string taskLabel(const Simulation& run, const TaskInfo& task);
/// Whether the source of one of the scenario's tasks compiles. Nothing if the run does not have that task yet.
std::optional<bool> taskCompiles(const Simulation& run, std::string_view name);
/// Nothing if the run does not have that clock yet.
std::optional<ClockIndex> findClock(const Simulation& run, Id<ClockDefinition> clock);
std::string clockName(const Simulation& run, ClockIndex clock);
/// Whether the clock is paused once the run has applied its waiting inputs, and then `pending`.
bool willBePaused(const Simulation& run, const ClockDefinition& clock, std::span<const Input> pending);

/// Its names and values point into the run, so they are valid only until the run advances.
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

// The game's side.

/// Whether the game sets the agent's pose, so that its orders wait.
bool isMovedByGame(const Simulation& run, AgentId agent);
/// The action that the game has yet to finish, and that this task or coroutine waits for. Null if there is none.
const HostCall* awaitedAction(const Simulation& run, const TaskInfo& task);
const HostCall* awaitedAction(const Simulation& run, script::FiberId fiber);

// Agents. These are cheap enough to call for every agent in a crowd, unlike `viewAgent`.

/// The brain that the agent is running. None if the agent is not alive.
Brain brainOf(const Simulation& run, AgentId agent);
/// The placement that created this living agent, if its count is 1. Otherwise none.
Id<Placement> ownPlacementOf(const Simulation& run, AgentId agent);
/// The living agent that a placement with a count of 1 created, or none.
AgentId agentPlacedBy(const Simulation& run, Id<Placement> id);
/// The agent's index in the run's arrays. `agentDots` lists agents in this order.
std::uint32_t slotOf(AgentId agent);
/// The agent's sense radius, or 0 if it lacks the senses component.
double senseRadiusOf(const Simulation& run, AgentId agent);

struct RouteView {
    std::vector<Cell> turns; ///< The corners of its route, starting at the cell that it is stepping to.
    std::vector<Cell> goals; ///< The destinations of its move orders.
};
/// The agent must be alive.
RouteView routeOf(const Simulation& run, AgentId agent);

/// Whether any of the player's keys is down.
bool holdsKeys(const Simulation& run);
/// The spatial grid that senses and shots use to find agents. A copy of a run has none, so this builds it.
UniformGrid bucketsOf(const Simulation& run);

struct PoolView {
    std::size_t inUse = 0;
    std::size_t objects = 0;
};
PoolView projectilePool(const Simulation& run);

} // namespace gridwright
