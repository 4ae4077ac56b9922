// The cells that a straight line between two centres passes through, in exact integers. Walking and sight share it.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

/// The steps, in axial coordinates, across the sides of any cell. Each is next to the one before.
inline std::span<const Cell> axialSides(Shape shape) {
    static constexpr std::array<Cell, 4> square{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    static constexpr std::array<Cell, 6> hexagon{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    if (shape.hasDiagonals()) return square;
    return hexagon;
}

/// Whether blocked cells stop a line, as closed sides always do.
enum class BlockedCells : std::uint8_t { Stop, Pass };

inline constexpr auto noClosedSides = [](SearchMap::Index /*cell*/) { return Moves{0}; };

/// Whether a diagonal step may pass the barriers at its corner. `closed(index)` gives a cell's closed sides.
template <typename Closed>
bool passesCorner(const SearchMap& map, SearchMap::Index from, int across, int down, Closed closed) {
    const auto isClear = [&](int first, int second) {
        return ((closed(from) & bit(first)) | (closed(from + map.offset(first)) & bit(second))) == 0;
    };
    return map.rules().diagonal <= Diagonal::NoCornerCutting ? isClear(across, down) && isClear(down, across)
                                                             : isClear(across, down) || isClear(down, across);
}

/// Follows a line over squares, and calls `visit(here, next, advance)` for each step. `advance` is how far the step
/// leads along the line, times the line's length. False if a blocked cell or a closed side stops it.
template <BlockedCells Blocked = BlockedCells::Stop, typename Closed, typename Visit>
bool walkSquares(const SearchMap& map, Cell from, Cell to, Closed closed, Visit visit) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const int sideX = to.x < from.x ? West : East;
    const int sideY = to.y < from.y ? North : South;
    const SearchMap::Index stepX = map.offset(sideX);
    const SearchMap::Index stepY = map.offset(sideY);
    // Without diagonal steps a line may still pass a corner, where either pair of straight steps could.
    const Diagonal rule = std::max(map.rules().diagonal, Diagonal::NoCornerCutting);
    const auto isOpen = [&](SearchMap::Index cell) { return Blocked == BlockedCells::Pass || map.isFree(cell); };

    int lead = down - across; // Negative if the line next leaves its cell at the side, and zero at the corner.
    for (SearchMap::Index here = map.indexOf(from), end = map.indexOf(to); here != end;) {
        if (lead == 0 ? !allowsDiagonal(rule, isOpen(here + stepX), isOpen(here + stepY)) ||
                            !passesCorner(map, here, sideX, sideY, closed)
                      : (closed(here) & bit(lead < 0 ? sideX : sideY)) != 0)
            return false;
        const bool sideways = lead <= 0;
        const bool upright = lead >= 0;
        const SearchMap::Index next = here + sideways * stepX + upright * stepY;
        if (!isOpen(next)) return false;
        visit(here, next, sideways * across + upright * down);
        lead += 2 * (sideways * down - upright * across);
        here = next;
    }
    return true;
}

/// The same over hexagons, with twice the `advance`. A line can run through a corner or along a side, so this follows
/// one that is a hair to one side of it: `nudge` is 1 or -1.
template <BlockedCells Blocked = BlockedCells::Stop, typename Closed, typename Visit>
bool walkHexagons(const SearchMap& map, Cell from, Cell to, int nudge, Closed closed, Visit visit) {
    const Shape shape = map.shape();
    Cell axial = shape.toAxial(from);
    const Cell line = shape.toAxial(to) - axial;
    const auto advanceOf = [&](Cell step) { return step.x * (2 * line.x + line.y) + step.y * (line.x + 2 * line.y); };
    const auto asideOf = [&](Cell step) { return line.x * step.y - line.y * step.x; };
    const std::span<const Cell> sides = axialSides(shape);
    const auto nearest = std::ranges::max_element(sides, {}, advanceOf) - sides.begin();
    const Cell ahead = sides[nearest];
    const Cell right = sides[(nearest + 1) % 6];
    const Cell left = sides[(nearest + 5) % 6];

    // A corner is a third of the way along the sum of two steps. The line leaves between the two that flank it.
    int aside = 0;
    for (Cell cell = from; cell != to;) {
        const auto corner = [&](Cell turn) { return 2 * (3 * aside + asideOf(ahead + turn)) + nudge; };
        const Cell step = corner(right) < 0 ? right : corner(left) > 0 ? left : ahead;
        axial = axial + step;
        aside += asideOf(step);
        const Cell next = shape.fromAxial(axial);
        const SearchMap::Index here = map.indexOf(cell);
        const bool open = Blocked == BlockedCells::Pass ? map.bounds().contains(next) : map.isFree(map.indexOf(next));
        if (!open || (closed(here) & bit(directionOf(next - cell))) != 0) return false;
        visit(here, map.indexOf(next), advanceOf(step));
        cell = next;
    }
    return true;
}

} // namespace gridwright
