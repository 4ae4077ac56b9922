// The crowd example at any size.
#pragma once

#include "support/core/runs.h"

#include <cmath>

namespace gridwright::testing {

/// The map shrinks with the crowd, so that each agent has as many neighbours.
inline Scenario crowdOf(std::int64_t agents) {
    Scenario scenario = example("crowd");
    const double share = static_cast<double>(agents) / 100'000;
    const int side = static_cast<int>(1024 * std::sqrt(share));
    const Grid walls = scenario.map.grid;
    Grid& grid = scenario.map.grid = Grid({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            grid.set({x, y}, walls.at({x % 1024, y % 1024}));
    scenario.map.markers = Markers{{"shrine", {side / 128 * 64 + 2, side / 128 * 64 + 2}}};
    for (Placement& placement : scenario.world.placements) {
        placement.area = grid.bounds();
        placement.count = static_cast<int>(placement.count * share);
    }
    return scenario;
}

} // namespace gridwright::testing
