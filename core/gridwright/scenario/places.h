// Moves all that has a place on the map, for when the map's frame changes.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/scenario/paths.h>
#include <gridwright/scenario/world.h>

namespace gridwright {

/// Calls `visit(value)` for each value of that type in a property, which may be a list.
template <typename Value>
void forEachValueIn(Property& property, auto visit) {
    auto* list = std::get_if<std::vector<PropertyValue>>(&property);
    for (PropertyValue& value : list ? std::span(*list) : std::span(&std::get<PropertyValue>(property), 1))
        if (Value* found = std::get_if<Value>(&value)) visit(*found);
}

/// Calls `onCell(cell)` for each waypoint, point of a route and cell in a property, and `onItem(item)` for each item
/// that has an `area`.
void forEachPlace(World& world, auto onCell, auto onItem) {
    const auto visit = [&](auto& item) {
        if constexpr (requires { item.area; }) onItem(item);
        if constexpr (requires { item.points; }) std::ranges::for_each(item.points, onCell);
        if constexpr (requires { item.prototype; }) std::ranges::for_each(item.prototype.waypoints, onCell);
        if constexpr (requires { item.data; })
            for (auto& entry : item.data.properties)
                forEachValueIn<Cell>(entry.second, onCell);
    };
    std::ranges::for_each(world.zones, visit);
    std::ranges::for_each(world.routes, visit);
    std::ranges::for_each(world.objects, visit);
    std::ranges::for_each(world.spawners, visit);
    std::ranges::for_each(world.placements, visit);
}

/// This may leave things off the map, and at coordinates that `checkWorld` refuses.
void shiftWorld(World& world, Cell offset);

/// Cuts zones to `bounds`, and removes the zones and objects that are wholly outside, with the gates on those zones.
/// All else that is outside goes to the nearest edge.
void cropWorld(World& world, Rect bounds, Shape shape);

/// Keeps each zone's outline over the same columns and rows, which lie closer together among hexagons.
void reshapeWorld(World& world, Shape from, Shape to);

/// The map cropped or extended to `area`, whose size must pass `checkMapSize`. It drops the markers, barriers and links
/// outside.
Map reframed(const Map& map, Rect area);

/// Moves each stop that is on one of the markers `before` to the marker of that name in `after`.
void followMarkers(Paths& paths, const Markers& before, const Markers& after);

/// Clears the queries' expected path lengths, which held only for the old map.
void forgetLengths(Paths& paths);

/// Whether a path may have another length on one than on the other, under the same rules and costs.
bool layoutsDiffer(const Map& a, const Map& b);

} // namespace gridwright
