#include <gridwright/grid/shape.h>

#include <cmath>

namespace gridwright {
namespace {

/// From a hexagon's centre to a corner, which is also the length of a side.
constexpr float hexRadius = 0.57735027F;

constexpr std::array<Point, 4> squareCorners{{{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}}};
constexpr std::array<Point, 6> hexRowCorners{{{0, -hexRadius},
                                              {0.5F, -hexRadius / 2},
                                              {0.5F, hexRadius / 2},
                                              {0, hexRadius},
                                              {-0.5F, hexRadius / 2},
                                              {-0.5F, -hexRadius / 2}}};
constexpr std::array<Point, 6> hexColumnCorners{{{-hexRadius, 0},
                                                 {-hexRadius / 2, -0.5F},
                                                 {hexRadius / 2, -0.5F},
                                                 {hexRadius, 0},
                                                 {hexRadius / 2, 0.5F},
                                                 {-hexRadius / 2, 0.5F}}};

} // namespace

Cell Shape::cellAt(Point point) const {
    const Cell rounded{static_cast<int>(std::floor(point.x / pitch().x + 0.5F)),
                       static_cast<int>(std::floor(point.y / pitch().y + 0.5F))};
    if (kind == Kind::Square) return rounded;
    // Rounding takes no account of the shift or of the pointed ends, so it may give a neighbour.
    const auto squaredTo = [&](Cell cell) { return (centreOf(cell) - point).squaredLength(); };
    Cell nearest = rounded;
    for (Moves left = sides(rounded); left != 0;)
        nearest = std::ranges::min(nearest, rounded + steps[takeFirst(left)], {}, squaredTo);
    return nearest;
}

std::span<const Point> Shape::corners() const {
    if (kind == Kind::Square) return squareCorners;
    return kind == Kind::HexRows ? hexRowCorners : hexColumnCorners;
}

std::array<Point, 2> Shape::sideBetween(Cell a, Cell b) const {
    const Point across = centreOf(b) - centreOf(a);
    const Point middle = centreOf(a) + across * 0.5F;
    const Point half = Point{-across.y, across.x} * ((kind == Kind::Square ? 1 : hexRadius) / 2);
    return {middle - half, middle + half};
}

std::array<Point, 2> Shape::boxRound(Rect cells) const {
    // Two rows and two columns hold both the shifted and the unshifted cells.
    const Rect first = Rect::at(cells.origin(), {2, 2}).intersected(cells);
    const Rect last = Rect{cells.right() - 2, cells.bottom() - 2, 2, 2}.intersected(cells);
    Point low = centreOf(cells.origin());
    Point high = low;
    for (const Rect part : {first, last})
        for (const Cell cell : {part.origin(), Cell{part.right() - 1, part.bottom() - 1}})
            for (const Point corner : corners()) {
                const Point point = centreOf(cell) + corner;
                low = {std::min(low.x, point.x), std::min(low.y, point.y)};
                high = {std::max(high.x, point.x), std::max(high.y, point.y)};
            }
    return {low, high};
}

Shape Shape::seenFrom(Cell origin) const {
    return {kind, isShifted(origin) ? Stagger::Even : Stagger::Odd};
}

} // namespace gridwright
