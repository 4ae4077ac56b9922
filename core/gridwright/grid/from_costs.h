// Makes a map of a game's own tiles.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/grid/map.h>

#include <cmath>

namespace gridwright {

/// `costAt(cell)` gives a cost from 0.01 to 1000, which is rounded to hundredths, or 0 for a wall. So a bool for
/// "walkable" will do. Each distinct cost becomes a terrain. Refuses any other cost, more costs than the table of
/// terrains holds, and a size past the limits.
template <typename CostAt>
Result<Map> mapFromCosts(Size size, CostAt costAt, Rules rules = {}) {
    if (auto checked = checkMapSize(size.width, size.height); !checked) return checked.error();
    Map map{Grid(size), defaultTerrains(), rules};
    std::vector<TerrainId> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto number = static_cast<double>(costAt(Cell{x, y}));
            // A float holds 0.1 too roughly to pass as hundredths, so it is rounded to them first.
            const Result<Cost> cost =
                number == 0 ? Result(blockedCost) : costFromNumber(std::round(number * unitCost) / unitCost);
            if (!cost) return Error{concat("at ", toString(Cell{x, y}), ": ", cost.error().message)};
            auto terrain = std::ranges::find(map.terrains, *cost, &Terrain::cost);
            if (terrain == map.terrains.end()) {
                const auto id = unusedTerrainId(map.terrains);
                if (!id) return Error{concat("a map can have at most ", map.terrains.size(), " different costs")};
                terrain = map.terrains.insert(terrain, {*id, "cost " + costToString(*cost), 0xb39572, *cost});
            }
            row[x] = terrain->id;
        }
        map.grid.writeRow({0, y}, row);
    }
    return map;
}

} // namespace gridwright
