#include <gridwright/io/levels/objects_geometry.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// In cells. It is under a pixel of any tile, and above what floats lose on the largest map.
constexpr double placeTolerance = 1.0 / 256;

/// Keeps what is far off the map within the range of ints and of exact floats.
double nearTheMap(double place) {
    return std::clamp(place, -2.0 * maxMapSide, 2.0 * maxMapSide);
}

Vec2 widened(Point point) {
    return {point.x, point.y};
}

Point narrowed(Vec2 place) {
    return {static_cast<float>(nearTheMap(place.x)), static_cast<float>(nearTheMap(place.y))};
}

bool isSamePlace(Vec2 a, Vec2 b) {
    return std::abs(a.x - b.x) < placeTolerance && std::abs(a.y - b.y) < placeTolerance;
}

} // namespace

MapFrame::MapFrame(const Level& level, const Map& map, int side)
    : shape_(map.shape), bounds_(map.grid.bounds()), origin_(level.centreOf(level.bounds.origin()) - Vec2{0.5, 0.5}),
      side_(side) {}

std::optional<Cell> MapFrame::cellAt(Vec2 position) const {
    const Vec2 place = onMap(position);
    const auto [low, high] = shape_.boxRound(bounds_);
    const Vec2 inPlane = place - Vec2{0.5, 0.5} + widened(shape_.centreOf({}));
    if (inPlane.x < low.x || inPlane.y < low.y || inPlane.x > high.x || inPlane.y > high.y) return std::nullopt;
    return bounds_.clamp(nearestCell(place));
}

Zone MapFrame::zoneOf(const Object& object) const {
    using enum Object::Kind;
    Zone zone{.area = cellsCentredIn(boxOf(object.points)).intersected(bounds_)};
    if (object.kind == Point) {
        const auto cell = cellAt(object.anchor);
        zone.area = cell ? Rect::at(*cell, {1, 1}) : Rect{};
    }
    if (zone.area.empty() || object.kind == Point || object.kind == Polyline) return zone;
    zone.outline = object.kind == Ellipse   ? Outline::Ellipse
                   : object.kind == Capsule ? Outline::Capsule
                   : object.kind == Polygon ? Outline::Polygon
                                            : Outline::Rectangle;
    if (zone.outline != Outline::Polygon && isBoxRound(object.points, zone.area)) return zone;
    for (const Vec2 point : object.points)
        zone.corners.push_back(narrowed(onMap(point) - centreOf(zone.area.origin()) + Vec2{0.5, 0.5}));
    return zone;
}

std::vector<Cell> MapFrame::cellsAlong(const Points& points) const {
    std::vector<Cell> cells;
    if (points.empty() || (cellsCentredIn(boxOf(points)).intersected(bounds_).empty() &&
                           std::ranges::none_of(points, [this](Vec2 point) { return cellAt(point).has_value(); })))
        return cells;
    for (const Vec2 point : points)
        cells.push_back(bounds_.clamp(nearestCell(onMap(point))));
    return cells;
}

bool MapFrame::isSmall(const Object& object) const {
    const Vec2 size = boxOf(object.points).size;
    return std::max(size.x, size.y) < 2;
}

std::vector<std::pair<Cell, Cell>> MapFrame::sidesAlong(const Points& points) const {
    const auto ends = shape_.sideBetween({}, {1, 0});
    const double sideLength = std::sqrt((ends[1] - ends[0]).squaredLength());
    std::vector<std::pair<Cell, Cell>> sides;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 from = widened(narrowed(onMap(points[i - 1])));
        const Vec2 along = widened(narrowed(onMap(points[i]))) - from;
        const auto count = static_cast<int>(std::round(std::sqrt(along.x * along.x + along.y * along.y) / sideLength));
        for (int k = 0; k < count; ++k) {
            const Vec2 middle = from + along * ((k + 0.5) / count);
            const Vec2 right = Vec2{-along.y, along.x} / (2.0 * count);
            const Cell a = nearestCell(middle - right);
            const Cell b = nearestCell(middle + right);
            if (bounds_.contains(a) && bounds_.contains(b) && shape_.shareSide(a, b)) sides.emplace_back(a, b);
        }
    }
    return sides;
}

Box MapFrame::boxOf(const Points& points) const {
    const Box box = Box::around(points);
    return {onMap(box.origin), box.size / side_};
}

Vec2 MapFrame::centreOf(Cell cell) const {
    return widened(shape_.centreOf(cell) - shape_.centreOf({})) + Vec2{0.5, 0.5};
}

Cell MapFrame::nearestCell(Vec2 place) const {
    if (!shape_.hasDiagonals()) return shape_.cellAt(narrowed(place - Vec2{0.5, 0.5}) + shape_.centreOf({}));
    return {static_cast<int>(std::floor(nearTheMap(place.x))), static_cast<int>(std::floor(nearTheMap(place.y)))};
}

/// Along an axis on which the box holds no centre, it has the cell under its middle.
Rect MapFrame::cellsCentredIn(const Box& box) const {
    // The box round some hexagons has the centres of others on its edge.
    const double inset = shape_.hasDiagonals() ? 0 : placeTolerance;
    const Cell middle = nearestCell(box.centre());
    const auto span = [&](double start, double length, double firstCentre, double step) {
        const auto index = [&](double place) {
            return static_cast<int>(std::ceil(nearTheMap((place - firstCentre) / step)));
        };
        return std::pair(index(start + inset), index(start + length - inset));
    };
    // Cells of the same evenness form an upright lattice, in every shape.
    Rect cells;
    for (const Cell first : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
        const auto [left, right] = span(box.origin.x, box.size.x, centreOf(first).x, 2 * shape_.pitch().x);
        const auto [top, bottom] = span(box.origin.y, box.size.y, centreOf(first).y, 2 * shape_.pitch().y);
        Rect part{first.x + 2 * left, first.y + 2 * top, 2 * (right - left) - 1, 2 * (bottom - top) - 1};
        if (box.size.x < 1 - placeTolerance) part = {middle.x, part.y, 1, part.height};
        if (box.size.y < 1 - placeTolerance) part = {part.x, middle.y, part.width, 1};
        cells = cells.united(part);
    }
    return cells.empty() ? Rect::at(middle, {1, 1}) : cells;
}

bool MapFrame::isBoxRound(const Points& corners, Rect area) const {
    const auto [low, high] = shape_.boxRound(area);
    const Vec2 shift = Vec2{0.5, 0.5} - widened(shape_.centreOf({}));
    return std::ranges::all_of(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}}, [&](Point wanted) {
        return std::ranges::any_of(corners, [&](Vec2 one) { return isSamePlace(onMap(one), widened(wanted) + shift); });
    });
}

} // namespace gridwright::levels
