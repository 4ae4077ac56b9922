// Straight lines at any angle between the centres of cells.
#pragma once

#include <gridwright/search/search_map.h>

namespace gridwright {

/// The cost of going straight from a free cell to any other on the map, or nothing if the line touches a blocked cell
/// or passes a corner that the rules forbid. Along a row, a column or a diagonal it equals the cost of the steps.
std::optional<double> lineCost(const SearchMap& map, Cell from, Cell to);

/// The same path without the waypoints at which it goes straight on.
std::vector<Cell> turnsOf(const std::vector<Cell>& waypoints);

/// The cost of someone else's path from `start` to `goal` along straight lines, or why it is not one.
Result<double> judgePath(const SearchMap& map, const std::vector<Cell>& waypoints, Cell start, Cell goal);

/// Drops each waypoint that a line can pass by at no more cost. `waypoints` must be a path on this map, with no leaps.
std::vector<Cell> smoothed(const SearchMap& map, const std::vector<Cell>& waypoints);

} // namespace gridwright
