#include <gridwright/scenario/map_edits.h>

#include <gridwright/base/text.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/grid/painting.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/piece_edits.h>
#include <gridwright/scenario/places.h>
#include <gridwright/scenario/references.h>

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
                                  checkMarkers(*edit.map.markers, grid.bounds()),
                                  checkBarriers(edit.map.barriers, edit.map.shape, grid.bounds()),
                                  checkLinks(*edit.map.links, grid.bounds()), checkPaths(edit.paths, grid.bounds())})
        if (!checked) return checked.error();
    Change change = swapPart(
        scenario.map, edit.map,
        {Aspect::Cells, Aspect::TerrainTable, Aspect::Rules, Aspect::MarkerList, Aspect::Barriers, Aspect::LinkList});
    if (scenario.map.shape != edit.map.shape) change |= {Aspect::Shape};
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
    return swapPart(map.terrains, edit.terrains, {Aspect::TerrainTable});
}

Result<Change> exchange(Scenario& scenario, SetRules& edit) {
    return swapPart(scenario.map.rules, edit.rules, {Aspect::Rules});
}

Result<Change> exchange(Scenario& scenario, SetBarriers& edit) {
    Map& map = scenario.map;
    if (auto checked = checkBarrierCount(edit.barriers.count()); !checked) return checked.error();
    for (const Rect area : edit.barriers.changesSince(map.barriers))
        for (int y = area.y; y < area.bottom(); ++y) // Only what is new: a stroke may cross a million others.
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x)
                for (Moves added = edit.barriers.barred(cell) & ~map.barriers.barred(cell); added != 0;) {
                    const Barrier barrier{cell, cell + steps[takeFirst(added)]};
                    if (auto fits = checkBarrier(barrier, map.shape, map.grid.bounds()); !fits) return fits.error();
                }
    return swapPart(map.barriers, edit.barriers, {Aspect::Barriers});
}

Result<Change> exchange(Scenario& scenario, SetLinks& edit) {
    if (auto checked = checkLinks(*edit.links, scenario.map.grid.bounds()); !checked) return checked.error();
    return swapPart(scenario.map.links, edit.links, {Aspect::LinkList});
}

Result<Change> exchange(Scenario& scenario, SetMarkers& edit) {
    if (auto checked = checkMarkers(*edit.markers, scenario.map.grid.bounds()); !checked) return checked.error();
    return swapPart(scenario.map.markers, edit.markers, {Aspect::MarkerList});
}

Result<Change> exchange(Scenario& scenario, SetBaseline& edit) {
    reserveIds(*edit.baseline, scenario.highestIds);
    return swapPart(scenario.baseline, edit.baseline, {Aspect::Sources});
}

Result<Change> exchange(Scenario& scenario, SetPaths& edit) {
    if (auto checked = checkPaths(edit.paths, scenario.map.grid.bounds()); !checked) return checked.error();
    return swapPart(scenario.paths, edit.paths, {Aspect::Paths});
}

Result<Change> exchange(Scenario& scenario, SetQuery& edit) {
    Query* query = findById(scenario.paths.queries, edit.query.id);
    if (!query) return Error{"that query no longer exists"};
    if (auto checked = checkQuery(edit.query, scenario.paths, scenario.map.grid.bounds()); !checked)
        return checked.error();
    return swapPart(*query, edit.query, {Aspect::Paths});
}

Result<Change> exchange(Scenario& scenario, SetNotes& edit) {
    return swapPart(scenario.notes, edit.notes, {Aspect::Notes});
}

ReplaceMap resizeMap(const Scenario& scenario, Rect area) {
    Paths paths = reframed(scenario.paths, area);
    if (area != scenario.map.grid.bounds()) forgetLengths(paths);
    return {reframed(scenario.map, area), std::move(paths)};
}

Edit withWorldInPlace(const Scenario& scenario, ReplaceMap edit, Cell origin) {
    World world = scenario.world;
    shiftWorld(world, origin * -1);
    reshapeWorld(world, scenario.map.shape, edit.map.shape);
    if (origin != Cell{} || edit.map.grid.size() != scenario.map.grid.size())
        cropWorld(world, edit.map.grid.bounds(), edit.map.shape);
    return Batch{{std::move(edit), SetWorld{std::move(world)}}};
}

ReplaceMap generateMap(const Scenario& scenario, Recipe recipe, Progress& progress) {
    ReplaceMap edit{scenario.map, reframed(scenario.paths, Rect::at({}, recipe.size))};
    edit.map.markers = {};
    edit.map.source = {};
    edit.map.links = {};
    Terrains& terrains = edit.map.terrains;
    const auto firstThat = [&](bool blocked) {
        if (const auto found = std::ranges::find(terrains, blocked, &Terrain::blocked); found != terrains.end())
            return found->id;
        Terrain stock = defaultTerrains()[blocked];
        stock.id = unusedTerrainId(terrains, scenario.world).value_or(stock.id); // A full table is refused later.
        return terrains.emplace_back(stock).id;
    };
    recipe.floor = firstThat(false);
    recipe.wall = firstThat(true);
    recipe.shape = edit.map.shape;
    Map generated = generateMap(recipe, progress);
    edit.map.barriers = std::move(generated.barriers);
    const Grid& grid = edit.map.grid = std::move(generated.grid);

    constexpr int reach = 64;
    forgetLengths(edit.paths);
    for (Query& query : edit.paths.queries) {
        if (progress.cancelled()) break;
        query.forEachStop([&](Cell& stop) {
            const Rect near = Rect::at(stop, {1, 1}).grown(reach).intersected(grid.bounds());
            const auto isFloor = [&](Cell cell) { return grid.at(cell) == recipe.floor; };
            stop = nearestCell(near, stop, isFloor, recipe.shape).value_or(stop);
        });
    }
    return edit;
}

Reshaped reshapeMap(const Scenario& scenario, Shape shape) {
    Reshaped result{{scenario.map, scenario.paths}};
    Map& map = result.edit.map;
    if (shape == map.shape) return result;
    map.shape = shape;
    for (const Barrier& barrier : scenario.map.barriers.all())
        if (!shape.shareSide(barrier.from, barrier.to)) map.barriers.remove(barrier.from, barrier.to);
    result.dropped = droppedBetween(scenario.map, map);
    forgetLengths(result.edit.paths);
    return result;
}

Edit editBetween(const Map& before, const Map& after) {
    return Batch{{SetTerrains{after.terrains}, PaintCells{after.grid.patchSince(before.grid)},
                  SetBarriers{after.barriers}, SetLinks{after.links}}};
}

Result<Grid> mergeTerrains(Terrains& terrains, const Map& piece, const World& world) {
    auto replacements = identityTranslation();
    for (Terrain terrain : piece.terrainsInUse()) {
        const TerrainId written = terrain.id;
        const auto same = [&](const Terrain& own) { return own.name == terrain.name && own.cost == terrain.cost; };
        if (const Terrain* own = findTerrain(terrains, written); own && same(*own)) continue;
        if (const auto own = std::ranges::find_if(terrains, same); own != terrains.end()) {
            replacements[written] = own->id;
            continue;
        }
        const bool taken =
            findTerrain(terrains, written) || std::ranges::count(world.gates, written, &Gate::terrain) > 0;
        const auto id = taken ? unusedTerrainId(terrains, world) : written;
        if (!id) return Error{"the terrain table has no room for " + terrain.name};
        replacements[written] = terrain.id = *id;
        terrains.push_back(terrain);
    }
    Grid cells = piece.grid;
    if (replacements != identityTranslation()) translate(cells, replacements);
    return cells;
}

ReplaceMap removeTerrain(const Scenario& scenario, TerrainId terrain) {
    ReplaceMap edit{scenario.map, scenario.paths};
    auto replacements = identityTranslation();
    replacements[terrain] = edit.map.ground();
    translate(edit.map.grid, replacements);
    std::erase_if(edit.map.terrains, [&](const Terrain& entry) { return entry.id == terrain; });
    for (Profile& profile : edit.paths.profiles)
        profile.costs.erase(terrain);
    MapSource source = *edit.map.source;
    for (MappingRule& rule : source.mapping.rules)
        rule.terrain = replacements[rule.terrain];
    edit.map.source = std::move(source);
    return edit;
}

} // namespace gridwright
