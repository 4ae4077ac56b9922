// All that one agent is and does, as values to show.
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
    bool paused = false;  ///< As is a coroutine that waits for an arrival.
    /// For a suspended script, what `Vm::inspect` needs, and where it waits.
    script::FiberId fiber = 0;
    ItemRef item;
    std::string program; ///< The item's title.
    int line = 0;        ///< In a block program, the number of the block.
};

/// All that an agent is and does.
struct AgentView {
    AgentId id;
    std::string label;
    std::string description; ///< With its modifiers'.
    Id<AgentType> type;
    Id<Placement> placement; ///< Where it came from, if from one of these.
    Id<Spawner> spawner;
    int team = 0;
    Point position;
    Components components;
    Brain brain;                   ///< The one that is running.
    std::optional<ChartRef> chart; ///< For viewChart, stateSpans and Timeline::stepChart.
    BlockPath runningBlock;        ///< Of a block program. See `blocksAlong`.
    std::vector<ChartVariable> variables;
    Stats stats; ///< With its modifiers.
    std::vector<Id<Modifier>> modifiers;
    std::vector<Order> orders; ///< The first is under way.
    std::vector<std::string> orderTexts;
    Routing routing = Routing::None;
    std::vector<Cell> path; ///< The waypoints ahead, of its own route or of a detour.
    AgentId nearestSensed;
    int sensed = 0;
    std::vector<AgentTimer> timers;
    bool traced = false; ///< If not, it has no history. See Timeline::trace.
};

} // namespace gridwright
