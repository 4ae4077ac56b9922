// The systems that bring the world to life. Each is one pass over plain arrays, and defers the scripts that it sets
// off.
#pragma once

#include <gridwright/search/lines.h>
#include <gridwright/world/runner.h>

namespace gridwright {

/// In the order of the bits of `Agents::heldKeys`.
inline constexpr std::array<std::string_view, 4> arrowKeys{"left", "right", "up", "down"};
inline constexpr std::array<Cell, 4> arrowSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

void runSpawners(ScriptRunner& runner);
void serveRequests(ScriptRunner& runner);
void moveAgents(ScriptRunner& runner);
void senseAgents(ScriptRunner& runner);
void moveEffects(ScriptRunner& runner);

/// After the ground has changed in that area: moves agents out of walls, and replans the routes that are barred.
void reactToGround(ScriptRunner& runner, Rect area);

/// Samples the agents for the history's plots.
void takeCensus(WorldState& state);
std::uint32_t readingName(std::string_view name);
/// Its stats, and the variables of its brain that are numbers or booleans.
Stats numbersOf(const WorldState& state, AgentSlot slot);

bool isOpen(const WorldState& state, const Gate& gate);

/// The seconds that each clock moved in this tick.
using ClockSteps = std::array<float, maxClocks>;
ClockSteps clockSteps(const WorldState& state);

/// The map as one who walks sees it. What that one cannot enter also stops sight and shots.
const SearchMap& walls(WorldState& state);

inline bool inSight(const SearchMap& walls, Point from, Point to) {
    return lineCost(walls, cellAt(from), cellAt(to)).has_value();
}

/// Keeps the nearest of those that it is shown, and of equals the first slot.
struct Nearest {
    std::optional<AgentSlot> slot;
    float squared = 0;

    void consider(AgentSlot other, float otherSquared) {
        if (!slot || std::pair(otherSquared, other) < std::pair(squared, *slot)) *this = {other, otherSquared};
    }
};

} // namespace gridwright
