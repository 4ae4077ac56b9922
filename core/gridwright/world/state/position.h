// Where agents are, between cells too. A position is a point in the plane of the map's `Shape`, so
// `shape.cellAt(position)` is its cell.
#pragma once

#include <gridwright/base/uniform_grid.h>
#include <gridwright/grid/shape.h>

#include <cmath>

namespace gridwright {

/// These two serve a map of squares, where a cell's centre has whole coordinates.
inline Point centreOf(Cell cell) {
    return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}
inline Cell cellAt(Point point) {
    const auto floor = [](float value) { // Quicker than `std::floor`, which also has to serve huge values.
        const int whole = static_cast<int>(value);
        return whole - (value < static_cast<float>(whole));
    };
    return {floor(point.x + 0.5F), floor(point.y + 0.5F)};
}

/// From the centre of an agent's cell to the middle of its footprint, which lies to the right of that cell and below.
inline Point middleOffset(Shape shape, int footprint) {
    if (footprint == 1) return {};
    return (shape.centreOf(shape.fromAxial({1, 1})) - shape.centreOf({})) * (static_cast<float>(footprint - 1) / 2);
}

/// The position of an agent that stands on the cell.
inline Point middleOf(Shape shape, Cell cell, int footprint) {
    return shape.centreOf(cell) + middleOffset(shape, footprint);
}

/// Whether `test` holds for any of the cells that `footprintOf` lists.
template <typename Test>
bool anyCellUnder(Shape shape, Cell cell, int footprint, Test test) {
    if (footprint == 1) return test(cell);
    for (int y = 0; y < footprint; ++y)
        for (int x = 0; x < footprint; ++x)
            if (test(shape.fromAxial(shape.toAxial(cell) + Cell{x, y}))) return true;
    return false;
}

template <typename Visit>
void forEachCellUnder(Shape shape, Cell cell, int footprint, Visit visit) {
    anyCellUnder(shape, cell, footprint, [&](Cell under) { return visit(under), false; });
}

/// Whether `target` is one of those cells.
inline bool covers(Shape shape, Cell cell, int footprint, Cell target) {
    return Rect::at(shape.toAxial(cell), {footprint, footprint}).contains(shape.toAxial(target));
}

/// A position as scripts and users see it. Rounding gives its cell's column and row. The remainder is its offset from
/// that cell's centre, as a share of the cell's width and height. On squares that is the position itself.
Point toColumnAndRow(Shape shape, Point position);
Point fromColumnAndRow(Shape shape, Point place);

/// The most by which rounding changes the distance between two centres. A float holds a square's centre exactly.
inline float roundingOf(Shape shape) {
    return shape.pitch() == Point{1, 1} ? 0 : 0.002F;
}

} // namespace gridwright
