#include <gridwright/scenario/zones.h>

#include <gridwright/base/portable_math.h>

#include <cmath>
#include <numbers>

namespace gridwright {
namespace {

/// From the plane of the map to that of `Zone::corners`.
Point inZonePlane(Point point, Rect area, Shape shape) {
    return point - shape.centreOf(area.origin()) + Point{0.5F, 0.5F};
}

std::vector<Point> boxOf(const Zone& zone, Shape shape) {
    if (zone.corners.size() == 4) return zone.corners;
    const auto [first, last] = shape.boxRound(zone.area);
    const Point low = inZonePlane(first, zone.area, shape);
    const Point high = inZonePlane(last, zone.area, shape);
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

/// Calls `visit(x)` wherever the edge crosses the level line at `y`.
void forEachCrossing(const std::vector<Point>& edge, float y, auto visit) {
    Point from = edge.back();
    for (const Point to : edge) {
        if ((from.y <= y) != (to.y <= y)) visit(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
        from = to;
    }
}

} // namespace

Point originOfCorners(Rect area, Shape shape) {
    return shape.centreOf(area.origin()) - Point{0.5F, 0.5F};
}

std::vector<Point> edgeOnMap(const Zone& zone, Shape shape) {
    std::vector<Point> edge = edgeOf(zone, shape);
    for (Point& corner : edge)
        corner = corner + originOfCorners(zone.area, shape);
    return edge;
}

std::vector<Point> edgeOf(const Zone& zone, Shape shape) {
    if (zone.outline == Outline::Polygon && !zone.corners.empty()) return zone.corners;
    std::vector<Point> box = boxOf(zone, shape);
    if (zone.outline != Outline::Ellipse && zone.outline != Outline::Capsule) return box;

    const Point across = box[1] - box[0];
    const Point down = box[3] - box[0];
    Point radius{0.5F, 0.5F}; // As a share of the box's sides.
    if (zone.outline == Outline::Capsule && across.squaredLength() > 0 && down.squaredLength() > 0) {
        const float aspect = std::sqrt(across.squaredLength() / down.squaredLength());
        radius = {std::min(0.5F, 0.5F / aspect), std::min(0.5F, 0.5F * aspect)};
    }
    constexpr int sides = 64;
    std::vector<Point> edge;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * (i + 0.5) / sides;
        const auto share = [](double unit, float round) {
            return 0.5F + (unit < 0 ? round - 0.5F : 0.5F - round) + round * static_cast<float>(unit);
        };
        edge.push_back(box[0] + across * share(portable::cos(angle), radius.x) +
                       down * share(portable::sin(angle), radius.y));
    }
    return edge;
}

ZoneCells::ZoneCells(const Zone& zone, Shape shape) : area_(zone.area), shape_(shape) {
    const auto& corners = zone.corners;
    const bool upright = corners.size() != 4 || corners[0].x == corners[1].x || corners[0].y == corners[1].y;
    const bool whole = (zone.outline == Outline::Rectangle && upright) || area_.width == 1 || area_.height == 1;
    if (!whole) edge_ = edgeOf(zone, shape);
}

bool ZoneCells::contains(Cell cell) const {
    if (!area_.contains(cell)) return false;
    if (edge_.empty()) return true;
    const Point centre = inZonePlane(shape_.centreOf(cell), area_, shape_);
    bool inside = false;
    forEachCrossing(edge_, centre.y, [&](float x) { inside ^= centre.x < x; });
    return inside;
}

std::vector<Cell> ZoneCells::cellsIn(Rect part, Cell stride) const {
    part = part.intersected(area_);
    std::vector<Cell> cells;
    std::array<std::vector<float>, 2> crossings; // For even and odd columns, whose centres may not be level.
    for (int y = part.y; y < part.bottom(); y += stride.y) {
        for (int column = 0; column < 2 && !edge_.empty(); ++column) {
            std::vector<float>& found = crossings[column];
            found.clear();
            forEachCrossing(edge_, inZonePlane(shape_.centreOf({column, y}), area_, shape_).y,
                            [&found](float x) { found.push_back(x); });
            std::ranges::sort(found);
        }
        for (Cell cell{part.x, y}; cell.x < part.right(); cell.x += stride.x) {
            const std::vector<float>& found = crossings[cell.x & 1];
            const float x = inZonePlane(shape_.centreOf(cell), area_, shape_).x;
            if (edge_.empty() || (found.end() - std::ranges::upper_bound(found, x)) % 2 == 1) cells.push_back(cell);
        }
    }
    return cells;
}

} // namespace gridwright
