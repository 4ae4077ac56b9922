#include <gridwright/world/state/heading.h>

#include <gridwright/search/common/line_walk.h>

namespace gridwright {
namespace {

// Clockwise, as `axialSides` are.
constexpr std::array<Cell, 8> squareHeadings{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

} // namespace

Cell nearestHexHeading(Cell axialOffset) {
    // Twice the dot product, for axes that meet at 60 degrees.
    const Cell dual{2 * axialOffset.x + axialOffset.y, axialOffset.x + 2 * axialOffset.y};
    return std::ranges::max(axialSides({Shape::Kind::HexRows}), {},
                            [&](Cell heading) { return heading.x * dual.x + heading.y * dual.y; });
}

Cell turnedBy(Shape shape, Cell heading, int sides) {
    const auto headings = shape.hasDiagonals() ? std::span<const Cell>(squareHeadings) : axialSides(shape);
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
