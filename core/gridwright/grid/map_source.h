// Where an imported map came from, and how that file's contents became terrains. The core only stores this.
#pragma once

#include <gridwright/grid/geometry.h>
#include <gridwright/grid/terrain.h>

namespace gridwright {

struct MappingRule {
    std::string selector; ///< Such as "layer=Walls", "value=1" or "dark".
    TerrainId terrain = wallTerrain;

    bool operator==(const MappingRule&) const = default;
};

enum class ObjectRole : std::uint8_t { Agent, Door, Link };
inline constexpr std::array<std::string_view, 3> objectRoleNames{"agent", "door", "link"};

/// What the objects or entities of one class become. Without a rule they stay zones, routes and objects.
struct ObjectRule {
    std::string className;
    ObjectRole role = ObjectRole::Agent;
    std::string type; ///< The name of an agent's type, which is made if there is none. By default, the class's.

    bool operator==(const ObjectRule&) const = default;
};

inline constexpr int maxCellSize = 1024;

/// How far from 0,0 a source may lie, which leaves room for sums of its coordinates.
inline constexpr int maxSourceCoordinate = 200'000'000;

struct Mapping {
    std::vector<MappingRule> rules; ///< With none, the walls are what the file says they are.
    std::string level;              ///< Of a file that holds several. With none, the first.
    int threshold = 128;            ///< A pixel is dark when its brightness, from 0 to 255, is less.
    int cellSize = 1;               ///< How many of the file's pixels or tiles make a cell's side.
    bool thinWalls = false;         ///< Such a cell is blocked when any part is, not only when half is.
    std::vector<ObjectRule> objects;

    bool operator==(const Mapping&) const = default;
};

/// One map of a Tiled world, or one level of an LDtk world, in the source's own coordinates.
struct WorldMap {
    std::string name;
    Cell origin;
    int width = 0;
    int height = 0;

    Rect area() const { return {origin.x, origin.y, width, height}; }
    bool operator==(const WorldMap&) const = default;
};

struct MapSource {
    std::string path;               ///< Empty for none. Absolute in memory, and from the scenario's folder on disk.
    std::vector<std::string> parts; ///< The tilesets, images and such that it refers to, from its own folder.
    Mapping mapping;
    Cell origin;                ///< The source's own coordinates of the map's cell 0,0.
    std::vector<WorldMap> maps; ///< Of a world, as they lay at the last import.

    bool operator==(const MapSource&) const = default;
};

} // namespace gridwright
