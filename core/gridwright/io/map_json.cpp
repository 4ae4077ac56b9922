#include <gridwright/io/map_json.h>

#include <nlohmann/json.hpp>

namespace gridwright {
namespace {

using Json = nlohmann::ordered_json;

Json costToJson(Cost cost) {
    if (cost == blockedCost) return "blocked";
    return cost % unitCost == 0 ? Json(cost / unitCost) : Json(static_cast<double>(cost) / unitCost);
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

Cell cellFromJson(const JsonReader& json) {
    if (const auto cell = parseCell(json.text())) return *cell;
    json.fail("expected a cell such as \"3,4\"");
}

Json queryToJson(const Query& query) {
    Json json{{"id", query.id.value}, {"name", query.name}};
    if (query.start) json["start"] = toString(*query.start);
    for (const Cell cell : query.via)
        json["via"].push_back(toString(cell));
    if (query.goal) json["goal"] = toString(*query.goal);
    if (query.profile) json["profile"] = query.profile.value;
    if (query.agentSize != 1) json["agent_size"] = query.agentSize;
    if (query.partial) json["partial"] = true;
    if (query.expected) json["expected"] = *query.expected;
    return json;
}

/// Leaves `list` as it is when the key is missing.
template <typename T>
void readList(const JsonReader& json, std::string_view key, std::vector<T>& list, T (*read)(const JsonReader&)) {
    const auto array = json.find(key);
    if (!array) return;
    list.clear();
    for (const JsonReader& item : array->items())
        list.push_back(read(item));
}

Query queryFromJson(const JsonReader& json) {
    json.allowOnly({"id", "name", "start", "via", "goal", "profile", "agent_size", "partial", "expected"});
    Query query{json["id"].id<Query>(), json["name"].text()};
    if (const auto start = json.find("start")) query.start = cellFromJson(*start);
    if (const auto goal = json.find("goal")) query.goal = cellFromJson(*goal);
    readList(json, "via", query.via, cellFromJson);
    if (const auto profile = json.find("profile")) query.profile = profile->id<Profile>();
    if (const auto size = json.find("agent_size")) query.agentSize = static_cast<int>(size->integer(1, maxAgentSize));
    if (const auto partial = json.find("partial")) query.partial = partial->boolean();
    if (const auto expected = json.find("expected")) query.expected = expected->number();
    return query;
}

Json searchToJson(const SearchOptions& search) {
    const SearchOptions plain;
    Json json{{"algorithm", nameOf(search.algorithm)}};
    if (search.heuristic != plain.heuristic) json["heuristic"] = heuristicNames[static_cast<int>(search.heuristic)];
    if (search.weight != plain.weight) json["weight"] = search.weight;
    if (search.budget != plain.budget) json["budget"] = search.budget;
    if (search.smooth) json["smooth"] = true;
    return json;
}

SearchOptions searchFromJson(const JsonReader& json) {
    json.allowOnly({"algorithm", "heuristic", "weight", "budget", "smooth"});
    SearchOptions search{json["algorithm"].choice<Algorithm>(algorithmNames)};
    if (const auto heuristic = json.find("heuristic")) search.heuristic = heuristic->choice<Heuristic>(heuristicNames);
    if (const auto weight = json.find("weight")) search.weight = weight->number();
    if (const auto budget = json.find("budget")) search.budget = budget->integer(1, maxIdaBudget);
    if (const auto smooth = json.find("smooth")) search.smooth = smooth->boolean();
    return search;
}

Json profileToJson(const Profile& profile) {
    Json json{{"id", profile.id.value}, {"name", profile.name}, {"gait", gaitNames[static_cast<int>(profile.gait)]}};
    if (profile.gait == Gait::Jump || profile.gap != Profile{}.gap) json["gap"] = profile.gap;
    for (const auto& [terrain, cost] : profile.costs)
        json["costs"][std::string(1, static_cast<char>(terrain))] = costToJson(cost);
    return json;
}

Profile profileFromJson(const JsonReader& json) {
    json.allowOnly({"id", "name", "gait", "gap", "costs"});
    Profile profile{json["id"].id<Profile>(), json["name"].text(), json["gait"].choice<Gait>(gaitNames)};
    if (const auto gap = json.find("gap")) profile.gap = static_cast<int>(gap->integer(1, maxGap));
    if (const auto costs = json.find("costs"))
        for (const auto& [symbol, cost] : costs->members())
            profile.costs[symbolFromJson(cost, symbol)] = costFromJson(cost);
    return profile;
}

Marker markerFromJson(const JsonReader& json) {
    json.allowOnly({"name", "cell"});
    return {json["name"].text(), cellFromJson(json["cell"])};
}

Json sourceToJson(const MapSource& source) {
    const Mapping plain;
    const Mapping& mapping = source.mapping;
    Json json{{"path", source.path}};
    if (!source.parts.empty()) json["parts"] = source.parts;
    if (source.origin != Cell{}) json["origin"] = toString(source.origin);
    if (!mapping.level.empty()) json["level"] = mapping.level;
    if (mapping.threshold != plain.threshold) json["threshold"] = mapping.threshold;
    if (mapping.cellSize != plain.cellSize) json["cell_size"] = mapping.cellSize;
    if (mapping.thinWalls) json["thin_walls"] = true;
    for (const MappingRule& rule : mapping.rules)
        json["mapping"].push_back(
            {{"select", rule.selector}, {"terrain", std::string(1, static_cast<char>(rule.terrain))}});
    return json;
}

MappingRule ruleFromJson(const JsonReader& json) {
    json.allowOnly({"select", "terrain"});
    return {json["select"].text(), symbolFromJson(json, json["terrain"].text())};
}

MapSource sourceFromJson(const JsonReader& json) {
    json.allowOnly({"path", "parts", "origin", "level", "threshold", "cell_size", "thin_walls", "mapping"});
    MapSource source{json["path"].text()};
    if (source.path.empty()) json["path"].fail("expected the name of a file");
    readList<std::string>(json, "parts", source.parts, [](const JsonReader& part) { return part.text(); });
    if (const auto origin = json.find("origin")) {
        source.origin = cellFromJson(*origin);
        if (!Rect{}.grown(maxSourceCoordinate).contains(source.origin)) origin->fail("too far from 0,0");
    }
    Mapping& mapping = source.mapping;
    if (const auto level = json.find("level")) mapping.level = level->text();
    if (const auto threshold = json.find("threshold")) mapping.threshold = static_cast<int>(threshold->integer(1, 255));
    if (const auto size = json.find("cell_size")) mapping.cellSize = static_cast<int>(size->integer(1, maxCellSize));
    if (const auto thin = json.find("thin_walls")) mapping.thinWalls = thin->boolean();
    readList(json, "mapping", mapping.rules, ruleFromJson);
    return source;
}

} // namespace

Json mapToJson(const Map& map) {
    Json terrains = Json::array();
    for (const Terrain& terrain : map.terrains)
        terrains.push_back({{"symbol", std::string(1, static_cast<char>(terrain.id))},
                            {"name", terrain.name},
                            {"colour", colourToString(terrain.colour)},
                            {"cost", costToJson(terrain.cost)}});
    const Size size = map.grid.size();
    Json json{{"width", size.width},
              {"height", size.height},
              {"diagonal", diagonalNames[static_cast<int>(map.rules.diagonal)]},
              {"step_cost", stepCostNames[static_cast<int>(map.rules.stepCost)]},
              {"terrains", std::move(terrains)}};
    if (!map.source->path.empty()) json["source"] = sourceToJson(*map.source);
    for (const Marker& marker : *map.markers)
        json["markers"].push_back({{"name", marker.name}, {"cell", toString(marker.cell)}});
    json["rows"] = Json::array();
    return json;
}

std::string withRows(std::string_view text, const Grid& grid) {
    constexpr std::string_view opening = "\n      \"";
    constexpr std::string_view lastLine = "\n    ";
    const Size size = grid.size();
    const std::size_t gap = text.rfind(']');
    std::string whole;
    whole.reserve(text.size() + size.height * (opening.size() + size.width + 2) + lastLine.size());
    whole += text.substr(0, gap);
    for (int y = 0; y < size.height; ++y) { // No symbol needs an escape.
        whole.append(opening).append(size.width, ' ');
        grid.readRow({0, y}, std::span(reinterpret_cast<TerrainId*>(whole.data()), whole.size()).last(size.width));
        whole += y + 1 < size.height ? "\"," : "\"";
    }
    whole.append(lastLine).append(text.substr(gap));
    return whole;
}

Map mapFromJson(const JsonReader& json) {
    json.allowOnly({"width", "height", "diagonal", "step_cost", "terrains", "source", "markers", "rows"});
    Map map;
    if (const auto diagonal = json.find("diagonal")) map.rules.diagonal = diagonal->choice<Diagonal>(diagonalNames);
    if (const auto stepCost = json.find("step_cost")) map.rules.stepCost = stepCost->choice<StepCost>(stepCostNames);
    if (const auto terrains = json.find("terrains")) {
        map.terrains.clear();
        for (const JsonReader& terrain : terrains->items())
            map.terrains.push_back(terrainFromJson(terrain));
        terrains->require(checkTerrains(map.terrains));
    }
    map.grid = gridFromJson(json, map.terrains);
    Markers markers;
    readList(json, "markers", markers, markerFromJson);
    json.require(checkMarkers(markers, map.grid.bounds()));
    map.markers = std::move(markers);
    if (const auto source = json.find("source")) map.source = sourceFromJson(*source);
    return map;
}

Json pathsToJson(const Paths& paths) {
    Json json;
    for (const Query& query : paths.queries)
        json["queries"].push_back(queryToJson(query));
    json["searches"] = Json::array();
    for (const SearchOptions& search : paths.searches)
        json["searches"].push_back(searchToJson(search));
    json["profiles"] = Json::array();
    for (const Profile& profile : paths.profiles)
        json["profiles"].push_back(profileToJson(profile));
    return json;
}

Paths pathsFromJson(const JsonReader& json, const Map& map) {
    json.allowOnly({"queries", "searches", "profiles"});
    Paths paths;
    readList(json, "queries", paths.queries, queryFromJson);
    readList(json, "searches", paths.searches, searchFromJson);
    readList(json, "profiles", paths.profiles, profileFromJson);
    json.require(checkPaths(paths, map.grid.bounds()));
    return paths;
}

} // namespace gridwright
