// Where agents are, between cells too.
#pragma once

#include <gridwright/base/uniform_grid.h>
#include <gridwright/grid/geometry.h>

#include <cmath>

namespace gridwright {

/// Positions are in cells, and a cell's centre has whole coordinates.
inline Point centreOf(Cell cell) {
    return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}
inline Cell cellAt(Point point) {
    return {static_cast<int>(std::floor(point.x + 0.5F)), static_cast<int>(std::floor(point.y + 0.5F))};
}

} // namespace gridwright
