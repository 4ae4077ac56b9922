// The work of the systems, and what they share.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/scenario/world.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/sight.h>
#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// In the order of the bits of `Agents::heldKeys`.
inline constexpr std::array<std::string_view, 4> arrowKeys{"left", "right", "up", "down"};
inline constexpr std::array<Cell, 4> arrowSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The sum of the steps of the arrow keys that are held.
Cell heldDirection(const Agents& agents);

void applyInput(TickContext& context, const Input& input);
void fireTask(TickContext& context, const Firing& firing);

/// Does what is on the work stack, and then what was deferred, unless the tick's budget puts the rest off. False when
/// it stopped at a breakpoint.
bool finishWork(TickContext& context);

/// Makes `plan` the run's, and changes the clocks, tasks, charts and agents by what differs from the last one.
Status applyPlan(TickContext& context, const PlanPtr& plan);

/// Reports the plan's tasks that do not compile, except tasks that the `known` plan already had.
void reportFaultyTasks(TickContext& context, const Plan& plan, const Plan& known = {});

// Each of these is one pass over plain arrays, and defers the scripts that it sets off.
void runSpawners(TickContext& context);
void serveRequests(TickContext& context);
void moveAgents(TickContext& context);
void runTriggers(TickContext& context);
void senseAgents(TickContext& context);
void moveEffects(TickContext& context);

/// What an edit did to the ground.
struct GroundChange {
    Rect area;            ///< Where a move that was legal may now be barred.
    bool rewired = false; ///< The links or the shape changed, so two waypoints may no longer stand for the same moves.
    bool bodiesChanged = false; ///< Solid agents may now overlap.
};

/// Moves agents out of walls, and replans the routes that are barred.
void reactToGround(TickContext& context, GroundChange change);

/// After the map's shape has changed: carries agents, shots and particles over to the new plane.
void reactToShape(WorldState& state, Shape before);

/// Samples the agents for the history's plots.
void takeCensus(WorldState& state);
std::uint32_t readingName(std::string_view name);
/// The agent's stats, and its brain's variables that are numbers or booleans.
Stats numbersOf(const WorldState& state, AgentSlot slot);

/// Finds the sound service, which is the watch's or else the one that the world's settings name, and plays the sound.
void playSound(TickContext& context, const Sound& sound);

bool isOpen(const WorldState& state, const Gate& gate);

/// The seconds that each clock moved in this tick.
using ClockSteps = std::array<float, maxClocks>;
ClockSteps clockSteps(const WorldState& state);

/// The map for a walking agent. Its blocked cells and its tall barriers also stop sight and shots.
const SearchMap& walls(WorldState& state);

/// A point on the map's outline, where a straight walk along its edge leads, is on the map.
Cell hexagonUnder(const SearchMap& map, Point position);

/// As `Shape::cellAt`, but inline for squares, since senses and shots ask so often.
inline Cell cellUnder(const SearchMap& map, Point position) {
    return map.shape().hasDiagonals() ? cellAt(position) : hexagonUnder(map, position);
}

inline bool inSight(const SearchMap& walls, Point from, Point to) {
    return inSight(walls, cellUnder(walls, from), cellUnder(walls, to));
}

/// Limits the waypoints, stats and modifiers that agents copy from their prototypes, so that a small scenario cannot
/// fill the memory. Placed agents share one such limit, and clones another.
inline constexpr std::size_t maxOwnItems = 10'000'000;

inline std::size_t ownItemsOf(const Prototype& prototype, const PlannedWorld& plan) {
    return plan.objects.waypointsOf(prototype).size() + prototype.stats.size() + prototype.modifiers.size();
}

inline Error tooManyOwnItems(std::string_view agents) {
    return {concat(agents, " can have at most ", maxOwnItems, " waypoints, stats and modifiers of their own in all")};
}

/// Finds the nearest of several agents. The lowest slot wins a tie.
struct Nearest {
    std::optional<AgentSlot> slot;
    float squared = 0;

    void consider(AgentSlot other, float otherSquared) {
        if (!slot || std::pair(otherSquared, other) < std::pair(squared, *slot)) *this = {other, otherSquared};
    }
};

} // namespace gridwright
