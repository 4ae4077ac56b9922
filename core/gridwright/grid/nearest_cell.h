// Looks outwards from a cell for the nearest one that meets a condition.
#pragma once

#include <gridwright/grid/shape.h>

#include <climits>

namespace gridwright {

/// The square of the distance between two cells' centres, which is a whole number in every shape.
inline int squaredDistance(Cell a, Cell b, Shape shape) {
    const auto [x, y] = shape.toAxial(b) - shape.toAxial(a);
    return x * x + y * y + (shape.hasDiagonals() ? 0 : x * y);
}

/// The cell within `bounds` that satisfies `accepts` and is nearest to `target`, as the crow flies.
template <typename Accepts>
std::optional<Cell> nearestCell(Rect bounds, Cell target, Accepts accepts, Shape shape = {}) {
    std::optional<Cell> nearest;
    int nearestSquared = INT_MAX;
    // Square rings round the target, until one lies wholly farther away than the best cell. Lines of hexagons lie
    // closer together than 1: the square of their distance is three quarters.
    const int quarters = shape.hasDiagonals() ? 4 : 3;
    const int rings = std::max(bounds.width, bounds.height);
    for (int radius = 0; radius < rings && std::int64_t{radius} * radius * quarters / 4 < nearestSquared; ++radius)
        for (int along = -radius; along <= radius; ++along)
            for (const Cell offset :
                 {Cell{along, -radius}, Cell{along, radius}, Cell{-radius, along}, Cell{radius, along}}) {
                const Cell cell = target + offset;
                if (!bounds.contains(cell)) continue;
                if (const int squared = squaredDistance(target, cell, shape);
                    squared < nearestSquared && accepts(cell)) {
                    nearest = cell;
                    nearestSquared = squared;
                }
            }
    return nearest;
}

} // namespace gridwright
