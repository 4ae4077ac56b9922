// Cells, sizes and rectangles. Cells are x,y from the top left.
#pragma once

#include <gridwright/base/result.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace gridwright {

/// A place on a map, or the offset between two. x grows to the right, and y downwards.
struct Cell {
    int x = 0;
    int y = 0;

    Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
    Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
    Cell operator*(int factor) const { return {x * factor, y * factor}; }
    bool operator==(const Cell&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;

    std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// Of cells, with x and y at its top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static Rect at(Cell origin, Size size) { return {origin.x, origin.y, size.width, size.height}; }

    /// The smallest rectangle that holds both cells.
    static Rect spanning(Cell a, Cell b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
    }

    Cell origin() const { return {x, y}; }
    Size size() const { return {width, height}; }
    int right() const { return x + width; }   ///< One past the last column.
    int bottom() const { return y + height; } ///< One past the last row.
    bool empty() const { return width <= 0 || height <= 0; }
    bool contains(Cell cell) const { return cell.x >= x && cell.y >= y && cell.x < right() && cell.y < bottom(); }

    /// Its nearest cell. It must not be empty.
    Cell clamp(Cell cell) const { return {std::clamp(cell.x, x, right() - 1), std::clamp(cell.y, y, bottom() - 1)}; }
    Rect grown(int margin) const { return {x - margin, y - margin, width + 2 * margin, height + 2 * margin}; }

    Rect intersected(Rect other) const;
    Rect united(Rect other) const;
    bool operator==(const Rect&) const = default;
};

inline constexpr int maxMapSide = 16'384;
inline constexpr std::int64_t maxMapCells = 100'000'000;

/// Refuses a size past the limits. Readers call it before they allocate.
Status checkMapSize(std::int64_t width, std::int64_t height);

/// "x,y", as files and the command line write a cell.
std::string toString(Cell cell);
std::optional<Cell> parseCell(std::string_view text);

/// "width x height".
std::string toString(Size size);

} // namespace gridwright
