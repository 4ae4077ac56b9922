// Finds a cell for an agent that is born, teleported or pushed out of a wall.
#pragma once

#include <gridwright/world/state/world_state.h>

namespace gridwright {

/// The cell that has room for a solid agent and is the fewest steps from `cell`, within 64 columns and rows. Adds the
/// cells that it looks at to `work`.
std::optional<Cell> nearestVacant(const SearchMap& map, const Occupancy& occupancy, Cell cell, std::int64_t& work);

/// The same among the cells of `area`, but as the crow flies: for when walls shut `cell` in with no room.
std::optional<Cell> vacantBeyondWalls(const SearchMap& map, const Occupancy& occupancy, Cell cell, Rect area);

/// A cell of the area, drawn at random, or else the nearest one that has room for an agent of that type.
Result<Cell> findRoom(WorldState& state, const Traits& type, Rect area);

/// Whether it is only solid agents that leave no room at the middle of the area, or near it.
bool isCrowdedOut(WorldState& state, const Traits& type, Rect area);

} // namespace gridwright
