// The eight steps, sets of them, and the integer lengths that searches compare.
#pragma once

#include <gridwright/grid/geometry.h>

#include <array>
#include <bit>

namespace gridwright {

/// In reading order, so that the opposite of `d` is `7 - d`.
enum Direction : std::uint8_t { NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast };
inline constexpr std::array<Cell, 8> steps{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A bit for each direction.
using Moves = unsigned;
constexpr Moves bit(int direction) {
    return 1U << direction;
}
inline constexpr Moves allMoves = 0xff;
inline constexpr Moves straightMoves = bit(North) | bit(West) | bit(East) | bit(South);

constexpr bool isDiagonal(int direction) {
    return (straightMoves & bit(direction)) == 0;
}

/// The direction whose step has the signs of `offset`, which is not zero.
constexpr int directionOf(Cell offset) {
    const int index = 3 * ((offset.y > 0) - (offset.y < 0)) + (offset.x > 0) - (offset.x < 0) + 4;
    return index - (index > 4);
}

/// Removes the first direction from `moves`, which is not empty, and returns it.
constexpr int takeFirst(Moves& moves) {
    const int direction = std::countr_zero(moves);
    moves &= moves - 1;
    return direction;
}

/// Integers add exactly, so equal paths tie exactly. Their ratio is the square root of 2 to one part in 10^8.
inline constexpr int straightLength = 5741;
inline constexpr int diagonalLength = 8119;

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
