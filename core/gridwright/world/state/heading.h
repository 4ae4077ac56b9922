// Which way an agent faces. A heading is the step to a neighbour in axial coordinates, so it is the same in every cell.
#pragma once

#include <gridwright/grid/shape.h>

#include <cmath>

namespace gridwright {

inline Cell ahead(Shape shape, Cell from, Cell heading) {
    return shape.fromAxial(shape.toAxial(from) + heading);
}

/// The heading in the plane: from a cell's centre to that of the cell ahead.
inline Point vectorOf(Shape shape, Cell heading) {
    return shape.centreOf(ahead(shape, {}, heading)) - shape.centreOf({});
}

inline float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` lies clockwise of `a`.
inline float cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/// The vector of length 1 along an offset that is not zero.
inline Point unitOf(Point offset) {
    const float length = std::sqrt(offset.squaredLength());
    return {offset.x / length, offset.y / length};
}

Cell nearestHexHeading(Cell axialOffset);

/// The heading that leads towards an offset in axial coordinates, which is not zero.
inline Cell headingOf(Shape shape, Cell axialOffset) {
    return shape.hasDiagonals() ? steps[directionOf(axialOffset)] : nearestHexHeading(axialOffset);
}
inline Cell headingOf(Shape shape, Cell from, Cell to) {
    return headingOf(shape, shape.hasDiagonals() ? to - from : shape.toAxial(to) - shape.toAxial(from));
}

/// The heading that is nearest to a direction in the plane.
Cell nearestHeading(Shape shape, Point direction);

/// The unit vector that points that many degrees clockwise from the right, and the reverse, from 0 up to 360.
Point directionAt(double degrees);
double degreesOf(Point direction);

/// Turns by that many of a cell's sides: clockwise, or the other way if `sides` is negative.
Cell turnedBy(Shape shape, Cell heading, int sides);

/// The cell that lies in a direction on the screen, such as 1,-1 for up and to the right, given twice. Where a
/// hexagon's corner points that way there are two cells, and the one in the same row or column is first.
std::array<Cell, 2> cellsToward(Shape shape, Cell from, Cell way);

} // namespace gridwright
