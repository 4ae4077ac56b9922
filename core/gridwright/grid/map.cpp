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

const Marker* Map::findMarker(std::string_view name) const {
    auto found = std::ranges::find(*markers, name, &Marker::name);
    if (found == markers->end())
        found =
            std::ranges::find_if(*markers, [&](const Marker& other) { return equalIgnoringCase(other.name, name); });
    return found == markers->end() ? nullptr : &*found;
}

std::optional<Cell> Map::locate(std::string_view text) const {
    if (const auto cell = parseCell(text)) return cell;
    const Marker* marker = findMarker(trimmed(text));
    return marker ? std::optional(marker->cell) : std::nullopt;
}

Status checkCells(const Grid& grid, Rect area, const Terrains& terrains) {
    const auto counts = grid.census(area);
    for (std::size_t id = 0; id < counts.size(); ++id)
        if (counts[id] > 0 && !findTerrain(terrains, static_cast<TerrainId>(id)))
            return Error{concat("cells hold '", static_cast<char>(id), "', which is no terrain's symbol")};
    return {};
}

Status checkMarkers(const Markers& markers, Rect bounds) {
    for (const Marker& marker : markers)
        if (!bounds.contains(marker.cell))
            return Error{concat("the marker \"", marker.name, "\" is outside the ", toString(bounds.size()), " map")};
    return {};
}

} // namespace gridwright
