// The rows and the random choices of the property tests that try every search.
#pragma once

#include "support/core/search_oracle.h"

#include <gridwright/search/pathfinder.h>

namespace gridwright::testing {

/// The columns `algorithm` and `tuned`, with a row for each search, and another for those that take a heuristic.
void addSearchRows();

/// For the current row.
SearchOptions randomOptions(Random& random, std::int64_t budget);

/// Mostly one that walks, and covers one cell.
Mover randomMover(Random& random);

/// Sometimes with waypoints, or for a partial path.
PathRequest randomRequest(Random& random, const Map& map, const Mover& mover);

} // namespace gridwright::testing
