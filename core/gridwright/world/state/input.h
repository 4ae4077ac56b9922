// What can be done to a run from outside. Inputs are data, so that they can be logged and replayed.
#pragma once

#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/agent_inputs.h>
#include <gridwright/world/state/ids.h>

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

/// Adding a task that is waiting or paused does nothing. Adding or resetting an authored one that is gone adds it anew.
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

using Input = std::variant<SendMessage, DeliverCached, ControlTask, ControlClock, RunCode, SendEvent, SetChartVariable,
                           AgentInput, Revise>;

/// Finds what is wrong with an input whatever the state, so that the user can be told at once.
Status checkInput(const Input& input);

} // namespace gridwright
