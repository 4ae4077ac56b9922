// A level: its cells, what they mean, and how one moves between them.
#pragma once

#include <gridwright/grid/grid.h>
#include <gridwright/grid/rules.h>

namespace gridwright {

struct Map {
    Grid grid;
    Terrains terrains = defaultTerrains();
    Rules rules;

    const Terrain& terrainAt(Cell cell) const { return *findTerrain(terrains, grid.at(cell)); }
    TerrainId ground() const { return terrains.front().id; }
    std::int64_t blockedCells() const;

    /// Those that cells hold, in the table's order.
    Terrains terrainsInUse() const;

    bool operator==(const Map&) const = default;
};

/// Refuses cells in `area` whose terrain is not in the table.
Status checkCells(const Grid& grid, Rect area, const Terrains& terrains);

} // namespace gridwright
