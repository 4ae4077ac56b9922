#include <gridwright/grid/map.h>

#include <gridwright/base/text.h>

namespace gridwright {

std::int64_t Map::blockedCells() const {
    const auto counts = grid.census(grid.bounds());
    std::int64_t blocked = 0;
    for (const Terrain& terrain : terrains)
        if (terrain.blocked()) blocked += counts[terrain.id];
    return blocked;
}

Terrains Map::terrainsInUse() const {
    const auto counts = grid.census(grid.bounds());
    Terrains used = terrains;
    std::erase_if(used, [&](const Terrain& terrain) { return counts[terrain.id] == 0; });
    return used;
}

Status checkCells(const Grid& grid, Rect area, const Terrains& terrains) {
    const auto counts = grid.census(area);
    for (std::size_t id = 0; id < counts.size(); ++id)
        if (counts[id] > 0 && !findTerrain(terrains, static_cast<TerrainId>(id)))
            return Error{concat("cells hold '", static_cast<char>(id), "', which is no terrain's symbol")};
    return {};
}

} // namespace gridwright
