#include <gridwright/scenario/object_edits.h>

#include <gridwright/scenario/object_index.h>
#include <gridwright/scenario/zones.h>

#include <cmath>

namespace gridwright {
namespace {

/// The cells whose centres may lie inside the polygon, or else one that is beside it.
Rect areaRound(const std::vector<Point>& corners, Shape shape) {
    const auto span = [&](float Point::*axis, bool shifted) {
        const auto [low, high] = std::ranges::minmax(corners, {}, axis);
        const float pitch = shape.pitch().*axis;
        const auto limited = [](float index) { return static_cast<int>(std::clamp(index, 0.0F, maxMapSide - 1.0F)); };
        const int first = limited(std::ceil((low.*axis - (shifted ? 0.5F : 0)) / pitch));
        return std::pair(first, std::max(first, limited(std::floor(high.*axis / pitch))));
    };
    const auto [left, right] = span(&Point::x, shape.kind == Shape::Kind::HexRows);
    const auto [top, bottom] = span(&Point::y, shape.kind == Shape::Kind::HexColumns);
    return Rect::spanning({left, top}, {right, bottom});
}

/// Calls `visit(reference)` for each reference to that name.
void forEachReferenceTo(auto& world, const std::string& name, auto visit) {
    forEachMapItem(world, [&](auto& item) {
        for (auto& entry : item.data.properties)
            forEachObjectReference(entry.second, [&](auto& reference) {
                if (reference.name == name) visit(reference);
            });
    });
}

bool isReferredTo(const World& world, const std::string& name) {
    bool found = false;
    forEachReferenceTo(world, name, [&found](const ObjectReference&) { found = true; });
    return found;
}

Error stillInUse(const auto& item, const auto& user) {
    return {concat(titleOf(item), " cannot be removed, because ", titleOf(user), " uses it. Give that ", user.kind,
                   " another ", item.kind, ", or none, first")};
}

} // namespace

Rect boundsOf(const Route& route) {
    if (route.points.empty()) return {};
    Cell low = route.points.front();
    Cell high = low;
    for (const Cell point : route.points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return Rect::spanning(low, high);
}

Zone withBounds(Zone zone, Rect bounds, Shape shape) {
    if (bounds == zone.area) return zone;
    if (bounds.size() != zone.area.size()) {
        const auto [oldLow, oldHigh] = shape.boxRound(zone.area);
        const auto [low, high] = shape.boxRound(bounds);
        const Point scale{(high.x - low.x) / (oldHigh.x - oldLow.x), (high.y - low.y) / (oldHigh.y - oldLow.y)};
        for (Point& corner : zone.corners) {
            const Point offset = corner + originOfCorners(zone.area, shape) - oldLow;
            corner = low + Point{offset.x * scale.x, offset.y * scale.y} - originOfCorners(bounds, shape);
        }
    }
    zone.area = bounds;
    // Among hexagons, the cells round a polygon depend on whether it begins in a shifted row.
    const bool refits = zone.outline == Outline::Polygon && !shape.hasDiagonals();
    return refits ? withCorners(zone, edgeOnMap(zone, shape), shape) : zone;
}

Route withBounds(Route route, Rect bounds, Shape /*shape*/) {
    const Cell offset = bounds.origin() - boundsOf(route).origin();
    for (Cell& point : route.points)
        point = point + offset;
    return route;
}

LevelObject withBounds(LevelObject object, Rect bounds, Shape /*shape*/) {
    object.area = bounds;
    return object;
}

Zone withCorners(Zone zone, std::vector<Point> corners, Shape shape) {
    zone.outline = Outline::Polygon;
    zone.area = areaRound(corners, shape);
    for (Point& corner : corners)
        corner = corner - originOfCorners(zone.area, shape);
    zone.corners = std::move(corners);
    return zone;
}

Zone withOutline(Zone zone, Outline outline, Shape shape) {
    if (outline == zone.outline) return zone;
    if (zone.outline == Outline::Polygon) zone.corners.clear();
    zone.outline = Outline::Rectangle;
    if (outline == Outline::Polygon) zone.corners = edgeOf(zone, shape);
    zone.outline = outline;
    return zone;
}

template <typename Item>
Result<Edit> putKeepingReferences(const World& world, Item item) {
    const Item* old = findById(itemsOf<Item>(world), item.id);
    if (!old || old->name == item.name) return Edit(putItem(std::move(item)));
    const ObjectIndex index(world);
    const bool isMeant = index.find(old->name) == MapItem(old) && isReferredTo(world, old->name);
    if (const auto namesake = index.find(item.name); namesake && (isMeant || isReferredTo(world, item.name)))
        return Error{concat(std::visit([](const auto* other) { return titleOf(*other); }, *namesake),
                            " has that name, and the properties that refer to it could not tell the two apart")};
    if (!isMeant) return Edit(putItem(std::move(item)));
    SetWorld renamed{world};
    *findById(itemsOf<Item>(renamed.world), item.id) = item;
    forEachReferenceTo(renamed.world, old->name, [&item](ObjectReference& reference) { reference.name = item.name; });
    return Edit(std::move(renamed));
}

template Result<Edit> putKeepingReferences(const World&, LevelObject);
template Result<Edit> putKeepingReferences(const World&, Zone);
template Result<Edit> putKeepingReferences(const World&, Route);
template Result<Edit> putKeepingReferences(const World&, Placement);

Status checkUnused(const World& world, const Zone& zone) {
    for (const Gate& gate : world.gates)
        if (gate.zone == zone.id) return stillInUse(zone, gate);
    return {};
}

Status checkUnused(const World& world, const Route& route) {
    for (const Placement& placement : world.placements)
        if (placement.prototype.route == route.id) return stillInUse(route, placement);
    for (const Spawner& spawner : world.spawners)
        if (spawner.prototype.route == route.id) return stillInUse(route, spawner);
    return {};
}

} // namespace gridwright
