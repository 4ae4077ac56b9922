// The game's own movement and collision. A real game has its physics here.
#pragma once

#include <gridwright/world/simulation.h>

struct Walk {
    gridwright::Point end;
    std::string bumpedDoor; ///< A door in the way that is shut, and not locked.
};

/// Moves a small box along the heading, and lets it slide along walls, doors and barriers.
Walk walk(const gridwright::Simulation& simulation, gridwright::Point from, gridwright::Point heading, float distance);
