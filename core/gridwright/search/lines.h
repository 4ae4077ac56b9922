// Paths of straight lines at any angle between the centres of cells. `lineCost`, in search_map.h, tests one line.
// Two corners in a row that `SearchMap::linkBetween` joins stand for that link, and not for a line.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

/// Every line or link between the corners must be legal.
double costOfLines(const SearchMap& map, std::span<const Cell> corners);

/// The same path without the waypoints at which it goes straight on. It keeps both ends of each link.
std::vector<Cell> turnsOf(const std::vector<Cell>& waypoints, const SearchMap& map);

/// The same for square cells with no links.
std::vector<Cell> turnsOf(const std::vector<Cell>& waypoints);

/// Checks that the waypoints are a legal path from `start` to `goal`, as one from another solver, and gives its cost.
Result<double> judgePath(const SearchMap& map, const std::vector<Cell>& waypoints, Cell start, Cell goal);

/// Drops each waypoint that a straight line can skip at no extra cost. The path must be legal and have no leaps.
/// A link stays, unless a line is as cheap as a stretch that includes it.
std::vector<Cell> smoothed(const SearchMap& map, const std::vector<Cell>& waypoints);

} // namespace gridwright
