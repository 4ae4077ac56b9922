// The drawing operations behind the editor's tools. All of them ignore what falls outside the grid.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/grid/grid.h>
#include <gridwright/grid/shape.h>

namespace gridwright {

struct Map;

/// Drags a round brush, `diameter` cells wide (from 1), from one cell to another. Consecutive cells share a side, so
/// even a thin wall has no gap that a diagonal step could pass. On hexagons the brush is a hexagon.
void paintLine(Grid& grid, Cell from, Cell to, int diameter, TerrainId terrain, Shape shape = {});

/// The cells that one touch of that brush paints, on the grid or off it.
std::vector<Cell> brushCells(Cell centre, int diameter, Shape shape = {});

/// Paints the border of `area`, `thickness` cells inwards.
void paintFrame(Grid& grid, Rect area, int thickness, TerrainId terrain);

/// Repaints the cells of the seed's terrain that are joined to it by their sides. If cancelled, some are left.
void floodFill(Grid& grid, Cell seed, TerrainId terrain, const Progress& progress = {});

/// The same on a map of any shape. It stops at two-way barriers, so it fills a room of thin walls.
void floodFill(Map& map, Cell seed, TerrainId terrain, const Progress& progress = {});

/// Puts all of `source` with its top left at `origin`.
void paste(Grid& grid, const Grid& source, Cell origin);

/// The cells in `area` as a grid of their own, whose size must pass `checkMapSize`. Where `area` reaches outside, they
/// are `ground`.
Grid cropped(const Grid& grid, Rect area, TerrainId ground);

/// Replaces each cell's terrain by its entry in `replacements`.
void translate(Grid& grid, const PerTerrain<TerrainId>& replacements);

/// The table for `translate` that changes nothing.
PerTerrain<TerrainId> identityTranslation();

} // namespace gridwright
