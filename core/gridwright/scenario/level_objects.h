// What stands on a level besides its cells: zones, routes and other objects, imported or drawn here.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/grid/geometry.h>
#include <gridwright/grid/shape.h>
#include <gridwright/scenario/field.h>

#include <map>
#include <string>
#include <variant>

namespace gridwright {

/// Another object, zone, route or agent, by its name.
struct ObjectReference {
    std::string name;

    bool operator==(const ObjectReference&) const = default;
};

using PropertyValue = std::variant<std::string, double, bool, Cell, ObjectReference>;
using Property = std::variant<PropertyValue, std::vector<PropertyValue>>;
/// By name. The members of a class property are named as "stats.health".
using Properties = std::map<std::string, Property, std::less<>>;

/// What a level editor says of any object.
struct ObjectData {
    std::string className;
    Properties properties;
    std::string sourceId; ///< What the map's source knows it by. Empty if it was made here.

    bool operator==(const ObjectData&) const = default;
};

constexpr void describeFields(Of<ObjectData>, auto field) {
    field(&ObjectData::className, "class", "Class", "What kind of thing it is. Scripts can ask for all of a class",
          Field::Format2);
    field(&ObjectData::properties, "properties", "Properties", "A value that scripts can read", Field::Format2);
    field(&ObjectData::sourceId, "source_id", Field::Hidden, Field::Format2);
}

inline constexpr std::size_t maxLevelObjects = 100'000; ///< Of each kind.
inline constexpr std::size_t maxZoneCorners = 10'000;

enum class Outline : std::uint8_t { Rectangle, Ellipse, Capsule, Polygon };
inline constexpr std::array<std::string_view, 4> outlineNames{"rectangle", "ellipse", "capsule", "polygon"};

/// A named region. `scenario/zones.h` says which cells it holds.
struct Zone {
    static constexpr std::string_view kind = "zone";
    static constexpr std::size_t limit = maxLevelObjects;

    Id<Zone> id;
    std::string name;
    Rect area{0, 0, 1, 1}; ///< No cell outside it is in the zone.
    Outline outline = Outline::Rectangle;
    /// A polygon's corners, or else the four of the outline's box, which may be turned. With none the box is the area.
    /// They are in the plane of the map's `Shape`, placed so that the area's first cell has its centre at 0.5,0.5.
    std::vector<Point> corners;
    ObjectData data;

    bool operator==(const Zone&) const = default;
};

constexpr void describeFields(Of<Zone>, auto field) {
    describeIdAndName<Zone>(field);
    field(&Zone::area, "", "Place", "A cell, or an area such as 2,2 to 9,5");
    field(&Zone::outline, "shape", "Shape", "It holds the cells whose centres are inside",
          Field::Choices{outlineNames});
    field(&Zone::corners, "corners", Field::Hidden);
    field(&Zone::data, "");
}

/// A line of cells, which any number of agents may have as their waypoints.
struct Route {
    static constexpr std::string_view kind = "route";
    static constexpr std::size_t limit = maxLevelObjects;

    Id<Route> id;
    std::string name;
    std::vector<Cell> points;
    ObjectData data;

    bool operator==(const Route&) const = default;
};

constexpr void describeFields(Of<Route>, auto field) {
    describeIdAndName<Route>(field);
    field(&Route::points, "points", "Points", "Its cells in order, such as 4,3  16,3", Field::Range{0, maxMapSide - 1});
    field(&Route::data, "");
}

/// A point, a tile object or an entity: a key, a chest or a spawn point.
struct LevelObject {
    static constexpr std::string_view kind = "object";
    static constexpr std::size_t limit = maxLevelObjects;

    Id<LevelObject> id;
    std::string name;
    Rect area{0, 0, 1, 1};
    ObjectData data;

    bool operator==(const LevelObject&) const = default;
};

constexpr void describeFields(Of<LevelObject>, auto field) {
    describeIdAndName<LevelObject>(field);
    field(&LevelObject::area, "", "Place", "A cell, or an area such as 2,2 to 9,5");
    field(&LevelObject::data, "");
}

} // namespace gridwright
