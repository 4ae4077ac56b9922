// Where a mover can go for a given cost, as a tactics game shows it.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/search/common/search_map.h>

namespace gridwright {

struct CellInRange {
    Cell cell;
    double cost = 0; ///< Of the cheapest path from the start.
    Cell parent;     ///< The cell before it on that path. The start is its own parent.
};

/// Every cell that can be reached from `start` for at most `cost`, from the cheapest up, so the start comes first.
/// Empty if the mover cannot stand there, or `cost` is negative. The time grows with the range, and not with the map.
/// If cancelled, it gives the cells that it has found.
std::vector<CellInRange> rangeFrom(const SearchMap& map, Cell start, double cost, Progress& progress);

} // namespace gridwright
