// The grid, its painting and generators, and the edits to it.
#include "support/core/search_oracle.h"
#include "support/test_main.h"

#include <gridwright/grid/from_costs.h>
#include <gridwright/grid/painting.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/search/regions.h>

namespace grid_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Rect randomRect(Random& random, Size size) {
    const auto anyCell = [&] { return Cell{random.between(-9, size.width + 9), random.between(-9, size.height + 9)}; };
    return Rect::spanning(anyCell(), anyCell());
}

Regions regionsOf(const Grid& grid, Diagonal rule) {
    Progress progress;
    return {SearchMap({grid, defaultTerrains(), {rule}}), progress};
}

Edit randomEdit(Random& random, const Scenario& scenario) {
    const Map& map = scenario.map;
    const Terrain& terrain = map.terrains[random.below(static_cast<int>(map.terrains.size()))];
    Progress progress;
    switch (random.below(7)) {
    case 0: return resizeMap(scenario, randomRect(random, map.grid.size()));
    case 1: return terrain.id == map.ground() ? Edit(SetNotes{"é \"x\"\n"}) : removeTerrain(scenario, terrain.id);
    case 2: return generateMap(scenario, {static_cast<Generator>(random.below(4)), {70, 90}, random.next()}, progress);
    case 3:
        return SetQuery{
            {.start = randomCell(random, map), .via = {randomCell(random, map)}, .profile = {2}, .agentSize = 2}};
    case 4:
        return Batch{
            {SetRules{{Diagonal::Never}}, SetRules{{static_cast<Diagonal>(random.below(4)), StepCost::Enter}}}};
    default: break;
    }
    Grid grid = map.grid;
    paintLine(grid, randomCell(random, map), randomCell(random, map), random.between(1, 9), terrain.id);
    return PaintCells{grid.patchSince(map.grid)};
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private slots:
    void behavesAsAFlatArrayAndLeavesItsCopiesAlone() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const Size size{random.between(1, 200), random.between(1, 200)};
            Grid grid(size);
            std::vector<TerrainId> flat(size.area(), floorTerrain);
            for (int round = 0; round < 8; ++round) {
                const Grid copy = grid;
                const std::vector<TerrainId> before = flat;
                const Rect area = randomRect(random, size);
                const auto terrain = static_cast<TerrainId>(random.between('a', 'c'));
                grid.fill(area, terrain);
                const auto changes = grid.changesSince(copy);
                for (int i = 0; i < size.area(); ++i) {
                    const Cell cell{i % size.width, i / size.width};
                    if (area.contains(cell)) flat[i] = terrain;
                    QVERIFY(grid.at(cell) == flat[i] && copy.at(cell) == before[i]);
                    QVERIFY(flat[i] == before[i] ||
                            std::ranges::any_of(changes, [&](Rect change) { return change.contains(cell); }));
                }
                QCOMPARE(changes.empty(), flat == before);
                QCOMPARE(grid.census(grid.bounds())[terrain], std::ranges::count(flat, terrain));
                QVERIFY(grid == Grid(size, flat));
            }
        }
    }

    void aLineLetsNoDiagonalStepThrough() {
        Random random(1);
        for (int round = 0; round < 200; ++round) {
            Grid grid({40, 30});
            paintLine(grid, {random.between(5, 34), 0}, {random.between(5, 34), 29}, random.between(1, 5), wallTerrain);
            QCOMPARE(regionsOf(grid, Diagonal::Always).count(), 2);
        }
    }

    void aBrushIsRound() {
        Grid grid({7, 7});
        paintLine(grid, {3, 3}, {3, 3}, 5, wallTerrain);
        QVERIFY(grid == mapOf(".......\n..###..\n.#####.\n.#####.\n.#####.\n..###..\n.......").grid);
    }

    void fillTakesExactlyOneRegion() {
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const Map map = randomMap(random, 150, false);
            const Cell seedCell = randomCell(random, map);
            if (map.terrainAt(seedCell).blocked()) continue;
            Grid filled = map.grid;
            floodFill(filled, seedCell, mudTerrain);
            const Regions regions = regionsOf(map.grid, Diagonal::Never);
            for (int y = 0; y < filled.size().height; ++y)
                for (Cell cell{0, y}; cell.x < filled.size().width; ++cell.x)
                    QVERIFY(filled.at(cell) ==
                            (regions.at(cell) == regions.at(seedCell) ? mudTerrain : map.grid.at(cell)));
        }
    }

    void generatorsAreSeededAndKeepTheirPromises() {
        for (int seed = 0; seed < 100; ++seed) {
            Random random(seed);
            Recipe recipe{Generator::RandomWalls,
                          {random.between(1, 80), random.between(1, 80)},
                          random.next(),
                          0.3,
                          random.between(1, 9)};
            QCOMPARE(Map{generate(recipe)}.blockedCells(), std::lround(0.3 * static_cast<double>(recipe.size.area())));
            for (const Generator joined : {Generator::Maze, Generator::Rooms}) {
                recipe.generator = joined;
                QCOMPARE(regionsOf(generate(recipe), Diagonal::Never).count(), 1);
            }
        }
        for (const Generator generator :
             {Generator::RandomWalls, Generator::Maze, Generator::Rooms, Generator::Caves}) {
            QVERIFY(generate({generator, {60, 60}, 1, 0.45}) == generate({generator, {60, 60}, 1, 0.45}));
            QVERIFY(generate({generator, {60, 60}, 1, 0.45}) != generate({generator, {60, 60}, 2, 0.45}));
        }
        // A tree over 10 x 6 junctions has one passage fewer than junctions.
        QCOMPARE(Map{generate({Generator::Maze, {19, 11}})}.blockedCells(), 19 * 11 - 60 - 59);
    }

    void takesAGamesOwnArray() {
        const std::array tiles{1.0F, 0.0F, 0.1F, 1.0F};
        const Map map = *mapFromCosts({2, 2}, [&](Cell cell) { return tiles[cell.y * 2 + cell.x]; });
        QVERIFY(map.terrainAt({1, 0}).blocked() && map.terrainAt({0, 1}).cost == 10 &&
                map.grid.at({1, 1}) == floorTerrain);
        QCOMPARE(mapFromCosts({3, 1}, [](Cell cell) { return cell.x != 1; })->blockedCells(), 1);
        QVERIFY(mapFromCosts({3, 1}, [](Cell cell) { return -cell.x; }).error().message.starts_with("at 1,0"));
        QVERIFY(!mapFromCosts({200, 1}, [](Cell cell) { return cell.x; }));
    }

    void sizesHaveLimits() {
        QVERIFY(checkMapSize(16'384, 6'103) && checkMapSize(10'000, 10'000) && checkMapSize(1, 1));
        QVERIFY(!checkMapSize(16'385, 1) && !checkMapSize(10'001, 10'000) && !checkMapSize(0, 5) &&
                !checkMapSize(INT64_MAX, 2));
    }

    void editsSaveWholeAndUndoToTheSameBytes() {
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            Scenario scenario{.map = randomMap(random, 100, true)};
            std::vector<std::pair<Edit, std::string>> history;
            for (int round = 0; round < 15; ++round) {
                auto& [edit, before] = history.emplace_back(randomEdit(random, scenario), writeScenario(scenario));
                const auto change = applyEdit(scenario, edit);
                QVERIFY2(change, change ? "" : change.error().message.c_str());
                QVERIFY(!change->empty() || before == writeScenario(scenario));
                QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
            }
            for (; !history.empty(); history.pop_back()) {
                QVERIFY(applyEdit(scenario, history.back().first));
                QVERIFY(writeScenario(scenario) == history.back().second);
            }
        }
    }

    void aResizeForgetsTheExpectedLengths() {
        Scenario scenario{.map = {Grid({9, 9})}};
        scenario.paths.queries = {{.start = Cell{0, 0}, .goal = Cell{8, 0}, .expected = 8}};
        QVERIFY(resizeMap(scenario, {0, 0, 9, 9}).paths.queries[0].expected);
        QVERIFY(!resizeMap(scenario, {0, 0, 5, 9}).paths.queries[0].expected);
    }

    void aRefusedEditChangesNothing() {
        Scenario scenario{.map = mapOf("..#")};
        const Scenario before = scenario;
        Grid unknown = scenario.map.grid;
        unknown.set({0, 0}, 'x');
        for (Edit edit : std::vector<Edit>{
                 PaintCells{unknown.patchSince(before.map.grid)}, PaintCells{Grid({9, 9}).patchSince(Grid({9, 9}))},
                 SetTerrains{{defaultTerrains().front()}}, SetTerrains{}, SetQuery{{.start = Cell{3, 0}}},
                 SetQuery{{.profile = {77}}}, Batch{{SetNotes{"kept?"}, SetQuery{{.id = {5}}}}}}) {
            QVERIFY(!applyEdit(scenario, edit));
            QVERIFY(scenario == before);
        }
    }
};

GRIDWRIGHT_TEST("grid_test", GridTest)

} // namespace grid_test

#include "grid_test.moc"
