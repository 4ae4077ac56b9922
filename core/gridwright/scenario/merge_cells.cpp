// Merges the terrains, the size, the shape, the cells and the barriers.
#include <gridwright/scenario/merge_steps.h>

#include <gridwright/grid/painting.h>
#include <gridwright/scenario/places.h>
#include <gridwright/scenario/references.h>

#include <numeric>

namespace gridwright::merging {
namespace {

using RunGroup = std::vector<std::size_t>;

/// Groups the runs of cells that touch, even at a corner. They must be in reading order. Nobody settles thousands of
/// specks one by one, so those are grouped by chunk.
std::vector<RunGroup> groupRuns(const std::vector<Rect>& runs) {
    constexpr std::size_t mostGroups = 1000;
    std::vector<std::size_t> parent(runs.size());
    std::iota(parent.begin(), parent.end(), std::size_t{0});
    const auto rootOf = [&](std::size_t run) {
        while (parent[run] != run)
            run = parent[run] = parent[parent[run]];
        return run;
    };
    std::size_t count = runs.size();
    const auto join = [&](std::size_t a, std::size_t b) {
        a = rootOf(a);
        b = rootOf(b);
        count -= a != b;
        parent[std::max(a, b)] = std::min(a, b);
    };
    for (std::size_t i = 0, above = 0; i < runs.size(); ++i) {
        const Rect run = runs[i];
        if (i > 0 && runs[i - 1].y == run.y && runs[i - 1].right() >= run.x) join(i - 1, i);
        while (std::pair(runs[above].y, runs[above].right()) < std::pair(run.y - 1, run.x))
            ++above;
        for (std::size_t j = above; runs[j].y < run.y && runs[j].x <= run.right(); ++j)
            join(j, i);
    }
    std::map<std::size_t, RunGroup> byKey;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::size_t chunk = runs[i].y / Grid::chunkSide * maxMapSide + runs[i].x / Grid::chunkSide;
        byKey[count > mostGroups ? chunk : rootOf(i)].push_back(i);
    }
    std::vector<RunGroup> groups;
    groups.reserve(byKey.size());
    for (auto& entry : byKey)
        groups.push_back(std::move(entry.second));
    return groups;
}

void addToRuns(std::vector<Rect>& runs, Cell cell) {
    if (!runs.empty() && runs.back().y == cell.y && runs.back().right() == cell.x)
        ++runs.back().width;
    else
        runs.push_back(cellRect(cell));
}

/// A conflict over a group of runs, which still lacks the two sides' texts.
MergeConflict conflictOver(const std::vector<Rect>& runs, const RunGroup& group, std::string_view kind) {
    MergeConflict conflict;
    Rect bounds = runs[group.front()];
    std::int64_t count = 0;
    for (const std::size_t run : group) {
        bounds = bounds.united(conflict.places.emplace_back(runs[run]));
        count += runs[run].width;
    }
    conflict.key = concat(kind, ' ', toString(conflict.places.front().origin()));
    conflict.subject = concat(counted(count, kind), " at ", placeText(bounds));
    return conflict;
}

std::string terrainsIn(const Grid& grid, const std::vector<Rect>& runs, const Terrains& terrains) {
    PerTerrain<bool> present{};
    for (const Rect run : runs)
        for (Cell cell = run.origin(); cell.x < run.right(); ++cell.x)
            present[grid.at(cell)] = true;
    std::string names;
    for (const Terrain& terrain : terrains)
        if (present[terrain.id]) names += concat(names.empty() ? "" : ", ", terrain.name);
    return names;
}

std::int64_t cellsThatDiffer(const Grid& a, const Grid& b, Rect within) {
    std::int64_t count = 0;
    for (const Rect chunk : a.changesSince(b)) {
        const Rect area = chunk.intersected(within);
        for (Cell start = area.origin(); !area.empty() && start.y < area.bottom(); ++start.y) {
            const auto ours = a.run(start, area.width);
            const auto others = b.run(start, area.width);
            for (int x = 0; x < area.width; ++x)
                count += ours[x] != others[x];
        }
    }
    return count;
}

/// Offers to keep the cells that were painted where the map now ends sooner.
void keepPaintOutside(Merge& merge) {
    const Rect bounds = merge.mine.bounds;
    if (!merge.hasBase || encloses(merge.frame, bounds)) return;
    std::vector<Rect> runs;
    for (int y = bounds.y; y < bounds.bottom(); ++y)
        for (Cell cell{bounds.x, y}; cell.x < bounds.right(); ++cell.x)
            if (!merge.frame.contains(cell) && merge.mine.map.grid.at(cell) != merge.base.map.grid.at(cell))
                addToRuns(runs, cell);
    for (const RunGroup& group : groupRuns(runs)) {
        MergeConflict conflict = conflictOver(runs, group, "cell");
        conflict.source = "cut off";
        merge.cutsOff(std::move(conflict));
    }
}

/// A side between two cells, from the earlier one.
using CellSide = std::pair<Cell, Cell>;

CellSide sideUnder(const Barrier& barrier) {
    const auto [from, to, oneWay, low] = barrier;
    return std::pair(from.y, from.x) < std::pair(to.y, to.x) ? CellSide(from, to) : CellSide(to, from);
}

/// Calls `settle(conflict, sides)` for each group of neighbouring sides.
void forEachGroupOfSides(std::vector<CellSide> sides, auto settle) {
    std::ranges::stable_sort(sides, {}, [](const CellSide& side) { return std::pair(side.first.y, side.first.x); });
    std::vector<Rect> runs;
    runs.reserve(sides.size());
    for (const CellSide& side : sides)
        runs.push_back(cellRect(side.first));
    for (const RunGroup& group : groupRuns(runs)) {
        MergeConflict conflict = conflictOver(runs, group, "barrier");
        std::vector<CellSide> members;
        for (const std::size_t index : group)
            conflict.places.push_back(cellRect(members.emplace_back(sides[index]).second));
        settle(std::move(conflict), members);
    }
}

std::string barriersOn(const Barriers& barriers, const std::vector<CellSide>& sides) {
    Tally tally;
    for (const auto& [a, b] : sides)
        if (const auto barrier = barriers.between(a, b))
            tally.add(barrier->oneWay ? "one-way barrier" : barrier->low ? "low barrier" : "thin wall");
    std::string text;
    for (const std::string& phrase : tally.phrases())
        text += concat(text.empty() ? "" : ", ", phrase);
    return text.empty() ? "none" : text;
}

/// The sides on which either has a barrier that the other lacks, or has in another form.
std::vector<CellSide> sidesThatDiffer(const Barriers& a, const Barriers& b) {
    std::vector<CellSide> sides;
    if (a == b) return sides;
    for (const Barrier& barrier : a.all())
        if (b.between(barrier.from, barrier.to) != barrier) sides.push_back(sideUnder(barrier));
    for (const Barrier& barrier : b.all())
        if (!a.between(barrier.from, barrier.to)) sides.push_back(sideUnder(barrier));
    return sides;
}

bool holdsSide(Rect bounds, const CellSide& side) {
    return bounds.contains(side.first) && bounds.contains(side.second);
}

/// One edge of the frame, where a larger number is farther out. A crop stays even if the source grows there.
int mergeEdge(int base, int mine, int source) {
    if (mine == base) return source;
    return mine > base ? std::max(mine, source) : std::min(mine, source);
}

std::string shapeText(Shape shape) {
    const std::string_view kind = shapeNames[static_cast<int>(shape.kind)];
    return shape == Shape{} ? std::string(kind) : concat(kind, ", ", staggerNames[static_cast<int>(shape.stagger)]);
}

} // namespace

Result<Terrains> matchTerrains(const Scenario& scenario, Map& imported, bool sameSource) {
    const std::optional<Map>& before = scenario.baseline->map;
    const Terrains stock = defaultTerrains();
    const auto cells = imported.grid.census(imported.grid.bounds());
    MapSource source = *imported.source;
    Terrains terrains = scenario.map.terrains;
    auto replacements = identityTranslation();
    for (Terrain terrain : imported.terrains) {
        const TerrainId written = terrain.id;
        if (cells[written] == 0 && std::ranges::count(source.mapping.rules, written, &MappingRule::terrain) == 0)
            continue;
        const auto namesake = [&](const Terrain& own) { return own.name == terrain.name; };
        const auto twin = [&](const Terrain& own) { return namesake(own) && own.cost == terrain.cost; };
        const Terrain* own = findTerrain(terrains, written);
        const Terrain* standard = findTerrain(stock, written);
        // A stock terrain is the scenario's, whatever the user has made of its name and cost.
        if (own && (twin(*own) || (standard && standard->cost == terrain.cost))) continue;
        auto match = std::ranges::find_if(terrains, twin);
        if (match == terrains.end() && sameSource) match = std::ranges::find_if(terrains, namesake);
        if (match != terrains.end()) {
            replacements[written] = match->id;
            continue;
        }
        // So is one that this source gave before, and that was renamed here.
        if (own && sameSource && (!before || before->grid.census(before->grid.bounds())[written] > 0)) continue;
        const auto onIt = [&](const Gate& gate) { return !gate.zone && gate.terrain == written; };
        const bool taken = own || std::ranges::any_of(scenario.world.gates, onIt);
        const auto id = taken ? unusedTerrainId(terrains, scenario.world) : written;
        if (!id) return Error{"the terrain table has no room for " + terrain.name};
        replacements[written] = terrain.id = *id;
        terrains.push_back(terrain);
    }
    if (replacements != identityTranslation()) translate(imported.grid, replacements);
    for (MappingRule& rule : source.mapping.rules)
        rule.terrain = replacements[rule.terrain];
    imported.source = std::move(source);
    imported.terrains = terrains;
    return terrains;
}

void mergeFrame(Merge& merge) {
    const Rect base = merge.base.bounds;
    const Rect mine = merge.mine.bounds;
    const Rect source = merge.source.bounds;
    const int left = -mergeEdge(-base.x, -mine.x, -source.x);
    const int top = -mergeEdge(-base.y, -mine.y, -source.y);
    merge.frame = {left, top, mergeEdge(base.right(), mine.right(), source.right()) - left,
                   mergeEdge(base.bottom(), mine.bottom(), source.bottom()) - top};
    if (mine == source)
        merge.frame = mine;
    else if (!merge.hasBase || merge.frame.empty())
        merge.frame = merge.takesSource({"size", "the map's size", toString(mine.size()), toString(source.size()), {}})
                          ? source
                          : mine;
    merge.extended = merge.frame;
}

void mergeShape(Merge& merge) {
    const Shape mine = merge.mine.map.shape;
    const Shape source = merge.source.map.shape;
    const bool sourceChanged = mine != source && !(merge.hasBase && merge.base.map.shape == source);
    if (sourceChanged && ((merge.hasBase && merge.base.map.shape == mine) ||
                          merge.takesSource({"shape", "the map's shape", shapeText(mine), shapeText(source), {}})))
        merge.map.shape = source;
    for (Version* version : {&merge.base, &merge.mine, &merge.source})
        reshapeWorld(version->world, version->map.shape, merge.map.shape);
}

void mergeCells(Merge& merge) {
    const Grid& mine = merge.mine.map.grid;
    const Grid& source = merge.source.map.grid;
    const Rect area = merge.source.bounds;
    std::vector<TerrainId> row(area.width);
    std::vector<TerrainId> sourceRow(area.width);
    std::vector<TerrainId> baseRow(area.width);
    std::vector<Rect> runs;
    for (Cell start = area.origin(); start.y < area.bottom(); ++start.y) {
        mine.readRow(start, row);
        source.readRow(start, sourceRow);
        if (row == sourceRow) continue;
        if (merge.hasBase) merge.base.map.grid.readRow(start, baseRow);
        for (int x = 0; x < area.width; ++x) {
            if (row[x] == sourceRow[x]) continue;
            const Cell cell = start + Cell{x, 0};
            if (!merge.mine.bounds.contains(cell) || (merge.hasBase && row[x] == baseRow[x]))
                row[x] = sourceRow[x];
            else if ((!merge.hasBase || sourceRow[x] != baseRow[x]) && merge.frame.contains(cell))
                addToRuns(runs, cell);
        }
        merge.map.grid.writeRow(start, row);
    }
    for (const RunGroup& group : groupRuns(runs)) {
        MergeConflict conflict = conflictOver(runs, group, "cell");
        conflict.mine = terrainsIn(mine, conflict.places, merge.map.terrains);
        conflict.source = terrainsIn(source, conflict.places, merge.map.terrains);
        if (!merge.takesSource(std::move(conflict))) continue;
        for (const std::size_t index : group) {
            const std::span cells = std::span(row).first(runs[index].width);
            source.readRow(runs[index].origin(), cells);
            merge.map.grid.writeRow(runs[index].origin(), cells);
        }
    }
    keepPaintOutside(merge);
    merge.changed.add("cell", cellsThatDiffer(merge.map.grid, mine, merge.frame.intersected(merge.mine.bounds)));
    merge.kept.add("cell", cellsThatDiffer(merge.map.grid, source, merge.frame.intersected(area)));
}

void mergeBarriers(Merge& merge) {
    const Barriers& base = merge.base.map.barriers;
    const Barriers& mine = merge.mine.map.barriers;
    const Barriers& source = merge.source.map.barriers;
    Barriers& merged = merge.map.barriers;
    const auto take = [&](const CellSide& side) {
        merged.remove(side.first, side.second);
        if (const auto barrier = source.between(side.first, side.second)) merged.add(*barrier);
        if (holdsSide(merge.frame, side)) merge.changed.add("barrier");
    };
    std::vector<CellSide> disputed;
    std::vector<CellSide> outside;
    for (const CellSide& side : sidesThatDiffer(mine, source)) {
        const auto before = base.between(side.first, side.second);
        const auto own = mine.between(side.first, side.second);
        const bool untouched = merge.hasBase && own == before;
        if (!holdsSide(merge.mine.bounds, side) || (untouched && holdsSide(merge.source.bounds, side)))
            take(side);
        else if (!holdsSide(merge.frame, side))
            outside.insert(outside.end(), own && !untouched ? 1 : 0, side);
        else if (!holdsSide(merge.source.bounds, side) ||
                 (merge.hasBase && source.between(side.first, side.second) == before))
            merge.kept.add("barrier");
        else
            disputed.push_back(side);
    }
    forEachGroupOfSides(std::move(disputed), [&](MergeConflict conflict, const std::vector<CellSide>& sides) {
        conflict.mine = barriersOn(mine, sides);
        conflict.source = barriersOn(source, sides);
        if (merge.takesSource(std::move(conflict)))
            std::ranges::for_each(sides, take);
        else
            merge.kept.add("barrier", std::ssize(sides));
    });
    forEachGroupOfSides(std::move(outside), [&](MergeConflict conflict, const std::vector<CellSide>& /*sides*/) {
        conflict.source = "cut off";
        merge.cutsOff(std::move(conflict));
    });

    if (merge.mine.map.shape == merge.source.map.shape) return;
    const std::int64_t count = merged.count();
    for (const Barrier& barrier : merged.all())
        if (!merge.map.shape.shareSide(barrier.from, barrier.to)) merged.remove(barrier.from, barrier.to);
    if (merged.count() < count)
        merge.lost.push_back(counted(count - merged.count(), "barrier") + " that the map's shape has no side for");
}

} // namespace gridwright::merging
