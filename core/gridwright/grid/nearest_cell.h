// Looks outwards from a cell for the nearest one that meets a condition.
#pragma once

#include <gridwright/grid/geometry.h>

#include <climits>

namespace gridwright {

/// The cell within `bounds` that satisfies `accepts` and is nearest to `target`, as the crow flies.
template <typename Accepts>
std::optional<Cell> nearestCell(Rect bounds, Cell target, Accepts accepts) {
    std::optional<Cell> nearest;
    int nearestSquared = INT_MAX;
    // Square rings round the target, until one lies wholly farther away than the best cell.
    for (int radius = 0; radius * radius < nearestSquared && radius < std::max(bounds.width, bounds.height); ++radius)
        for (int along = -radius; along <= radius; ++along) {
            const int squared = radius * radius + along * along;
            for (const Cell offset :
                 {Cell{along, -radius}, Cell{along, radius}, Cell{-radius, along}, Cell{radius, along}})
                if (squared < nearestSquared && bounds.contains(target + offset) && accepts(target + offset)) {
                    nearest = target + offset;
                    nearestSquared = squared;
                }
        }
    return nearest;
}

} // namespace gridwright
