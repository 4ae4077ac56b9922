#include "shared_map.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>

namespace gridwright::c {

Cost SharedMap::costAt(Cell cell) const {
    const std::lock_guard lock(editing_);
    return map_.terrainAt(cell).cost;
}

Status SharedMap::setCost(Rect area, Cost cost) {
    if (area.empty()) return {};
    const std::lock_guard lock(editing_);
    // Another terrain of the same cost keeps its name.
    if (area.size() == Size{1, 1} && map_.terrainAt(area.origin()).cost == cost) return {};
    const Result<TerrainId> terrain = terrainFor(cost, area);
    if (!terrain) return terrain.error();
    edited_.store(true, std::memory_order_release);
    map_.grid.fill(area, *terrain);
    return {};
}

Result<TerrainId> SharedMap::terrainFor(Cost cost, Rect replaced) {
    Terrains& terrains = map_.terrains;
    if (const auto same = std::ranges::find(terrains, cost, &Terrain::cost); same != terrains.end()) return same->id;
    std::optional<TerrainId> id = unusedTerrainId(terrains);
    if (!id) {
        // Counting takes a pass over the map, so it frees all that it can at once.
        const auto everywhere = map_.grid.census(map_.grid.bounds());
        const auto inside = map_.grid.census(replaced);
        const TerrainId ground = map_.ground();
        std::erase_if(terrains, [&](const Terrain& terrain) {
            return terrain.id != ground && terrain.id != wallTerrain && everywhere[terrain.id] == inside[terrain.id];
        });
        id = unusedTerrainId(terrains);
    }
    if (!id) return Error{concat("a map can have at most ", terrains.size(), " different costs")};
    terrains.push_back({*id, "cost " + costToString(cost), 0xb39572, cost});
    return *id;
}

const char* SharedMap::toScenario() {
    const std::lock_guard lock(editing_);
    scenario_ = writeScenario({.map = map_});
    return scenario_.c_str();
}

SharedMap::Searchable SharedMap::searchable() {
    for (;;) {
        if (edited_) catchUp();
        std::shared_lock lock(searching_);
        if (searchMap_) return {std::move(lock), searchMap_};
    }
}

void SharedMap::catchUp() {
    // Threads queue here, and not for `searching_`, which a stream of later searches could keep from them.
    const std::lock_guard turn(catchingUp_);
    if (!edited_) return;
    const std::lock_guard noSearches(searching_);
    const std::lock_guard noEdits(editing_);
    std::shared_ptr<SearchMap> updated = std::move(searchMap_);
    if (updated)
        updated->update(map_);
    else
        updated = std::make_shared<SearchMap>(map_);
    searchMap_ = std::move(updated);
    edited_ = false;
}

} // namespace gridwright::c
