// Seeded map generators. The same recipe gives the same cells on every platform.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/grid/grid.h>
#include <gridwright/grid/shape.h>

namespace gridwright {

struct Map;

enum class Generator : std::uint8_t {
    RandomWalls, ///< Exactly `density` of the cells are walls.
    Maze,        ///< One route between any two places, in corridors `scale` cells wide.
    Rooms,       ///< Rooms of about `scale` cells a side, all joined by doors.
    Caves,       ///< Noise of `density`, smoothed by a cellular automaton.
    ThinMaze,    ///< A maze whose walls are barriers, so every cell is floor.
};

struct Recipe {
    Generator generator = Generator::RandomWalls;
    Size size; ///< It must pass `checkMapSize`.
    std::uint64_t seed = 1;
    double density = 0.2; ///< From 0 to 1.
    int scale = 1;        ///< In cells, from 1.
    TerrainId floor = floorTerrain;
    TerrainId wall = wallTerrain;
    Shape shape;
};

/// If cancelled, the grid has its size but is unfinished.
Grid generate(const Recipe& recipe, Progress& progress);
Grid generate(const Recipe& recipe);

/// Those cells with their shape and barriers, and the default terrains.
Map generateMap(const Recipe& recipe, Progress& progress);
Map generateMap(const Recipe& recipe);

} // namespace gridwright
