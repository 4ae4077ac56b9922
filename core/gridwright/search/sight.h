// What can be seen from where. Sight and shots stop at the cells that the map's mover cannot stand on, so these
// usually take the map of the default mover. They also stop at two-way barriers that are not low, and ignore links.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

/// Whether the line between the centres of two cells on the map is clear. Between free cells it is the same both ways.
/// It passes a square's corner where a diagonal step could, and may graze hexagons on one side of it.
bool inSight(const SearchMap& map, Cell from, Cell to);

/// Exactly the cells that are `inSight` from `eye`, with their centres within `radius` of its own, in no set order.
/// `eye` comes first. Empty if it is off the map. The time grows with the cells that it sees, and not with the map.
std::vector<Cell> fieldOfView(const SearchMap& map, Cell eye, std::optional<double> radius = std::nullopt);

} // namespace gridwright
