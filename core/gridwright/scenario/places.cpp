#include <gridwright/scenario/places.h>

#include <gridwright/grid/pieces.h>

#include <set>

namespace gridwright {
namespace {

/// The outline stays where it is, although its corners count from the area's first cell.
void cutZone(Zone& zone, Rect area, Shape shape) {
    if (area == zone.area) return;
    const Point first = shape.centreOf(zone.area.origin());
    if (zone.corners.empty() && zone.outline != Outline::Rectangle) {
        const auto [low, high] = shape.boxRound(zone.area);
        for (const Point corner : {low, Point{high.x, low.y}, high, Point{low.x, high.y}})
            zone.corners.push_back(corner - first + Point{0.5F, 0.5F});
    }
    for (Point& corner : zone.corners)
        corner = corner + (first - shape.centreOf(area.origin()));
    zone.area = area;
}

} // namespace

void shiftWorld(World& world, Cell offset) {
    forEachPlace(
        world, [&](Cell& cell) { cell = cell + offset; },
        [&](auto& item) { item.area = Rect::at(item.area.origin() + offset, item.area.size()); });
}

void cropWorld(World& world, Rect bounds, Shape shape) {
    const auto isOutside = [&](const auto& item) { return item.area.intersected(bounds).empty(); };
    std::set<Id<Zone>> gone;
    for (const Zone& zone : world.zones)
        if (isOutside(zone)) gone.insert(zone.id);
    std::erase_if(world.gates, [&](const Gate& gate) { return gone.contains(gate.zone); });
    std::erase_if(world.zones, isOutside);
    std::erase_if(world.objects, isOutside);
    forEachPlace(
        world, [&](Cell& cell) { cell = bounds.clamp(cell); },
        [&]<typename Item>(Item& item) {
            const Rect area = Rect::spanning(bounds.clamp(item.area.origin()),
                                             bounds.clamp({item.area.right() - 1, item.area.bottom() - 1}));
            if constexpr (std::same_as<Item, Zone>) cutZone(item, area, shape);
            item.area = area;
        });
}

void reshapeWorld(World& world, Shape from, Shape to) {
    if (from.kind == to.kind) return;
    const Point scale{to.pitch().x / from.pitch().x, to.pitch().y / from.pitch().y};
    for (Zone& zone : world.zones)
        for (Point& corner : zone.corners)
            corner = {0.5F + (corner.x - 0.5F) * scale.x, 0.5F + (corner.y - 0.5F) * scale.y};
}

Map reframed(const Map& map, Rect area) {
    if (area == map.grid.bounds()) return map;
    Markers markers;
    for (const Marker& marker : *map.markers)
        if (area.contains(marker.cell)) markers.push_back({marker.name, marker.cell - area.origin()});
    MapSource source = *map.source;
    if (!source.path.empty()) source.origin = source.origin + area.origin();
    Map resized = copyPiece(map, area);
    resized.rules = map.rules;
    resized.markers = std::move(markers);
    resized.source = std::move(source);
    return resized;
}

void followMarkers(Paths& paths, const Markers& before, const Markers& after) {
    std::multimap<std::string_view, Cell> places;
    for (const Marker& marker : after)
        places.emplace(marker.name, marker.cell);
    std::map<std::pair<int, int>, Cell> moves;
    for (const Marker& marker : before) // Namesakes pair off in order.
        if (const auto place = places.lower_bound(marker.name); place != places.end() && place->first == marker.name)
            moves.emplace(std::pair(marker.cell.x, marker.cell.y), places.extract(place).mapped());
    for (Query& query : paths.queries) {
        query.forEachStop([&](Cell& stop) {
            if (const auto move = moves.find({stop.x, stop.y}); move != moves.end()) stop = move->second;
        });
    }
}

void forgetLengths(Paths& paths) {
    for (Query& query : paths.queries)
        query.expected.reset();
}

bool layoutsDiffer(const Map& a, const Map& b) {
    return a.grid != b.grid || a.shape != b.shape || a.barriers != b.barriers || a.links != b.links;
}

} // namespace gridwright
