// The eight steps from a cell, and sets of them. A hexagon's six steps are among these.
#pragma once

#include <gridwright/grid/geometry.h>

#include <array>
#include <bit>

namespace gridwright {

/// In reading order.
enum Direction : std::uint8_t { NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast };
inline constexpr std::array<Cell, 8> steps{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A bit for each direction.
using Moves = unsigned;
constexpr Moves bit(int direction) {
    return 1U << direction;
}
inline constexpr Moves allMoves = 0xff;
inline constexpr Moves straightMoves = bit(North) | bit(West) | bit(East) | bit(South);

constexpr int opposite(int direction) {
    return 7 - direction;
}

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

} // namespace gridwright
