#include <gridwright/grid/pieces.h>

#include <gridwright/base/text.h>
#include <gridwright/grid/painting.h>

namespace gridwright {
namespace {

/// Removes the barriers and links that have both cells where `inside` says, which is within `bounds`.
template <typename Inside>
void removeWithin(Map& map, Rect bounds, Inside inside) {
    const auto belongs = [&](const auto& thing) { return inside(thing.from) && inside(thing.to); };
    for (const Barrier& barrier : map.barriers.from(bounds))
        if (belongs(barrier)) map.barriers.remove(barrier.from, barrier.to);
    if (std::ranges::none_of(*map.links, belongs)) return;
    Links links = *map.links;
    std::erase_if(links, belongs);
    map.links = std::move(links);
}

void pasteCells(Grid& grid, const Grid& cells, const Landing& landing) {
    if (landing.onMap({1, 1}) == landing.origin + Cell{1, 1}) // No line lands aside.
        return paste(grid, cells, landing.origin);
    const Rect area = landing.boundsOf(cells.size()).intersected(grid.bounds());
    std::vector<TerrainId> row(area.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        grid.readRow({area.x, y}, row);
        for (int i = 0; i < area.width; ++i)
            if (const Cell source = landing.inPiece({area.x + i, y}); cells.bounds().contains(source))
                row[i] = cells.at(source);
        grid.writeRow({area.x, y}, row);
    }
}

/// Adds those that fit the map, and counts the others.
std::int64_t addLinks(Map& map, const Links& added) {
    if (added.empty()) return 0;
    Links links = *map.links;
    for (const Link& link : added)
        if (links.size() < maxLinks && checkLink(link, map.grid.bounds())) links.push_back(link);
    const std::int64_t dropped = std::ssize(*map.links) + std::ssize(added) - std::ssize(links);
    map.links = std::move(links);
    return dropped;
}

} // namespace

std::string toString(Dropped dropped) {
    const auto some = [](std::int64_t count, std::string_view noun) {
        return count == 0 ? std::string() : concat(count, ' ', noun, count == 1 ? "" : "s");
    };
    return concat(some(dropped.barriers, "barrier"), dropped.barriers != 0 && dropped.links != 0 ? " and " : "",
                  some(dropped.links, "link"));
}

Dropped droppedBetween(const Map& before, const Map& after) {
    return {std::max<std::int64_t>(0, before.barriers.count() - after.barriers.count()),
            std::max<std::int64_t>(0, std::ssize(*before.links) - std::ssize(*after.links))};
}

Map copyPiece(const Map& map, Rect area) {
    const Cell origin = area.origin();
    Map piece{
        .grid = cropped(map.grid, area, map.ground()), .terrains = map.terrains, .shape = map.shape.seenFrom(origin)};
    for (const Barrier& barrier : map.barriers.from(area))
        if (area.contains(barrier.to))
            piece.barriers.add({barrier.from - origin, barrier.to - origin, barrier.oneWay, barrier.low});
    Links links;
    for (const Link& link : *map.links)
        if (area.contains(link.from) && area.contains(link.to))
            links.push_back({link.from - origin, link.to - origin, link.cost, link.oneWay});
    piece.links = std::move(links);
    return piece;
}

void clearArea(Map& map, Rect area) {
    map.grid.fill(area, map.ground());
    removeWithin(map, area, [&](Cell cell) { return area.contains(cell); });
}

Cell Landing::onMap(Cell inPiece) const {
    if (piece.kind != map.kind) return origin + inPiece;
    return map.fromAxial(map.toAxial(origin) + piece.toAxial(inPiece));
}

Cell Landing::inPiece(Cell onMap) const {
    if (piece.kind != map.kind) return onMap - origin;
    return piece.fromAxial(map.toAxial(onMap) - map.toAxial(origin));
}

Rect Landing::boundsOf(Size size) const {
    // Lines land in just two ways, so the first two and the last two reach every extreme.
    const Rect cells = Rect::at({}, size);
    Rect bounds = Rect::at(origin, {1, 1});
    for (const int y : {0, 1, size.height - 2, size.height - 1})
        for (const int x : {0, 1, size.width - 2, size.width - 1})
            bounds = bounds.united(Rect::at(onMap(cells.clamp({x, y})), {1, 1}));
    return bounds;
}

Dropped pastePiece(Map& map, const Map& piece, Cell origin) {
    const Landing landing{piece.shape, map.shape, origin};
    const Rect bounds = map.grid.bounds();
    pasteCells(map.grid, piece.grid, landing);
    removeWithin(map, landing.boundsOf(piece.grid.size()),
                 [&](Cell cell) { return piece.grid.bounds().contains(landing.inPiece(cell)); });

    Dropped dropped;
    for (const Barrier& barrier : piece.barriers.all()) {
        const Barrier landed{landing.onMap(barrier.from), landing.onMap(barrier.to), barrier.oneWay, barrier.low};
        if (piece.shape.kind == map.shape.kind && bounds.contains(landed.from) && bounds.contains(landed.to))
            map.barriers.add(landed);
        else
            ++dropped.barriers;
    }
    Links links = *piece.links;
    for (Link& link : links)
        link = {landing.onMap(link.from), landing.onMap(link.to), link.cost, link.oneWay};
    dropped.links = addLinks(map, links);
    return dropped;
}

Dropped moveArea(Map& map, Rect area, Cell origin) {
    if (origin == area.origin()) return {};
    Map piece = copyPiece(map, area);
    piece.links = {};

    // The links that have an end inside are lifted off while the rest is moved.
    Links lifted;
    Links left;
    const auto moved = [&](Cell end) {
        return area.contains(end) ? map.shape.translated(end, area.origin(), origin) : end;
    };
    for (const Link& link : *map.links) {
        const bool touches = area.contains(link.from) || area.contains(link.to);
        (touches ? lifted : left).push_back({moved(link.from), moved(link.to), link.cost, link.oneWay});
    }
    if (!lifted.empty()) map.links = std::move(left);
    clearArea(map, area);
    Dropped dropped = pastePiece(map, piece, origin);
    dropped.links = addLinks(map, lifted);
    return dropped;
}

} // namespace gridwright
