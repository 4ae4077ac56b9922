// Seeded map generators. The same recipe gives the same cells on every platform.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/grid/grid.h>

namespace gridwright {

enum class Generator : std::uint8_t {
    RandomWalls, ///< Exactly `density` of the cells are walls.
    Maze,        ///< One route between any two places, in corridors `scale` cells wide.
    Rooms,       ///< Rooms of about `scale` cells a side, all joined by doors.
    Caves,       ///< Noise of `density`, smoothed by a cellular automaton.
};

struct Recipe {
    Generator generator = Generator::RandomWalls;
    Size size; ///< It must pass `checkMapSize`.
    std::uint64_t seed = 1;
    double density = 0.2; ///< From 0 to 1.
    int scale = 1;        ///< In cells, from 1.
    TerrainId floor = floorTerrain;
    TerrainId wall = wallTerrain;
};

/// If cancelled, the grid has its size but is unfinished.
Grid generate(const Recipe& recipe, Progress& progress);
Grid generate(const Recipe& recipe);

} // namespace gridwright
