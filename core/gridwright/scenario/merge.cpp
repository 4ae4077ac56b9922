// Each kind of import first rewrites the scenario and its baseline, so that one three-way merge serves them all.
#include <gridwright/scenario/merge_steps.h>

#include <gridwright/chart/model/markup.h>
#include <gridwright/scenario/places.h>
#include <gridwright/scenario/references.h>

#include <cmath>
#include <set>

namespace gridwright {
namespace merging {
namespace {

Markers shiftedMarkers(Markers markers, Cell offset) {
    for (Marker& marker : markers)
        marker.cell = marker.cell + offset;
    return markers;
}

std::int64_t drawnBarriers(const Map& map, const Map& unpainted) {
    return std::ranges::count_if(map.barriers.all(), [&](const Barrier& barrier) {
        return unpainted.barriers.between(barrier.from, barrier.to) != barrier;
    });
}

/// Those of `things` that the sorted `imported` lacks.
template <typename Thing>
std::vector<Thing> notAmong(std::vector<Thing> things, const std::vector<Thing>& imported) {
    const auto before = [](const Thing& a, const Thing& b) { return comesBefore(a, b); };
    std::erase_if(things, [&](const Thing& thing) { return std::ranges::binary_search(imported, thing, before); });
    return things;
}

/// Removes the items that the old source brought, but for those that the user's own items use.
void dropImportedItems(Scenario& scenario, std::vector<std::string>& lost) {
    World& world = scenario.world;
    World base = scenario.baseline->world;
    shiftWorld(base, scenario.baseline->origin - scenario.map.source->origin);
    Tally dropped;
    std::vector<std::string> changed;
    const auto drop = [&]<typename Item>(std::vector<Item>& items, const std::set<Id<Item>>& used) {
        std::map<Id<Item>, const Item*> imported;
        for (const Item& item : itemsOf<Item>(base))
            imported[item.id] = &item;
        std::erase_if(items, [&](const Item& item) {
            const Item* before = used.contains(item.id) ? nullptr : imported[item.id];
            if (before && *before != item) changed.push_back("your changes to " + titleOf(item));
            dropped.add(Item::kind, before ? 1 : 0);
            return before != nullptr;
        });
        if constexpr (!std::same_as<Item, Gate>)
            for (Item& item : items)
                item.data.sourceId.clear();
    };
    drop(world.placements, {});
    drop(world.gates, {});
    drop(world.objects, {});
    std::set<Id<Zone>> zones;
    std::set<Id<Route>> routes;
    for (const Gate& gate : world.gates)
        zones.insert(gate.zone);
    for (const Placement& placement : world.placements)
        routes.insert(placement.prototype.route);
    for (const Spawner& spawner : world.spawners)
        routes.insert(spawner.prototype.route);
    drop(world.zones, zones);
    drop(world.routes, routes);
    if (const auto counts = dropped.phrases(); !counts.empty())
        lost.push_back("the old level's " + joinWords(counts, ", "));
    lost.insert(lost.end(), changed.begin(), changed.end());
}

/// Names the rules of the old mapping that the new one lacks.
void noteDroppedRules(const Mapping& old, const Mapping& now, std::vector<std::string>& lost) {
    std::vector<std::string> rules;
    for (const MappingRule& rule : old.rules)
        if (std::ranges::count(now.rules, rule) == 0) rules.push_back(rule.selector);
    for (const ObjectRule& rule : old.objects)
        if (std::ranges::count(now.objects, rule) == 0)
            rules.push_back(concat(rule.className, " as ", objectRoleNames[static_cast<int>(rule.role)], 's'));
    if (!rules.empty()) lost.push_back("the mapping of " + joinWords(rules, ", "));
}

/// Puts the user's own markers and items on the cells of `imported`, as if that had been the source all along.
void changeSource(Scenario& scenario, const Map& imported, std::vector<std::string>& lost) {
    const Map old = scenario.map;
    const Map unpainted = unpaintedMap(scenario);
    Tally drawn;
    forEachPaintedCell(old.grid, unpainted.grid,
                       [&](Cell) { drawn.add(scenario.baseline->map ? "painted cell" : "cell"); });
    drawn.add("barrier", drawnBarriers(old, unpainted));
    drawn.add("link", std::ssize(notAmong(*old.links, *unpainted.links)));
    drawn.add("erased barrier", std::ranges::count_if(unpainted.barriers.all(), [&](const Barrier& barrier) {
                  return !old.barriers.between(barrier.from, barrier.to);
              }));
    if (const auto counts = drawn.phrases(); !counts.empty()) lost.push_back(joinWords(counts, ", "));
    noteDroppedRules(old.source->mapping, imported.source->mapping, lost);
    dropImportedItems(scenario, lost);
    reshapeWorld(scenario.world, old.shape, imported.shape);

    std::set<std::string_view> names;
    for (const Marker& marker : *imported.markers)
        names.insert(marker.name);
    Markers own;
    for (const Marker& marker : notAmong(*old.markers, *unpainted.markers))
        if (names.contains(marker.name))
            lost.push_back(concat("your marker '", marker.name, "', as the file has its own"));
        else
            own.push_back(marker);
    scenario.map = imported;
    scenario.map.rules = old.rules;
    scenario.map.markers = {};
    scenario.baseline = baselineOf(scenario.map, {});
    scenario.map.markers = std::move(own);
}

/// Takes all that came from the source as unchanged, so that the merge replaces it. A gate that the user put on an
/// imported zone is the user's own.
void forgetChanges(Scenario& scenario) {
    World imported = importedPart(scenario.world);
    std::erase_if(imported.gates, [&](const Gate& gate) { return !findById(scenario.baseline->world.gates, gate.id); });
    scenario.baseline = baselineOf(scenario.map, std::move(imported));
}

/// Turns the cells of a map at one cell size into those of a map at another.
struct Rescaling {
    Cell from; ///< The two maps' origins.
    Cell to;
    double ratio;

    int scaled(double coordinate) const { return static_cast<int>(std::floor(coordinate * ratio + 1e-6)); }
    Cell operator()(Cell cell) const { return Cell{scaled(from.x + cell.x + 0.5), scaled(from.y + cell.y + 0.5)} - to; }
    Rect operator()(Rect area) const {
        const Cell first{scaled(from.x + area.x), scaled(from.y + area.y)};
        const Cell last{-scaled(-from.x - area.right()) - 1, -scaled(-from.y - area.bottom()) - 1};
        return Rect::spanning(first - to, last - to);
    }

    /// `cells` with the markers and links of `map`.
    Map carry(const Map& map, Map cells) const {
        const Rect bounds = cells.grid.bounds();
        Markers markers = *map.markers;
        for (Marker& marker : markers)
            marker.cell = bounds.clamp((*this)(marker.cell));
        Links links = *map.links;
        for (Link& link : links)
            link = {bounds.clamp((*this)(link.from)), bounds.clamp((*this)(link.to)), link.cost, link.oneWay};
        cells.markers = std::move(markers);
        cells.links = std::move(links);
        return cells;
    }

    void carry(World& world) const {
        forEachPlace(
            world, [&](Cell& cell) { cell = (*this)(cell); },
            [&]<typename Item>(Item& item) {
                const bool isPoint = !std::same_as<Item, Zone> && item.area.size() == Size{1, 1};
                item.area = isPoint ? cellRect((*this)(item.area.origin())) : (*this)(item.area);
            });
        for (Zone& zone : world.zones)
            for (Point& corner : zone.corners)
                corner = {static_cast<float>(corner.x * ratio), static_cast<float>(corner.y * ratio)};
    }
};

/// Redoes the user's work at the cell size of `imported`.
void changeCellSize(Scenario& scenario, const Map& imported, std::vector<std::string>& lost) {
    const Map old = scenario.map;
    const double ratio = static_cast<double>(old.source->mapping.cellSize) / imported.source->mapping.cellSize;
    const Rescaling rescale{old.source->origin, imported.source->origin, ratio};
    const Map unpainted = unpaintedMap(scenario);
    if (const std::int64_t drawn = drawnBarriers(old, unpainted); drawn > 0)
        lost.push_back(counted(drawn, "barrier") + " drawn at the old cell size");
    scenario.map = rescale.carry(old, imported);
    scenario.map.rules = old.rules;
    forEachPaintedCell(old.grid, unpainted.grid,
                       [&](Cell cell) { scenario.map.grid.fill(rescale(cellRect(cell)), old.grid.at(cell)); });
    rescale.carry(scenario.world);
    for (Query& query : scenario.paths.queries)
        query.forEachStop([&](Cell& stop) { stop = imported.grid.bounds().clamp(rescale(stop)); });
    if (!scenario.baseline->map) return;
    const Rescaling rescaleBase{scenario.baseline->origin, imported.source->origin, ratio};
    World world = scenario.baseline->world;
    rescaleBase.carry(world);
    scenario.baseline = baselineOf(rescaleBase.carry(*scenario.baseline->map, imported), std::move(world));
}

/// Moves the scenario to where the level now lies in its file.
void followShift(Merge& merge, Scenario& scenario, const Map& imported) {
    Baseline baseline = *scenario.baseline;
    MapSource source = *scenario.map.source;
    const Map& before = baseline.map ? *baseline.map : scenario.map;
    const Cell stated = (baseline.map ? baseline.origin : source.origin) - imported.source->origin;
    const Cell offset = findOffset(before, imported, stated);
    if (offset == stated) return;
    const Cell shift = offset - stated;
    // In a world it may be only the largest map that has moved.
    const MergeSide advised = imported.source->maps.size() > 1 ? MergeSide::Mine : MergeSide::Source;
    if (!merge.followsGuess("shift", "the level", shift, advised)) return;
    merge.shift = shift;
    source.origin = source.origin + shift;
    scenario.map.source = std::move(source);
    baseline.origin = baseline.origin + shift;
    scenario.baseline = std::move(baseline);
}

/// `origin` and `canvas` are in the source's coordinates. Unlike `reframed`, this keeps markers that are off the map.
Version onCanvas(const Map& map, World world, Cell origin, Rect canvas) {
    const Cell offset = origin - canvas.origin();
    Version version{reframed(map, Rect::at(offset * -1, canvas.size())), std::move(world),
                    Rect::at(offset, map.grid.size())};
    version.map.markers = shiftedMarkers(*map.markers, offset);
    shiftWorld(version.world, offset);
    return version;
}

/// Does to a version of the source what the user's crop did to the scenario, so that the crop is no other change.
void applyCrop(Version& version, Rect bounds) {
    if (encloses(bounds, version.bounds)) return;
    Markers markers = *version.map.markers;
    std::erase_if(markers, [&](const Marker& marker) { return !bounds.contains(marker.cell); });
    version.map.markers = std::move(markers);
    Links links = *version.map.links;
    std::erase_if(links, [&](const Link& link) { return !bounds.contains(link.from) || !bounds.contains(link.to); });
    version.map.links = std::move(links);
    cropWorld(version.world, bounds, version.map.shape);
}

/// An agent that is new, and outside the crop, would only be squeezed on to the edge.
void leaveOutNewAgentsOutside(Merge& merge) {
    if (encloses(merge.frame, merge.source.bounds)) return;
    std::set<Id<Placement>> present;
    for (const Placement& placement : merge.mine.world.placements)
        present.insert(placement.id);
    const auto leaveOut = [&](World& world, Rect bounds) {
        std::erase_if(world.placements, [&](const Placement& placement) {
            return !present.contains(placement.id) && placement.area.intersected(bounds).empty();
        });
    };
    leaveOut(merge.base.world, merge.mine.bounds);
    leaveOut(merge.source.world, merge.frame);
}

Error tooFarApart(const Error& cause) {
    return {"the map and its source have moved too far apart to be merged: " + cause.message};
}

/// Notes what `cropWorld` will drop or move that no conflict has settled: cells in properties, and all that was off
/// the map already.
void noteCrop(Merge& merge, Rect frame) {
    std::string title;
    const auto noteCell = [&](Cell cell, const auto&... role) {
        if (!frame.contains(cell)) merge.moved.emplace_back(concat(role..., title), frame.clamp(cell));
    };
    const auto noteItem = [&]<typename Item>(Item& item) {
        title = titleOf(item);
        if constexpr (std::same_as<Item, Zone> || std::same_as<Item, LevelObject>) {
            if (item.area.intersected(frame).empty()) return merge.lost.push_back(title + ", which was off the map");
        } else if constexpr (std::same_as<Item, Route>) {
            for (const Cell point : item.points)
                noteCell(point, "a point of ");
        } else {
            if (item.area.intersected(frame).empty()) noteCell(item.area.origin());
            for (const Cell point : item.prototype.waypoints)
                noteCell(point, "a waypoint of ");
        }
        if constexpr (!std::same_as<Item, Spawner>)
            for (auto& entry : item.data.properties)
                forEachValueIn<Cell>(entry.second,
                                     [&](Cell cell) { noteCell(cell, "property '", entry.first, "' of "); });
    };
    World& world = merge.world;
    std::ranges::for_each(world.zones, noteItem);
    std::ranges::for_each(world.routes, noteItem);
    std::ranges::for_each(world.objects, noteItem);
    std::ranges::for_each(world.spawners, noteItem);
    std::ranges::for_each(world.placements, noteItem);
    for (const Gate& gate : world.gates)
        if (const Zone* zone = findById(world.zones, gate.zone); zone && zone->area.intersected(frame).empty())
            merge.lost.push_back(titleOf(gate) + ", with its zone");
}

/// Cuts the canvas down to the map, and says what happened.
Result<MergedImport> finishMerge(Merge& merge, const Scenario& before, Cell canvasOrigin, MapSource source,
                                 Baseline baseline) {
    const Rect frame = merge.extended;
    if (merge.newGround || !encloses(frame, merge.mine.bounds)) {
        noteCrop(merge, frame);
        cropWorld(merge.world, frame, merge.map.shape);
    }
    World shown = merge.world;
    shiftWorld(merge.world, frame.origin() * -1);
    Map map = reframed(merge.map, frame);
    const auto counts = map.grid.census(map.grid.bounds());
    std::erase_if(map.terrains, [&](const Terrain& terrain) {
        return !findTerrain(before.map.terrains, terrain.id) && counts[terrain.id] == 0 &&
               std::ranges::count(source.mapping.rules, terrain.id, &MappingRule::terrain) == 0;
    });
    source.origin = canvasOrigin;
    merge.map.source = source;
    source.origin = canvasOrigin + frame.origin();
    map.source = std::move(source);
    Paths paths = reframed(std::move(merge.paths), frame);
    if (layoutsDiffer(map, before.map)) forgetLengths(paths);

    MergedImport merged{.conflicts = std::move(merge.conflicts),
                        .canvas = std::move(merge.map),
                        .world = std::move(shown),
                        .frame = frame,
                        .hadBaseline = merge.hasBase,
                        .shift = merge.shift,
                        .movedMaps = std::move(merge.movedMaps),
                        .changed = merge.changed.phrases(),
                        .kept = merge.kept.phrases(),
                        .lost = std::move(merge.lost)};
    if (map.shape.kind != before.map.shape.kind)
        merged.changed.push_back(concat("the shape (now ", shapeNames[static_cast<int>(map.shape.kind)], ')'));
    if (frame.size() != before.map.grid.size())
        merged.changed.push_back(concat("the size (now ", toString(frame.size()), ')'));
    for (const auto& [title, cell] : merge.moved)
        merged.moved.push_back(concat(title, " to ", toString(cell - frame.origin())));
    if (const Status valid = checkWorld(merge.world); !valid) return valid.error(); // Together they may pass a limit.
    Batch batch;
    batch.edits.emplace_back(ReplaceMap{std::move(map), std::move(paths)});
    batch.edits.emplace_back(SetWorld{std::move(merge.world)});
    batch.edits.emplace_back(SetBaseline{std::move(baseline)});
    merged.edit = std::move(batch);
    return merged;
}

} // namespace

Map baseMapOf(const Scenario& scenario) {
    Map map = *scenario.baseline->map;
    map.terrains = scenario.map.terrains;
    return map;
}

Map unpaintedMap(const Scenario& scenario) {
    const Map& map = scenario.map;
    if (!scenario.baseline->map) return {Grid(map.grid.size(), map.ground())};
    return reframed(baseMapOf(scenario), Rect::at(map.source->origin - scenario.baseline->origin, map.grid.size()));
}

void Tally::add(std::string_view kind, std::int64_t count) {
    if (count == 0) return;
    const auto found = std::ranges::find(counts_, kind, &decltype(counts_)::value_type::first);
    (found == counts_.end() ? counts_.emplace_back(kind, 0) : *found).second += count;
}

std::vector<std::string> Tally::phrases() const {
    std::vector<std::string> phrases;
    phrases.reserve(counts_.size());
    for (const auto& [kind, count] : counts_)
        phrases.push_back(counted(count, kind));
    return phrases;
}

bool Merge::takesSource(MergeConflict conflict) {
    return choices.sideOf(conflicts.emplace_back(std::move(conflict))) == MergeSide::Source;
}

bool Merge::followsGuess(std::string key, const std::string& subject, Cell guess, MergeSide advised) {
    return takesSource({.key = std::move(key),
                        .subject = concat(subject, " seems to have moved by ", toString(guess)),
                        .mine = "your work stays",
                        .source = "your work moves too",
                        .advised = advised});
}

bool Merge::cutsOff(MergeConflict conflict) {
    conflict.key += " off the map";
    conflict.subject += " would be off the map";
    conflict.mine = "the map extends to it";
    if (takesSource(std::move(conflict))) return true;
    for (const Rect place : conflicts.back().places)
        if (const Rect part = place.intersected(mine.bounds); !part.empty()) extended = extended.united(part);
    return false;
}

std::string counted(std::int64_t count, std::string_view kind) {
    return concat(count, ' ', kind, count == 1 ? "" : "s");
}

std::string placeText(Rect area) {
    if (area.size() == Size{1, 1}) return toString(area.origin());
    return concat(toString(area.origin()), " to ", toString(Cell{area.right() - 1, area.bottom() - 1}));
}

} // namespace merging

Result<MergedImport> mergeImport(const Scenario& scenario, Map map, World world, ImportKind kind,
                                 const MergeChoices& choices) {
    using namespace merging;
    const MergeChoices allFromSource{MergeSide::Source, choices.byKey};
    Merge merge{kind == ImportKind::Again ? choices : allFromSource};
    const auto terrains = matchTerrains(scenario, map, kind != ImportKind::Another);
    if (!terrains) return terrains.error();

    Scenario mine = scenario;
    mine.highestIds = highestIdsOf(scenario);
    reserveIds(*scenario.baseline, mine.highestIds);
    merge.newGround = kind == ImportKind::Another;
    if (merge.newGround)
        changeSource(mine, map, merge.lost);
    else if (map.source->mapping.cellSize != mine.map.source->mapping.cellSize)
        changeCellSize(mine, map, merge.lost);
    else if (!mine.baseline->map || mine.map.source->maps.empty() || map.source->maps.empty())
        followShift(merge, mine, map);
    else if (const Status followed = followMaps(merge, mine, map); !followed)
        return tooFarApart(followed.error());
    const std::size_t guesses = merge.conflicts.size();
    matchIds(mine, world);
    if (kind == ImportKind::Discarding) forgetChanges(mine);
    mine.map.terrains = *terrains;

    const Cell origin = mine.map.source->origin;
    const Rect canvas = Rect::at(origin, mine.map.grid.size()).united(Rect::at(map.source->origin, map.grid.size()));
    if (const Status fits = checkMapSize(canvas.width, canvas.height); !fits) return tooFarApart(fits.error());
    Baseline baseline = baselineOf(map, world);
    merge.hasBase = mine.baseline->map.has_value();
    if (merge.hasBase) merge.base = onCanvas(baseMapOf(mine), mine.baseline->world, mine.baseline->origin, canvas);
    merge.mine = onCanvas(mine.map, std::move(mine.world), origin, canvas);
    merge.source = onCanvas(map, std::move(world), map.source->origin, canvas);
    merge.map = merge.mine.map;
    merge.world = merge.mine.world;
    merge.paths = std::move(mine.paths);
    for (Query& query : merge.paths.queries)
        query.forEachStop([&](Cell& stop) { stop = stop + merge.mine.bounds.origin(); });

    mergeFrame(merge);
    leaveOutNewAgentsOutside(merge);
    if (merge.hasBase) applyCrop(merge.base, merge.mine.bounds);
    applyCrop(merge.source, merge.frame);
    mergeShape(merge);
    mergeCells(merge);
    mergeBarriers(merge);
    mergeMarkersAndLinks(merge);
    mergeWorld(merge);
    rescueStranded(merge, merge.newGround ? *scenario.map.markers : *merge.mine.map.markers);
    if (kind != ImportKind::Again) merge.conflicts.resize(guesses);
    return finishMerge(merge, scenario, canvas.origin(), *map.source, std::move(baseline));
}

} // namespace gridwright
