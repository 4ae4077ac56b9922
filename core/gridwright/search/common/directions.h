// The integer lengths that searches compare.
#pragma once

#include <gridwright/grid/moves.h>
#include <gridwright/grid/terrain.h>

namespace gridwright {

/// Integers add exactly, so equal paths tie exactly. Their ratio is the square root of 2 to one part in 10^8.
inline constexpr int straightLength = 5741;
inline constexpr int diagonalLength = 8119;

/// A length times a weight. 64 bits hold the costliest path on the largest map.
using Distance = std::int64_t;

/// The `Distance` of one straight step over terrain of cost 1.
inline constexpr double distancePerCost = 2.0 * unitCost * straightLength;

/// Between squares. `SearchMap::stepLength` serves every shape.
constexpr int stepLength(int direction) {
    return isDiagonal(direction) ? diagonalLength : straightLength;
}

/// The length of the shortest way over open ground, where a diagonal step has the length `diagonal`.
/// Twice `straightLength` gives the Manhattan distance, and `straightLength` itself Chebyshev's.
inline int openDistance(Cell offset, int diagonal = diagonalLength) {
    const int across = std::abs(offset.x);
    const int down = std::abs(offset.y);
    return straightLength * std::max(across, down) + (diagonal - straightLength) * std::min(across, down);
}

inline int manhattan(Cell offset) {
    return std::abs(offset.x) + std::abs(offset.y);
}

} // namespace gridwright
