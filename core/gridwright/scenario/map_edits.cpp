#include <gridwright/scenario/map_edits.h>

#include <gridwright/grid/painting.h>

namespace gridwright {

Result<Change> exchange(Scenario& scenario, PaintCells& edit) {
    Grid& grid = scenario.map.grid;
    if (edit.patch.gridSize() != grid.size()) return Error{"the painting was made for a map of another size"};
    edit.patch = grid.apply(std::move(edit.patch));
    for (const Rect area : edit.patch.areas())
        if (auto checked = checkCells(grid, area, scenario.map.terrains); !checked) {
            edit.patch = grid.apply(std::move(edit.patch));
            return checked.error();
        }
    return edit.patch.empty() ? Change{} : Change{Aspect::Cells};
}

Result<Change> exchange(Scenario& scenario, ReplaceMap& edit) {
    const Grid& grid = edit.map.grid;
    for (const Status& checked : {checkTerrains(edit.map.terrains), checkCells(grid, grid.bounds(), edit.map.terrains),
                                  checkPaths(edit.paths, grid.bounds())})
        if (!checked) return checked.error();
    Change change = swapPart(scenario.map, edit.map, {Aspect::Cells, Aspect::Terrains, Aspect::Rules});
    change |= swapPart(scenario.paths, edit.paths, {Aspect::Paths});
    if (scenario.map.grid.size() != edit.map.grid.size()) change |= {Aspect::MapSize};
    return change;
}

Result<Change> exchange(Scenario& scenario, SetTerrains& edit) {
    Map& map = scenario.map;
    if (auto checked = checkTerrains(edit.terrains); !checked) return checked.error();
    const auto dropped = [&](const Terrain& terrain) { return !findTerrain(edit.terrains, terrain.id); };
    if (std::ranges::any_of(map.terrains, dropped))
        if (auto checked = checkCells(map.grid, map.grid.bounds(), edit.terrains); !checked) return checked.error();
    return swapPart(map.terrains, edit.terrains, {Aspect::Terrains});
}

Result<Change> exchange(Scenario& scenario, SetRules& edit) {
    return swapPart(scenario.map.rules, edit.rules, {Aspect::Rules});
}

Result<Change> exchange(Scenario& scenario, SetPaths& edit) {
    if (auto checked = checkPaths(edit.paths, scenario.map.grid.bounds()); !checked) return checked.error();
    return swapPart(scenario.paths, edit.paths, {Aspect::Paths});
}

Result<Change> exchange(Scenario& scenario, SetQuery& edit) {
    Query* query = findById(scenario.paths.queries, edit.query.id);
    if (!query) return Error{"that query no longer exists"};
    if (auto checked = checkPaths({{edit.query}}, scenario.map.grid.bounds()); !checked) return checked.error();
    return swapPart(*query, edit.query, {Aspect::Paths});
}

Result<Change> exchange(Scenario& scenario, SetNotes& edit) {
    return swapPart(scenario.notes, edit.notes, {Aspect::Notes});
}

ReplaceMap resizeMap(const Scenario& scenario, Rect area) {
    const Map& map = scenario.map;
    return {{cropped(map.grid, area, map.ground()), map.terrains, map.rules}, reframed(scenario.paths, area)};
}

ReplaceMap removeTerrain(const Scenario& scenario, TerrainId terrain) {
    ReplaceMap edit{scenario.map, scenario.paths};
    auto replacements = identityTranslation();
    replacements[terrain] = edit.map.ground();
    translate(edit.map.grid, replacements);
    std::erase_if(edit.map.terrains, [&](const Terrain& entry) { return entry.id == terrain; });
    return edit;
}

} // namespace gridwright
