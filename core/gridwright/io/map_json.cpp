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

} // namespace

Json mapToJson(const Map& map) {
    Json terrains = Json::array();
    for (const Terrain& terrain : map.terrains)
        terrains.push_back({{"symbol", std::string(1, static_cast<char>(terrain.id))},
                            {"name", terrain.name},
                            {"colour", colourToString(terrain.colour)},
                            {"cost", costToJson(terrain.cost)}});
    const Size size = map.grid.size();
    Json rows = Json::array();
    for (int y = 0; y < size.height; ++y) {
        std::string row(size.width, ' ');
        map.grid.readRow({0, y}, {reinterpret_cast<TerrainId*>(row.data()), row.size()});
        rows.push_back(std::move(row));
    }
    Json json{{"width", size.width},
              {"height", size.height},
              {"diagonal", diagonalNames[static_cast<int>(map.rules.diagonal)]},
              {"stepCost", stepCostNames[static_cast<int>(map.rules.stepCost)]},
              {"terrains", std::move(terrains)}};
    json["rows"] = std::move(rows);
    return json;
}

Map mapFromJson(const JsonReader& json) {
    json.allowOnly({"width", "height", "diagonal", "stepCost", "terrains", "rows"});
    Map map;
    if (const auto diagonal = json.find("diagonal")) map.rules.diagonal = diagonal->choice<Diagonal>(diagonalNames);
    if (const auto stepCost = json.find("stepCost")) map.rules.stepCost = stepCost->choice<StepCost>(stepCostNames);
    if (const auto terrains = json.find("terrains")) {
        map.terrains.clear();
        for (const JsonReader& terrain : terrains->items())
            map.terrains.push_back(terrainFromJson(terrain));
        terrains->require(checkTerrains(map.terrains));
    }
    map.grid = gridFromJson(json, map.terrains);
    return map;
}

Json pathsToJson(const Paths& paths) {
    Json queries = Json::array();
    for (const Query& query : paths.queries) {
        Json& json = queries.emplace_back(Json{{"id", query.id.value}, {"name", query.name}});
        if (query.start) json["start"] = toString(*query.start);
        if (query.goal) json["goal"] = toString(*query.goal);
    }
    return {{"queries", std::move(queries)}};
}

Paths pathsFromJson(const JsonReader& json, const Map& map) {
    json.allowOnly({"queries"});
    Paths paths;
    paths.queries.clear();
    for (const JsonReader& item : json["queries"].items()) {
        item.allowOnly({"id", "name", "start", "goal"});
        Query& query = paths.queries.emplace_back(Query{item["id"].id<Query>(), item["name"].text()});
        if (const auto start = item.find("start")) query.start = cellFromJson(*start);
        if (const auto goal = item.find("goal")) query.goal = cellFromJson(*goal);
    }
    json.require(checkPaths(paths, map.grid.bounds()));
    return paths;
}

} // namespace gridwright
