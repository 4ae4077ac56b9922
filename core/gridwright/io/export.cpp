#include <gridwright/io/export.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

bool hasMoreThanEnds(const Query& query) {
    return !query.via.empty() || query.profile || query.agentSize != 1 || query.partial;
}

} // namespace

std::vector<std::string> lossesBeyondTheMap(const Scenario& scenario) {
    std::vector<std::string> losses;
    const Rules rules = scenario.map.rules;
    if (rules != Rules{})
        losses.push_back(concat("the movement rules (", diagonalNames[static_cast<int>(rules.diagonal)], ", ",
                                stepCostNames[static_cast<int>(rules.stepCost)], ")"));
    if (const Shape shape = scenario.map.shape; shape != Shape{})
        losses.push_back(
            concat("the shape (", shapeNames[static_cast<int>(shape.kind)], "), so its cells become squares"));
    if (!scenario.map.barriers.empty()) losses.push_back(concat("the barriers (", scenario.map.barriers.count(), ')'));
    if (!scenario.map.links->empty()) losses.push_back(concat("the links (", scenario.map.links->size(), ')'));
    if (!scenario.map.markers->empty()) losses.emplace_back("the markers");
    const auto lose = [&](std::string_view what, std::size_t count) {
        if (count > 0) losses.push_back(concat("the ", what, " (", count, ')'));
    };
    Scenario rest = scenario;
    lose("zones", std::exchange(rest.world.zones, {}).size());
    lose("routes", std::exchange(rest.world.routes, {}).size());
    lose("objects", std::exchange(rest.world.objects, {}).size());
    lose("agents and crowds", std::exchange(rest.world.placements, {}).size());
    lose("gates and doors", std::exchange(rest.world.gates, {}).size());
    if (!scenario.notes.empty()) losses.emplace_back("the notes");

    // Comparing what is left with an empty scenario also covers every section that is added later.
    const Scenario blank{.workspace = rest.workspace, .notes = rest.notes, .map = rest.map, .baseline = rest.baseline};
    rest.paths.queries.resize(1);
    if (hasMoreThanEnds(std::exchange(rest.paths.queries.front(), {})))
        losses.emplace_back("the query's waypoints and options");
    if (scenario.paths.queries.size() > 1) losses.emplace_back("the queries after the first");
    if (rest != blank) losses.emplace_back("the rest of the scenario, such as searches, scripts and charts");
    return losses;
}

std::vector<std::string> lossesOfBareCells(const Scenario& scenario) {
    std::vector<std::string> losses = lossesBeyondTheMap(scenario);
    const Query& query = scenario.paths.queries.front();
    if (query.start || query.goal) losses.emplace_back("the start and the goal");
    return losses;
}

std::vector<std::string_view> kindsOfContent(const Scenario& scenario) {
    const Scenario blank;
    const Map& map = scenario.map;
    const Paths& paths = scenario.paths;
    const Schedule& schedule = scenario.schedule;
    const World& world = scenario.world;
    const Query& first = paths.queries.front();
    const auto charts = std::ranges::count_if(scenario.charts, [](const Chart& one) { return one.states.size() > 1; });

    std::vector<std::string_view> kinds;
    const auto add = [&](std::string_view kind, bool held) {
        if (held) kinds.push_back(kind);
    };
    add("a map", map.grid != blank.map.grid || map.terrains != blank.map.terrains);
    add("movement rules", map.rules != blank.map.rules);
    add("hexagonal cells", map.shape != blank.map.shape);
    add("barriers", !map.barriers.empty());
    add("links", !map.links->empty());
    add("markers", !map.markers->empty());
    add("notes", !scenario.notes.empty());
    add("a start or a goal", first.start || first.goal);
    add("a query's waypoints or options", hasMoreThanEnds(first));
    add("several queries", paths.queries.size() > 1);
    add("a choice of searches", paths.searches != blank.paths.searches);
    add("movement profiles", paths.profiles != blank.paths.profiles);
    add("run settings", schedule.seed != blank.schedule.seed || schedule.loop != blank.schedule.loop ||
                            schedule.systems != blank.schedule.systems);
    add("clocks", schedule.clocks != blank.schedule.clocks);
    add("tasks", !schedule.tasks.empty());
    add("scripts", !schedule.scripts.empty());
    add("easings", !schedule.easings.empty());
    add("game functions", !schedule.functions.empty());
    add("a chart", charts > 0);
    add("several charts", charts > 1);
    add("a world", world != blank.world);
    add("agent types", !world.types.empty());
    add("agents", !world.placements.empty());
    add("spawners", !world.spawners.empty());
    add("modifiers", !world.modifiers.empty());
    add("abilities", !world.abilities.empty());
    add("brain scripts", !world.scripts.empty());
    add("block programs", !world.programs.empty());
    add("gates", !world.gates.empty());
    add("zones", !world.zones.empty());
    add("routes", !world.routes.empty());
    add("objects", !world.objects.empty());
    add("parameters", !scenario.testing.parameters.empty());
    add("checks", !scenario.testing.checks.empty());
    add("tests", !scenario.testing.tests.empty());
    return kinds;
}

std::string rowsAsLines(const Grid& grid, const PerTerrain<char>& letters) {
    const Size size = grid.size();
    std::string text(size.area() + size.height, '\n');
    std::vector<TerrainId> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        grid.readRow({0, y}, row);
        std::ranges::transform(row, text.begin() + y * (size.width + 1), [&](TerrainId id) { return letters[id]; });
    }
    return text;
}

Export writeCsv(const Scenario& scenario) {
    const Map& map = scenario.map;
    Export result{.losses = lossesOfBareCells(scenario)};
    PerTerrain<std::string> fields;
    for (std::size_t i = 0; i < map.terrains.size(); ++i)
        fields[map.terrains[i].id] = concat(i);
    std::string key;
    for (const Terrain& terrain : map.terrainsInUse())
        key += concat(key.empty() ? "" : ", ", fields[terrain.id], " is ", terrain.name);
    result.losses.push_back(concat("what its numbers mean (", key, ')'));

    std::vector<TerrainId> row(map.grid.size().width);
    for (int y = 0; y < map.grid.size().height; ++y) {
        map.grid.readRow({0, y}, row);
        for (const TerrainId terrain : row)
            result.bytes.append(fields[terrain]).push_back(',');
        result.bytes.back() = '\n';
    }
    return result;
}

} // namespace gridwright
