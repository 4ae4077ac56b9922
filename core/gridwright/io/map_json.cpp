#include <gridwright/io/section_json.h>

namespace gridwright {
namespace {

OrderedJson costToJson(Cost cost) {
    if (cost == blockedCost) return "blocked";
    return cost % unitCost == 0 ? OrderedJson(cost / unitCost) : OrderedJson(static_cast<double>(cost) / unitCost);
}

Cost costFromJson(const JsonReader& json) {
    if (json.isText() && equalIgnoringCase(json.text(), "blocked")) return blockedCost;
    return json.require(costFromNumber(json.number()));
}

TerrainId symbolFromJson(const JsonReader& json, std::string_view symbol) {
    if (symbol.size() != 1) json.fail("a terrain's symbol is one ASCII character");
    return symbol[0];
}

Terrain terrainFromJson(const JsonReader& json) {
    json.allowOnly({"symbol", "name", "colour", "cost"});
    const auto colour = parseColour(json["colour"].text());
    if (!colour) json["colour"].fail("expected a colour such as \"#8fc9dc\"");
    return {symbolFromJson(json, json["symbol"].text()), json["name"].text(), *colour, costFromJson(json["cost"])};
}

Grid gridFromJson(const JsonReader& json, const Terrains& terrains) {
    const std::int64_t width = json["width"].integer(0, INT32_MAX);
    const std::int64_t height = json["height"].integer(0, INT32_MAX);
    json.require(checkMapSize(width, height));
    const auto rows = json["rows"].items();
    if (std::ssize(rows) != height) json["rows"].fail(concat("has ", rows.size(), " rows, but the height is ", height));

    PerTerrain<bool> known{};
    for (const Terrain& terrain : terrains)
        known[terrain.id] = true;
    Grid grid({static_cast<int>(width), static_cast<int>(height)}, terrains.front().id);
    for (int y = 0; y < height; ++y) {
        const std::span cells(reinterpret_cast<const TerrainId*>(rows[y].text().data()), rows[y].text().size());
        const auto stray = std::ranges::find_if(cells, [&](TerrainId id) { return !known[id]; });
        if (stray != cells.end())
            rows[y].fail(concat("the cell at x = ", stray - cells.begin(), " is no terrain's symbol"));
        if (std::ssize(cells) != width) rows[y].fail(concat("has ", cells.size(), " cells, but the width is ", width));
        grid.writeRow({0, y}, cells);
    }
    return grid;
}

constexpr std::string_view newItem = "\n      ";
constexpr std::string_view newMember = "\n    ";

/// Appends a member that lists barriers or links, one a line. `moreKeys` gives the text after an item's two cells.
template <typename Thing, typename MoreKeys>
void appendList(std::string& text, std::string_view key, const std::vector<Thing>& things, MoreKeys moreKeys) {
    if (things.empty()) return;
    text += concat('"', key, "\": [");
    for (const Thing& thing : things)
        text += concat(newItem, R"({"from": ")", thing.from.x, ',', thing.from.y, R"(", "to": ")", thing.to.x, ',',
                       thing.to.y, '"', moreKeys(thing), thing.oneWay ? R"(, "one_way": true},)" : "},");
    text.pop_back();
    text.append(newMember).append("],").append(newMember);
}

} // namespace

constexpr void describeFields(Of<Marker>, auto field) {
    field(&Marker::name, "name", Field::Required);
    field(&Marker::cell, "cell", Field::Required);
}

constexpr void describeFields(Of<Barrier>, auto field) {
    field(&Barrier::from, "from", Field::Required);
    field(&Barrier::to, "to", Field::Required);
    field(&Barrier::oneWay, "one_way");
    field(&Barrier::low, "low");
}

constexpr void describeFields(Of<Link>, auto field) {
    field(&Link::from, "from", Field::Required);
    field(&Link::to, "to", Field::Required);
    field(&Link::cost, "cost");
    field(&Link::oneWay, "one_way");
}

constexpr void describeFields(Of<ObjectRule>, auto field) {
    field(&ObjectRule::className, "class", Field::Required);
    field(&ObjectRule::role, "as", Field::Choices{objectRoleNames}, Field::Required);
    field(&ObjectRule::type, "type");
}

constexpr void describeFields(Of<Mapping>, auto field) {
    field(&Mapping::level, "level");
    field(&Mapping::threshold, "threshold", Field::Range{1, 255}, Field::RangeOnRead);
    field(&Mapping::cellSize, "cell_size", Field::Range{1, maxCellSize}, Field::RangeOnRead);
    field(&Mapping::thinWalls, "thin_walls");
    field(&Mapping::rules, "mapping");
    field(&Mapping::objects, "objects");
}

constexpr void describeFields(Of<WorldMap>, auto field) {
    field(&WorldMap::name, "name", Field::Required);
    field(&WorldMap::origin, "origin");
    field(&WorldMap::width, "width", Field::Range{0, maxSourceCoordinate}, Field::RangeOnRead);
    field(&WorldMap::height, "height", Field::Range{0, maxSourceCoordinate}, Field::RangeOnRead);
}

constexpr void describeFields(Of<MapSource>, auto field) {
    field(&MapSource::path, "path", Field::Required);
    field(&MapSource::parts, "parts");
    field(&MapSource::origin, "origin");
    field(&MapSource::mapping, "");
    field(&MapSource::maps, "maps");
}

void readKeys(const JsonReader& json, MapSource& source, const Scenario& scenario) {
    readKeys<MapSource>(json, source, scenario);
    if (source.path.empty()) json["path"].fail("expected the name of a file");
    if (!Rect{}.grown(maxSourceCoordinate).contains(source.origin)) json["origin"].fail("too far from 0,0");
    for (const WorldMap& map : source.maps)
        if (!Rect{}.grown(maxSourceCoordinate).contains(map.origin)) json["maps"].fail("one is too far from 0,0");
}

void fromJson(const JsonReader& json, MappingRule& rule, const FieldContext& /*context*/) {
    json.allowOnly({"select", "terrain"});
    rule = {json["select"].text(), symbolFromJson(json, json["terrain"].text())};
}

OrderedJson toJson(const MappingRule& rule, const FieldContext& context) {
    return {{"select", rule.selector}, {"terrain", toJson(rule.terrain, context)}};
}

// This file reads or writes these by hand, so a new member needs its lines here.
static_assert(hasMembers<Barrier, 4> && hasMembers<Link, 4>);
static_assert(hasMembers<Profile, 6> && hasMembers<Terrain, 4> && hasMembers<Rules, 2> && hasMembers<MappingRule, 2>);

void fromJson(const JsonReader& json, Profile& profile, const FieldContext& /*context*/) {
    json.allowOnly({"id", "name", "gait", "gap", "costs", "opens_doors"});
    profile = {json["id"].id<Profile>(), json["name"].text(), json["gait"].choice<Gait>(gaitNames)};
    if (const auto gap = json.find("gap")) profile.gap = static_cast<int>(gap->integer(1, maxGap));
    if (const auto costs = json.find("costs"))
        for (const auto& [symbol, cost] : costs->members())
            profile.costs[symbolFromJson(cost, symbol)] = costFromJson(cost);
    if (const auto opens = json.find("opens_doors")) profile.opensDoors = opens->boolean();
}

OrderedJson toJson(const Profile& profile, const FieldContext& /*context*/) {
    OrderedJson json{
        {"id", profile.id.value}, {"name", profile.name}, {"gait", gaitNames[static_cast<int>(profile.gait)]}};
    if (profile.gait == Gait::Jump || profile.gap != Profile{}.gap) json["gap"] = profile.gap;
    for (const auto& [terrain, cost] : profile.costs)
        json["costs"][std::string(1, static_cast<char>(terrain))] = costToJson(cost);
    if (profile.opensDoors) json["opens_doors"] = true;
    return json;
}

void writeShape(OrderedJson& json, Shape shape) {
    json["shape"] = shapeNames[static_cast<int>(shape.kind)];
    json["stagger"] = staggerNames[static_cast<int>(shape.stagger)];
}

void readShape(const JsonReader& json, Shape& shape) {
    if (const auto kind = json.find("shape")) shape.kind = kind->choice<Shape::Kind>(shapeNames);
    if (const auto stagger = json.find("stagger")) shape.stagger = stagger->choice<Shape::Stagger>(staggerNames);
}

void writePieces(OrderedJson& json, const Map& map, const Scenario& scenario) {
    for (const Marker& marker : *map.markers)
        json["markers"].push_back(writeObject(marker, scenario));
    for (const Barrier& barrier : map.barriers.all())
        json["barriers"].push_back(writeObject(barrier, scenario));
    for (const Link& link : *map.links)
        json["links"].push_back(writeObject(link, scenario));
}

void readPieces(const JsonReader& json, Map& map, const Scenario& scenario) {
    const FieldContext context{noField, ReferenceScope(scenario)};
    if (const auto markers = json.find("markers")) {
        auto read = valueFromJson<Markers>(*markers, context);
        json.require(checkMarkers(read, map.grid.bounds()));
        read.insert(read.end(), map.markers->begin(), map.markers->end());
        map.markers = std::move(read);
    }
    if (const auto barriers = json.find("barriers"))
        for (const JsonReader& item : barriers->items(maxBarriers)) {
            const auto barrier = valueFromJson<Barrier>(item, context);
            item.require(checkBarrier(barrier, map.shape, map.grid.bounds()));
            map.barriers.add(barrier);
        }
    if (const auto links = json.find("links")) {
        Links read = *map.links;
        for (const JsonReader& item : links->items(maxLinks))
            item.require(checkLink(read.emplace_back(valueFromJson<Link>(item, context)), map.grid.bounds()));
        map.links = std::move(read);
    }
}

OrderedJson mapToJson(const Scenario& scenario) {
    const Map& map = scenario.map;
    OrderedJson terrains = OrderedJson::array();
    for (const Terrain& terrain : map.terrains)
        terrains.push_back({{"symbol", std::string(1, static_cast<char>(terrain.id))},
                            {"name", terrain.name},
                            {"colour", colourToString(terrain.colour)},
                            {"cost", costToJson(terrain.cost)}});
    const Size size = map.grid.size();
    OrderedJson json{{"width", size.width},
                     {"height", size.height},
                     {"diagonal", diagonalNames[static_cast<int>(map.rules.diagonal)]},
                     {"step_cost", stepCostNames[static_cast<int>(map.rules.stepCost)]},
                     {"terrains", std::move(terrains)}};
    if (map.shape != Shape{}) writeShape(json, map.shape);
    if (!map.source->path.empty()) json["source"] = writeObject(*map.source, scenario);
    writePieces(json, {.grid = Grid(), .markers = map.markers}, scenario);
    json["rows"] = OrderedJson::array();
    return json;
}

std::string withLongLists(std::string_view text, const Map& map) {
    const std::size_t rowsKey = text.rfind("\"rows\"");
    const std::size_t gap = text.rfind(']');
    std::string whole(text.substr(0, rowsKey));
    appendList(whole, "barriers", map.barriers.all(),
               [](const Barrier& barrier) { return barrier.low ? R"(, "low": true)" : ""; });
    appendList(whole, "links", *map.links, [](const Link& link) { return concat(R"(, "cost": )", link.cost); });

    const Size size = map.grid.size();
    whole.reserve(whole.size() + size.height * (newItem.size() + size.width + 3) + newMember.size() + text.size() -
                  rowsKey);
    whole += text.substr(rowsKey, gap - rowsKey);
    for (int y = 0; y < size.height; ++y) { // No symbol needs an escape.
        whole.append(newItem).append(1, '"').append(size.width, ' ');
        map.grid.readRow({0, y}, std::span(reinterpret_cast<TerrainId*>(whole.data()), whole.size()).last(size.width));
        whole += y + 1 < size.height ? "\"," : "\"";
    }
    whole.append(newMember).append(text.substr(gap));
    return whole;
}

void readMap(const JsonReader& json, Scenario& scenario) {
    json.allowOnly({"width", "height", "diagonal", "step_cost", "terrains", "shape", "stagger", "source", "markers",
                    "barriers", "links", "rows"});
    Map& map = scenario.map;
    if (const auto diagonal = json.find("diagonal")) map.rules.diagonal = diagonal->choice<Diagonal>(diagonalNames);
    if (const auto stepCost = json.find("step_cost")) map.rules.stepCost = stepCost->choice<StepCost>(stepCostNames);
    if (const auto terrains = json.find("terrains")) {
        map.terrains.clear();
        for (const JsonReader& terrain : terrains->items())
            map.terrains.push_back(terrainFromJson(terrain));
        terrains->require(checkTerrains(map.terrains));
    }
    map.grid = gridFromJson(json, map.terrains);
    const FieldContext context{noField, ReferenceScope(scenario)};
    readShape(json, map.shape);
    readPieces(json, map, scenario);
    if (const auto source = json.find("source")) map.source = valueFromJson<MapSource>(*source, context);
}

OrderedJson pathsToJson(const Scenario& scenario) {
    return writeObject(scenario.paths, scenario);
}

void readPaths(const JsonReader& json, Scenario& scenario) {
    readObject(json, scenario.paths, scenario);
    json.require(checkPaths(scenario.paths, scenario.map.grid.bounds()));
}

} // namespace gridwright
