// A copy of one agent's state, for an editor to show.
#pragma once

#include <gridwright/chart/runtime/chart_view.h>
#include <gridwright/scenario/world.h>
#include <gridwright/script/vm.h>
#include <gridwright/world/state/order.h>
#include <gridwright/world/state/position.h>

namespace gridwright {

/// A task, a delayed event of its chart, or a suspended script.
struct AgentTimer {
    std::string label;
    Duration remaining{}; ///< On the agent's clock.
    bool paused = false;  ///< True also for a coroutine that waits in `arrival()`.
    /// For a suspended script, what `Vm::inspect` needs, and where it waits.
    script::FiberId fiber = 0;
    ItemRef item;
    std::string program; ///< The item's title.
    int line = 0;        ///< In a block program, the number of the block.
};

/// The state of one agent at one moment.
struct AgentView {
    AgentId id;
    std::string label;
    std::string description; ///< Includes its modifiers' descriptions.
    Id<AgentType> type;
    Id<Placement> placement; ///< The placement or the spawner that created it, if any.
    Id<Spawner> spawner;
    int team = 0;
    Point position;               ///< In the plane. Show it to a user through `toColumnAndRow`.
    Cell cell;                    ///< The one under `position`, or the top left one of a wide agent.
    Point heading{1, 0};          ///< The way that it looks, as a unit vector in the plane.
    std::optional<Cell> linkExit; ///< Inside a link, where it will come out.
    Components components;
    Brain brain;                   ///< The brain that is running.
    std::optional<ChartRef> chart; ///< For viewChart, stateSpans and Timeline::stepChart.
    BlockPath runningBlock;        ///< Of a block program. See `blocksAlong`.
    std::vector<ChartVariable> variables;
    Stats stats; ///< With its modifiers.
    std::vector<Id<Modifier>> modifiers;
    std::vector<Order> orders; ///< The first is under way.
    std::vector<std::string> orderTexts;
    Routing routing = Routing::None;
    std::vector<Cell> path; ///< The waypoints ahead, of its own route or of a detour. A link has both ends.
    AgentId nearestSensed;
    int sensed = 0;
    std::vector<AgentTimer> timers;
    bool traced = false; ///< If not, it has no history. See Timeline::trace.
};

} // namespace gridwright
