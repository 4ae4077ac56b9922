// Lays the scenario and its baseline out as the maps of a world now lie, so that work stays on its own map.
#include <gridwright/scenario/merge_steps.h>

#include <gridwright/grid/pieces.h>
#include <gridwright/scenario/places.h>

namespace gridwright::merging {
namespace {

Rect movedBy(Rect area, Cell shift) {
    return Rect::at(area.origin() + shift, area.size());
}

struct MapMove {
    Rect area; ///< Where the map lay, in the source's coordinates.
    Cell shift;
};

/// Says how far each place of the source has moved.
class MapMoves {
public:
    void add(MapMove move) {
        const Rect blocks =
            Rect::spanning(blockOf(move.area.origin()), blockOf({move.area.right() - 1, move.area.bottom() - 1}));
        for (int y = blocks.y; y < blocks.bottom(); ++y)
            for (int x = blocks.x; x < blocks.right(); ++x)
                byBlock_[{x, y}].push_back(move);
        all_.push_back(move);
    }

    const std::vector<MapMove>& all() const { return all_; }

    Cell shiftAt(Cell place) const {
        const Cell block = blockOf(place);
        if (const auto near = byBlock_.find({block.x, block.y}); near != byBlock_.end())
            for (const MapMove& move : near->second)
                if (move.area.contains(place)) return move.shift;
        return {};
    }

    /// `bounds`, grown to hold its parts where they are now.
    Rect cover(Rect bounds) const {
        Rect covered = bounds;
        for (const auto& [area, shift] : all_)
            if (const Rect part = area.intersected(bounds); !part.empty())
                covered = covered.united(movedBy(part, shift));
        return covered;
    }

private:
    static Cell blockOf(Cell place) { return {place.x / Grid::chunkSide, place.y / Grid::chunkSide}; }

    std::vector<MapMove> all_;
    std::map<std::pair<int, int>, std::vector<MapMove>> byBlock_;
};

/// Takes the cells of a map whose cell 0,0 lay at `from` to those of one whose cell 0,0 lies at `to`.
struct Relocation {
    const MapMoves& moves;
    Cell from;
    Cell to;

    Cell shiftAt(Cell cell) const { return from + moves.shiftAt(cell + from) - to; }
    Cell operator()(Cell cell) const { return cell + shiftAt(cell); }

    void carry(World& world) const {
        forEachPlace(
            world, [&](Cell& cell) { cell = (*this)(cell); },
            [&](auto& item) {
                const Cell middle = item.area.origin() + Cell{item.area.width / 2, item.area.height / 2};
                item.area = movedBy(item.area, shiftAt(middle));
            });
    }

    void carry(Barrier barrier, Map& onto) const {
        const Cell shift = shiftAt(barrier.from);
        barrier.from = barrier.from + shift;
        barrier.to = barrier.to + shift;
        const Rect bounds = onto.grid.bounds();
        if (bounds.contains(barrier.from) && bounds.contains(barrier.to) &&
            onto.shape.shareSide(barrier.from, barrier.to))
            onto.barriers.add(barrier);
    }

    /// The markers, links and barriers of `map`, on a grid that is still to be filled in.
    Map carry(const Map& map, Size size) const {
        Map moved = reframed(map, Rect::at(to - from, size));
        Markers markers = *map.markers;
        for (Marker& marker : markers)
            marker.cell = (*this)(marker.cell);
        moved.markers = std::move(markers);
        Links links = *map.links;
        for (Link& link : links)
            link = {(*this)(link.from), (*this)(link.to), link.cost, link.oneWay};
        moved.links = std::move(links);
        moved.barriers = {};
        for (const Barrier& barrier : map.barriers.all())
            carry(barrier, moved);
        return moved;
    }

    void carryCells(const Map& map, Grid& onto) const {
        for (const MapMove& move : moves.all())
            onto.fill(movedBy(move.area, to * -1), map.ground());
        for (const auto& [area, shift] : moves.all()) {
            std::vector<TerrainId> row(area.width);
            for (Cell start = area.origin(); start.y < area.bottom(); ++start.y) {
                map.grid.readRow(start - from, row);
                onto.writeRow(start + shift - to, row);
            }
        }
    }
};

Map cellsIn(const Map& map, Rect area) {
    return copyPiece({.grid = map.grid, .terrains = map.terrains}, area);
}

/// The world says where each map's corner is. What has moved within a map, as it grew, can only be guessed.
MapMoves findMapMoves(Merge& merge, const Scenario& scenario, const Map& base, const Map& imported) {
    const Rect baseBounds = Rect::at(scenario.baseline->origin, base.grid.size());
    const Rect importedBounds = Rect::at(imported.source->origin, imported.grid.size());
    std::map<std::string_view, Rect> areas;
    for (const WorldMap& map : imported.source->maps)
        areas.emplace(map.name, map.area());
    MapMoves moves;
    for (const WorldMap& map : scenario.map.source->maps) {
        const auto found = areas.extract(map.name);
        const Rect old = map.area().intersected(baseBounds);
        const Rect now = found ? found.mapped().intersected(importedBounds) : Rect{};
        if (old.empty() || now.empty()) continue;
        const Cell corner = now.origin() - old.origin();
        const bool resized = old.size() != now.size();
        const Cell stated = resized && (encloses(old, now) || encloses(now, old)) ? corner * -1 : Cell{};
        Cell shift = corner + findOffset(cellsIn(base, movedBy(old, baseBounds.origin() * -1)),
                                         cellsIn(imported, movedBy(now, imported.source->origin * -1)), stated);
        const Cell certain = resized ? Cell{} : corner;
        if (shift != certain && !merge.followsGuess("shift of " + map.name, map.name, shift - certain)) shift = certain;
        if (shift == Cell{}) continue;
        moves.add({old, shift});
        merge.movedMaps.push_back(concat(map.name, " by ", toString(shift)));
    }
    return moves;
}

} // namespace

Status followMaps(Merge& merge, Scenario& scenario, const Map& imported) {
    const Map base = baseMapOf(scenario);
    const MapMoves moves = findMapMoves(merge, scenario, base, imported);
    if (moves.all().empty()) return {};
    const Map old = scenario.map;
    const Map unpainted = unpaintedMap(scenario);
    const Cell origin = old.source->origin;
    const Cell baseOrigin = scenario.baseline->origin;
    Rect bounds = moves.cover(Rect::at(origin, old.grid.size()));
    Rect baseBounds = moves.cover(Rect::at(baseOrigin, base.grid.size()));

    // An item may jut out of its map. Both versions grow to hold it, so that this is not taken for a resize.
    Relocation{moves, origin, {}}.carry(scenario.world);
    const Rect held = bounds;
    forEachPlace(
        scenario.world, [](Cell) {},
        [&](const auto& item) {
            if (item.area.intersected(held).empty() || encloses(held, item.area)) return;
            bounds = bounds.united(item.area);
            baseBounds = baseBounds.united(item.area);
        });
    const Rect both = bounds.united(baseBounds);
    if (Status fits = checkMapSize(both.width, both.height); !fits) return fits;
    shiftWorld(scenario.world, bounds.origin() * -1);

    const Relocation relocateBase{moves, baseOrigin, baseBounds.origin()};
    Map movedBase = relocateBase.carry(base, baseBounds.size());
    relocateBase.carryCells(base, movedBase.grid);
    World baseWorld = scenario.baseline->world;
    relocateBase.carry(baseWorld);
    Baseline baseline = baselineOf(movedBase, std::move(baseWorld));
    baseline.origin = baseBounds.origin();
    scenario.baseline = std::move(baseline);

    const Relocation relocate{moves, origin, bounds.origin()};
    scenario.map = relocate.carry(old, bounds.size());
    if (const Dropped dropped = droppedBetween(old, scenario.map); !dropped.empty())
        merge.lost.push_back(toString(dropped) + " at the edge of a map that has moved");
    scenario.map.grid = cellsIn(movedBase, movedBy(bounds, baseBounds.origin() * -1)).grid;
    forEachPaintedCell(old.grid, unpainted.grid,
                       [&](Cell cell) { scenario.map.grid.set(relocate(cell), old.grid.at(cell)); });
    const Rect crop = Rect::at(origin - baseOrigin, old.grid.size());
    for (const Barrier& barrier : base.barriers.all()) // What a crop took may now lie within the map.
        if (!crop.contains(barrier.from) || !crop.contains(barrier.to))
            Relocation{moves, baseOrigin, bounds.origin()}.carry(barrier, scenario.map);
    for (Query& query : scenario.paths.queries)
        query.forEachStop([&](Cell& stop) { stop = relocate(stop); });
    return {};
}

} // namespace gridwright::merging
