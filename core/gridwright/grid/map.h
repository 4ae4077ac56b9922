// A level: its cells, what they mean, and how one moves between them.
#pragma once

#include <gridwright/base/shared.h>
#include <gridwright/grid/barriers.h>
#include <gridwright/grid/grid.h>
#include <gridwright/grid/links.h>
#include <gridwright/grid/map_source.h>
#include <gridwright/grid/rules.h>

namespace gridwright {

/// A named cell, such as a spawn point or a door.
struct Marker {
    std::string name;
    Cell cell;

    bool operator==(const Marker&) const = default;
};

using Markers = std::vector<Marker>;

/// A plain value that is cheap to copy. Every cell must hold one of `terrains`, which `checkCells` tests.
struct Map {
    Grid grid;
    Terrains terrains = defaultTerrains();
    Rules rules;
    Shared<Markers> markers;
    Shared<MapSource> source;
    Shape shape;
    Barriers barriers;
    Shared<Links> links;

    /// `cell` must be on the map.
    const Terrain& terrainAt(Cell cell) const { return *findTerrain(terrains, grid.at(cell)); }

    /// What the eraser paints, and what new cells get.
    TerrainId ground() const { return terrains.front().id; }

    /// This and `terrainsInUse` take a pass over the map.
    std::int64_t blockedCells() const;

    /// The terrains that at least one cell has, in the table's order.
    Terrains terrainsInUse() const;

    /// The marker of that name, in any letter case if none has it exactly, or null.
    const Marker* findMarker(std::string_view name) const;

    /// The cell that "x,y" or a marker's name stands for. It may be off the map.
    std::optional<Cell> locate(std::string_view text) const;

    bool operator==(const Map&) const = default;
};

/// Refuses cells in `area` whose terrain is not in the table.
Status checkCells(const Grid& grid, Rect area, const Terrains& terrains);

/// Refuses a marker outside `bounds`.
Status checkMarkers(const Markers& markers, Rect bounds);

} // namespace gridwright
