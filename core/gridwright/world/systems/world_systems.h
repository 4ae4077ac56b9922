// The work of the systems, and what they share.
#pragma once

#include <gridwright/search/lines.h>
#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// In the order of the bits of `Agents::heldKeys`.
inline constexpr std::array<std::string_view, 4> arrowKeys{"left", "right", "up", "down"};
inline constexpr std::array<Cell, 4> arrowSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

void applyInput(TickContext& context, const Input& input);
void fireTask(TickContext& context, const Firing& firing);

// Each of these is one pass over plain arrays, and defers the scripts that it sets off.
void runSpawners(TickContext& context);
void serveRequests(TickContext& context);
void moveAgents(TickContext& context);
void senseAgents(TickContext& context);
void moveEffects(TickContext& context);

/// After the ground has changed in that area: moves agents out of walls, and replans the routes that are barred.
void reactToGround(TickContext& context, Rect area);

/// Samples the agents for the history's plots.
void takeCensus(WorldState& state);
std::uint32_t readingName(std::string_view name);
/// Its stats, and the variables of its brain that are numbers or booleans.
Stats numbersOf(const WorldState& state, AgentSlot slot);

/// Finds the sound service, which is the watch's or else the one that the world's settings name, and plays the sound.
void playSound(TickContext& context, const Sound& sound);

bool isOpen(const WorldState& state, const Gate& gate);

/// The seconds that each clock moved in this tick.
using ClockSteps = std::array<float, maxClocks>;
ClockSteps clockSteps(const WorldState& state);

/// The map for a walking agent. The cells that it cannot enter also stop sight and shots.
const SearchMap& walls(WorldState& state);

inline bool inSight(const SearchMap& walls, Point from, Point to) {
    return lineCost(walls, cellAt(from), cellAt(to)).has_value();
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
