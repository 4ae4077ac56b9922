// A coarse view of a run, by which the playtester tells what is new. Go-Explore calls it a cell.
#pragma once

#include <gridwright/world/simulation.h>

namespace gridwright {

struct Situation {
    /// A hash of how far the game has come: objects taken, doors, painted cells, and the variables, stats and states
    /// of the scripts, the players and the charts that run on their own.
    std::uint64_t stage = 0;
    std::optional<Cell> cell; ///< Of the first player agent.
    std::uint64_t others = 0; ///< A hash of roughly where the other agents are, and of their states.
};

Situation situationOf(const Simulation& run);

/// A bit for each of left, right, up and down.
unsigned heldArrows(const Simulation& run);

/// The ticks that the first player agent takes to cross a cell or, if there is none, those of a quarter of a second.
Tick ticksAMove(const Simulation& run);

} // namespace gridwright
