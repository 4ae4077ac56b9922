// Chooses where to run from a threat.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

/// Of the cells that the mover reaches before the threat could, the nearest whose path from the threat costs at least
/// `distance`. If there is none, it is the farthest from the threat. Adds the cells that it looked at to `work`.
Cell refugeFrom(const SearchMap& map, Cell start, Cell threat, double distance, std::int64_t& work);

} // namespace gridwright
