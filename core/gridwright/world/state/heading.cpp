#include <gridwright/world/state/heading.h>

#include <gridwright/base/portable_math.h>
#include <gridwright/search/common/line_walk.h>

#include <numbers>

namespace gridwright {
namespace {

// Clockwise, as `axialSides` are.
constexpr std::array<Cell, 8> squareHeadings{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

std::span<const Cell> headingsOn(Shape shape) {
    return shape.hasDiagonals() ? std::span<const Cell>(squareHeadings) : axialSides(shape);
}

} // namespace

Cell nearestHeading(Shape shape, Point direction) {
    return std::ranges::max(headingsOn(shape), {},
                            [&](Cell heading) { return dot(unitOf(vectorOf(shape, heading)), direction); });
}

Point directionAt(double degrees) {
    // Whole right angles are taken out first, so that they are exact.
    const double quarters = std::round(degrees / 90);
    const double rest = (degrees - 90 * quarters) * std::numbers::pi / 180;
    Point direction{static_cast<float>(portable::cos(rest)), static_cast<float>(portable::sin(rest))};
    for (int left = static_cast<int>(std::fmod(quarters, 4) + 4) % 4; left > 0; --left)
        direction = {-direction.y, direction.x};
    return direction;
}

double degreesOf(Point direction) {
    constexpr double precision = 1000; // A float's last digits are noise.
    const double degrees = portable::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
    return std::fmod(std::round(degrees * precision) + 360 * precision, 360 * precision) / precision;
}

Cell nearestHexHeading(Cell axialOffset) {
    // Twice the dot product, for axes that meet at 60 degrees.
    const Cell dual{2 * axialOffset.x + axialOffset.y, axialOffset.x + 2 * axialOffset.y};
    return std::ranges::max(axialSides({Shape::Kind::HexRows}), {},
                            [&](Cell heading) { return heading.x * dual.x + heading.y * dual.y; });
}

Cell turnedBy(Shape shape, Cell heading, int sides) {
    const std::span<const Cell> headings = headingsOn(shape);
    const auto count = std::ssize(headings);
    const auto turned =
        std::ranges::find(headings, heading) - headings.begin() + sides * count / std::ssize(shape.corners());
    return headings[(turned % count + count) % count];
}

std::array<Cell, 2> cellsToward(Shape shape, Cell from, Cell way) {
    if (shape.hasDiagonals()) return {from + way, from + way};
    const auto along = [&](Cell heading) {
        const Point vector = vectorOf(shape, heading);
        return vector.x * static_cast<float>(way.x) + vector.y * static_cast<float>(way.y);
    };
    const Cell best = std::ranges::max(axialSides(shape), {}, along);
    std::array cells{ahead(shape, from, best), ahead(shape, from, best)};
    for (const Cell heading : axialSides(shape))
        if (along(heading) == along(best)) cells[1] = ahead(shape, from, heading);
    if (cells[1] == from + way) std::swap(cells[0], cells[1]);
    return cells;
}

} // namespace gridwright
