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

} // namespace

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
    Point from = edge_.back();
    for (const Point to : edge_) {
        if ((from.y <= centre.y) != (to.y <= centre.y))
            inside ^= centre.x < from.x + (centre.y - from.y) / (to.y - from.y) * (to.x - from.x);
        from = to;
    }
    return inside;
}

} // namespace gridwright
