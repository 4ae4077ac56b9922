// What can be done to a run from outside. Inputs are data, so that they can be logged and replayed.
#pragma once

#include <gridwright/scenario/world.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/host.h>
#include <gridwright/world/state/order.h>

#include <memory>
#include <optional>
#include <variant>

namespace gridwright {

struct Plan;
/// A scenario, compiled for running.
using PlanPtr = std::shared_ptr<const Plan>;

enum class Delivery : std::uint8_t { Post, Enqueue, Cache };

/// As a script's `post`, `enqueue` or `cache`.
struct SendMessage {
    std::string name;
    std::string json; ///< The payload. Empty for none.
    Delivery delivery = Delivery::Post;
};

/// As a script's `deliver(name)`.
struct DeliverCached {
    std::string name;
};

/// `Add` does nothing to a task that is waiting or paused. If one of the scenario's tasks has ended, `Add` and `Reset`
/// add it again.
enum class TaskAction : std::uint8_t { Add, Pause, Resume, Reset, Cancel };

using TaskReference = std::variant<TaskHandle, std::string>;

struct ControlTask {
    TaskAction action;
    TaskReference task;
};

/// Changes the run's clock, and not the document's.
struct ControlClock {
    std::string name;
    std::optional<double> scale;
    std::optional<bool> paused;
};

/// Statements that run among the scripts' globals, as in a console.
struct RunCode {
    static constexpr std::string_view kind = "console";

    std::string source;
};

/// Puts an event in one chart's external queue.
struct SendEvent {
    ChartRef chart;
    std::string name;
    std::string json; ///< `_event.data`. Empty for none.
};

/// Assigns the value of a script expression to one of a chart's variables.
struct SetChartVariable {
    ChartRef chart;
    std::string name;
    std::string expression;
};

/// Brings the run's tasks, clocks, order of systems, map and world in line with a later plan. The Timeline makes these.
struct Revise {
    PlanPtr plan;
};

/// Skips agents that are gone. The inputs that name one agent log an error if it is gone.
struct GiveOrder {
    std::vector<AgentId> agents;
    Order order;          ///< `OrderKind::None` with `replace` halts the agents.
    bool replace = false; ///< Otherwise it waits its turn.
};

/// "left", "right", "up" and "down" steer the player agents for as long as they are held. Any other key is the event
/// "key.NAME" for them when it is pressed, and "keyup.NAME" when it is released. Releasing the empty key releases all.
struct PlayerKey {
    std::string key;
    bool down = true;
};

/// Does nothing unless the agent's current order is a prompt.
struct ClosePrompt {
    AgentId agent;
};

struct SetComponent {
    AgentId agent;
    Component component;
    bool present = true;
};

/// Replaces the agent's brain. A different brain starts from its beginning.
struct SetBrain {
    AgentId agent;
    std::optional<Brain> brain; ///< Unset to use its type's brain.
};

struct SetStat {
    AgentId agent;
    std::string name;
    double value = 0; ///< Before modifiers.
};

/// Adds the modifier once more, or removes its latest copy.
struct SetModifier {
    AgentId agent;
    Id<Modifier> modifier;
    bool worn = true;
};

/// As a script's `use(request)`.
struct UseAbility {
    AgentId agent;
    std::string request;
};

/// Spawns an agent on the cell, or else on the nearest free cell within 16 cells.
struct SpawnAgent {
    Id<AgentType> type;
    Cell cell;
    std::uint32_t tag = 0; ///< The game's own number, which comes back in the event.
};

struct RemoveAgent {
    AgentId agent;
};

using AgentInput = std::variant<GiveOrder, PlayerKey, ClosePrompt, SetComponent, SetBrain, SetStat, SetModifier,
                                UseAbility, SpawnAgent, RemoveAgent>;

/// The game moves this agent from now on, and its orders wait. It does nothing to an agent that is gone.
struct SetPose {
    AgentId agent;
    Point position; ///< In the plane. One that is off the map goes to the nearest cell on it.
    Point heading;  ///< Any vector along it. With 0,0 the heading stays.
};

/// Gives an agent that the game has moved back to its brain.
struct ReleaseAgent {
    AgentId agent;
};

/// As a script's `tell`.
struct TellAgent {
    AgentId agent;
    std::string name;
    std::string json;
};

/// As a script's `sound`.
struct MakeSound {
    std::string name;
    Point position;
    AgentId agent; ///< Who made it, if anyone did.
};

/// As a script's `setTerrain`.
struct SetTerrain {
    Cell cell;
    std::string terrain;
};

/// A door that is told to shut waits until its doorway is clear.
struct SetDoor {
    std::string door;
    DoorStatus status = DoorStatus::Open;
};

/// An agent's brain, or else a chart that runs on its own, or else the scripts.
using VariableOwner = ChartRef;

/// The variable must be declared.
struct SetVariable {
    VariableOwner owner;
    std::string name;
    std::string json;
};

/// Gives an action its result. It does nothing to one that was cancelled.
struct FinishAction {
    ActionId action;
    std::string json;
};

/// The game has gone. Its agents are released, and stand-ins begin its unfinished actions anew. A Timeline adds this
/// when it runs on past what a game recorded.
struct DetachGame {};

using HostInput = std::variant<SetPose, ReleaseAgent, TellAgent, MakeSound, SetTerrain, SetDoor, SetVariable,
                               FinishAction, DetachGame>;

using Input = std::variant<SendMessage, DeliverCached, ControlTask, ControlClock, RunCode, SendEvent, SetChartVariable,
                           AgentInput, Revise, HostInput>;

/// Checks an input without looking at the run, so that the user can be told of a mistake at once.
Status checkInput(const Input& input);

} // namespace gridwright
