// A baseline is saved as what differs from the scenario, so an import that nobody has changed takes only a checksum.
#include <gridwright/io/section_json.h>

#include <gridwright/base/hash.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/places.h>

#include <charconv>
#include <set>

namespace gridwright {
namespace {

/// What the baseline would be if the user had done nothing but resize the map from `area`, in the source's coordinates.
Baseline baselineIfUnchanged(const Scenario& scenario, Rect area) {
    const Cell offset = area.origin() - scenario.map.source->origin;
    World world = importedPart(scenario.world);
    shiftWorld(world, offset * -1);
    Baseline baseline = baselineOf(reframed(scenario.map, Rect::at(offset, area.size())), std::move(world));
    baseline.origin = area.origin();
    return baseline;
}

template <typename List>
std::string_view keyInWorld(List World::*list) {
    std::string_view key;
    forEachMember<World>([&](auto member, const Field& field) {
        if constexpr (std::same_as<decltype(member), List World::*>)
            if (member == list) key = field.key;
    });
    return key;
}

/// Without the settings, which no source gives.
OrderedJson listsToJson(const World& world) {
    OrderedJson all = worldToJson({.world = world});
    OrderedJson lists = OrderedJson::object();
    forEachImportedList([&](auto list) {
        if (!(world.*list).empty()) lists[keyInWorld(list)] = std::move(all[keyInWorld(list)]);
    });
    return lists;
}

/// An edit of the file by hand changes what the differences add up to, and would then pass for the source's doing.
std::string checksumOf(const Baseline& baseline) {
    const Map& map = *baseline.map;
    Hasher hasher;
    hasher.add(baseline.origin.x, baseline.origin.y, map.grid.size().width, map.shape.kind, map.shape.stagger);
    std::vector<TerrainId> row(map.grid.size().width);
    for (int y = 0; y < map.grid.size().height; ++y) {
        map.grid.readRow({0, y}, row);
        std::uint64_t eight = 0;
        for (std::size_t x = 0; x < row.size(); ++x) {
            eight = eight << 8 | static_cast<unsigned char>(row[x]);
            if (x % 8 == 7 || x + 1 == row.size()) hasher.add(eight);
        }
    }
    for (const Marker& marker : *map.markers)
        hasher.add(marker.name, marker.cell.x, marker.cell.y);
    for (const auto& [from, to, oneWay, low] : map.barriers.all())
        hasher.add(from.x, from.y, to.x, to.y, oneWay, low);
    for (const Link& link : *map.links)
        hasher.add(link.from.x, link.from.y, link.to.x, link.to.y, link.cost, link.oneWay);
    hasher.add(listsToJson(baseline.world).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), hasher.digest(), 16).ptr};
}

/// Each is a cell, a space, and the symbols from there to the right.
OrderedJson cellRunsToJson(const Grid& grid, const Grid& unchanged) {
    constexpr int longestGap = 16; // A new line would take about as much room.
    OrderedJson runs = OrderedJson::array();
    if (grid == unchanged) return runs;
    const int width = grid.size().width;
    std::vector<TerrainId> row(width);
    std::vector<TerrainId> other(width);
    for (int y = 0; y < grid.size().height; ++y) {
        grid.readRow({0, y}, row);
        unchanged.readRow({0, y}, other);
        if (row == other) continue;
        for (int x = 0; x < width; ++x) {
            if (row[x] == other[x]) continue;
            const int first = x;
            for (int next = x; next < width && next <= x + longestGap; ++next)
                if (row[next] != other[next]) x = next;
            runs.push_back(concat(first, ',', y, ' ', std::string(row.begin() + first, row.begin() + x + 1)));
        }
    }
    return runs;
}

void readCellRun(const JsonReader& json, Grid& grid) {
    const std::string& text = json.text();
    const std::size_t space = text.find(' ');
    const auto start = parseCell(std::string_view(text).substr(0, space));
    if (!start || space == std::string::npos) json.fail("expected a cell and its symbols, such as \"3,4 ..#\"");
    const std::vector<TerrainId> cells(text.begin() + static_cast<std::ptrdiff_t>(space) + 1, text.end());
    if (!grid.bounds().contains(*start) || std::ssize(cells) > grid.size().width - start->x)
        json.fail(concat("is outside the ", toString(grid.size()), " source"));
    if (std::ranges::any_of(cells, [](TerrainId symbol) { return symbol <= ' ' || symbol > '~'; }))
        json.fail("holds a character that is no terrain's symbol");
    grid.writeRow(*start, cells);
}

/// The sorted `things`, less one for each of the sorted `others`.
template <typename Thing>
std::vector<Thing> sortedDifference(const std::vector<Thing>& things, const std::vector<Thing>& others) {
    std::vector<Thing> left;
    std::ranges::set_difference(things, others, std::back_inserter(left),
                                [](const Thing& a, const Thing& b) { return comesBefore(a, b); });
    return left;
}

/// The markers, barriers and links that `map` has and `other` lacks.
Map piecesOnlyIn(const Map& map, const Map& other) {
    Map only{.grid = Grid(),
             .markers = sortedDifference(*map.markers, *other.markers),
             .links = sortedDifference(*map.links, *other.links)};
    if (map.barriers != other.barriers)
        for (const Barrier& barrier : map.barriers.all())
            if (other.barriers.between(barrier.from, barrier.to) != barrier) only.barriers.add(barrier);
    return only;
}

template <typename Item>
const Item* findInSorted(const std::vector<Item>& items, Id<Item> id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

/// The items that `unchanged` lacks or has otherwise, with what they refer to, so that they are a valid world.
World itemsOnlyIn(const World& world, const World& unchanged) {
    World only;
    forEachImportedList([&](auto list) {
        for (const auto& item : world.*list)
            if (const auto* other = findInSorted(unchanged.*list, item.id); !other || *other != item)
                (only.*list).push_back(item);
    });
    std::set<ItemRef> needed;
    for (const Gate& gate : only.gates)
        needed.insert(gate.zone);
    for (const Placement& placement : only.placements)
        needed.insert({placement.prototype.type, placement.prototype.route});
    forEachImportedList([&]<typename Item>(std::vector<Item> World::*list) {
        for (const Item& item : std::exchange(only.*list, {}))
            needed.insert(item.id);
        std::ranges::copy_if(world.*list, std::back_inserter(only.*list),
                             [&](const Item& item) { return needed.contains(item.id); });
    });
    return only;
}

/// Takes out of `map` and `world` what the user added.
void readAdded(const JsonReader& json, const Scenario& scenario, Map& map, World& world) {
    JsonKeys keys{"markers", "barriers", "links"};
    forEachImportedList([&]<typename Item>(std::vector<Item> World::*list) {
        std::set<Id<Item>> ids;
        if (const auto listed = json.find(keys.emplace_back(keyInWorld(list))))
            for (const JsonReader& id : listed->items())
                ids.insert(id.id<Item>());
        std::erase_if(world.*list, [&](const Item& item) { return ids.contains(item.id); });
    });
    json.allowOnly(keys);
    Map added{.grid = map.grid, .shape = map.shape};
    readPieces(json, added, scenario);
    map.markers = sortedDifference(*map.markers, *baselineOf(added, {}).map->markers);
    map.links = sortedDifference(*map.links, *baselineOf(added, {}).map->links);
    for (const Barrier& barrier : added.barriers.all())
        map.barriers.remove(barrier.from, barrier.to);
}

/// Puts into `map` and `world` what the user changed or removed.
void readOriginals(const JsonReader& json, const Scenario& scenario, Map& map, World& world) {
    json.allowOnly({"cells", "markers", "barriers", "links", "world"});
    if (const auto runs = json.find("cells"))
        for (const JsonReader& run : runs->items())
            readCellRun(run, map.grid);
    readPieces(json, map, scenario);
    const auto items = json.find("world");
    if (!items) return;
    Scenario originals;
    readWorld(*items, originals);
    forEachImportedList([&]<typename Item>(std::vector<Item> World::*list) {
        std::vector<Item> read = std::exchange(originals.world.*list, {});
        std::set<Id<Item>> ids;
        for (const Item& item : read)
            ids.insert(item.id);
        std::erase_if(world.*list, [&](const Item& item) { return ids.contains(item.id); });
        std::ranges::move(read, std::back_inserter(world.*list));
    });
    if (originals.world != World{}) items->fail("a source gives only types, zones, routes, objects, gates and agents");
}

} // namespace

OrderedJson baselineToJson(const Scenario& scenario) {
    const Baseline& baseline = *scenario.baseline;
    const Map& map = *baseline.map;
    const Baseline unchanged = baselineIfUnchanged(scenario, Rect::at(baseline.origin, map.grid.size()));
    OrderedJson json{{"checksum", checksumOf(baseline)}};
    if (baseline.origin != scenario.map.source->origin) json["origin"] = toString(baseline.origin);
    if (map.grid.size() != scenario.map.grid.size()) {
        json["width"] = map.grid.size().width;
        json["height"] = map.grid.size().height;
    }
    if (map.shape != unchanged.map->shape) writeShape(json, map.shape);

    OrderedJson added = OrderedJson::object();
    writePieces(added, piecesOnlyIn(*unchanged.map, map), scenario);
    forEachImportedList([&](auto list) {
        for (const auto& item : unchanged.world.*list)
            if (!findInSorted(baseline.world.*list, item.id)) added[keyInWorld(list)].push_back(item.id.value);
    });
    if (!added.empty()) json["added"] = std::move(added);

    OrderedJson was = OrderedJson::object();
    if (auto runs = cellRunsToJson(map.grid, unchanged.map->grid); !runs.empty()) was["cells"] = std::move(runs);
    writePieces(was, piecesOnlyIn(map, *unchanged.map), scenario);
    if (auto items = listsToJson(itemsOnlyIn(baseline.world, unchanged.world)); !items.empty())
        was["world"] = std::move(items);
    if (!was.empty()) json["was"] = std::move(was);
    return json;
}

void readBaseline(const JsonReader& json, Scenario& scenario) {
    json.allowOnly({"checksum", "origin", "width", "height", "shape", "stagger", "added", "was"});
    Rect area = Rect::at(scenario.map.source->origin, scenario.map.grid.size());
    if (const auto origin = json.find("origin")) {
        const Cell cell = valueFromJson<Cell>(*origin, {noField, ReferenceScope(scenario)});
        if (!Rect{}.grown(maxSourceCoordinate).contains(cell)) origin->fail("too far from 0,0");
        area = Rect::at(cell, area.size());
    }
    if (const auto width = json.find("width")) area.width = static_cast<int>(width->integer(0, INT32_MAX));
    if (const auto height = json.find("height")) area.height = static_cast<int>(height->integer(0, INT32_MAX));
    json.require(checkMapSize(area.width, area.height));

    Baseline read = baselineIfUnchanged(scenario, area);
    if (const auto added = json.find("added")) readAdded(*added, scenario, *read.map, read.world);
    readShape(json, read.map->shape);
    if (const auto was = json.find("was")) readOriginals(*was, scenario, *read.map, read.world);
    Baseline baseline = baselineOf(*read.map, std::move(read.world));
    baseline.origin = area.origin();
    if (json["checksum"].text() != checksumOf(baseline)) return;
    reserveIds(baseline, scenario.highestIds);
    scenario.baseline = std::move(baseline);
}

} // namespace gridwright
