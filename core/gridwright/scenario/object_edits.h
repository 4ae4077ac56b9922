// Moves, resizes, renames and removes zones, routes and objects.
#pragma once

#include <gridwright/scenario/edit.h>

namespace gridwright {

/// The smallest area that holds all of it. It is empty for a route with no points.
Rect boundsOf(const Route& route);
inline Rect boundsOf(const Zone& zone) {
    return zone.area;
}
inline Rect boundsOf(const LevelObject& object) {
    return object.area;
}

/// The item with those bounds. A zone's corners are stretched to match, and a route is only moved.
Zone withBounds(Zone zone, Rect bounds, Shape shape);
Route withBounds(Route route, Rect bounds, Shape shape);
LevelObject withBounds(LevelObject object, Rect bounds, Shape shape);

/// The zone as a polygon with these corners, which are in the plane of the map.
Zone withCorners(Zone zone, std::vector<Point> corners, Shape shape);

/// A new polygon has the corners of the old outline's box. A former polygon takes its area as its box.
Zone withOutline(Zone zone, Outline outline, Shape shape);

/// Like `putItem`, but if that renames the item, the properties that refer to it get the new name.
/// `Item` is one of the kinds of `MapItem`.
template <typename Item>
Result<Edit> putKeepingReferences(const World& world, Item item);

/// An error that names what uses the item, if anything does.
Status checkUnused(const World& world, const Zone& zone);
Status checkUnused(const World& world, const Route& route);

/// Calls `visit(reference)` for each `ObjectReference` that the property is or lists.
void forEachObjectReference(auto& property, auto visit) {
    const auto take = [&visit](auto& value) {
        if (auto* reference = std::get_if<ObjectReference>(&value)) visit(*reference);
    };
    if (auto* single = std::get_if<PropertyValue>(&property))
        take(*single);
    else
        std::ranges::for_each(std::get<std::vector<PropertyValue>>(property), take);
}

/// Calls `visit(item)` for each of the world's items that has a class and properties.
void forEachMapItem(auto& world, auto visit) {
    std::ranges::for_each(world.objects, visit);
    std::ranges::for_each(world.zones, visit);
    std::ranges::for_each(world.routes, visit);
    std::ranges::for_each(world.placements, visit);
}

} // namespace gridwright
