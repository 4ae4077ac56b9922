// Every search against independent answers: Boost.Graph on random maps, and the public cases.
#include "support/core/search_oracle.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/grid/painting.h>
#include <gridwright/io/movingai.h>
#include <gridwright/search/detour.h>
#include <gridwright/search/fields.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace optimality_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::vector<SearchOptions> allSearches() {
    std::vector<SearchOptions> searches;
    searches.reserve(algorithmNames.size() + heuristicNames.size() + 4);
    for (std::size_t i = 0; i < algorithmNames.size(); ++i)
        searches.push_back({.algorithm = static_cast<Algorithm>(i), .budget = 20'000});
    for (std::size_t i = 1; i < heuristicNames.size(); ++i)
        searches.push_back({Algorithm::AStar, static_cast<Heuristic>(i)});
    searches.insert(searches.end(), {{.algorithm = Algorithm::AStar, .weight = 0.5},
                                     {.algorithm = Algorithm::AStar, .weight = 2},
                                     {.algorithm = Algorithm::Auto, .smooth = true},
                                     {.algorithm = Algorithm::Recursive, .smooth = true}});
    return searches;
}

bool near(double a, double b) {
    return std::abs(a - b) <= 1e-9 * std::max(1.0, b);
}

/// What is wrong with a result, or an empty string.
std::string faultOf(const PathResult& result, const SearchOptions& options, const SearchMap& map,
                    const SearchOracle& oracle, Cell start, Cell goal, double optimum) {
    if (result.outcome == Outcome::Refused)
        return map.leaps() ||
                       (algorithmInfo(options.algorithm).name.starts_with("jps") && !(map.uniform() && map.isPlain()))
                   ? ""
                   : "refused";
    if (result.outcome == Outcome::BudgetExhausted) return result.expanded == options.budget ? "" : "gave up early";
    if (result.found() != std::isfinite(optimum)) return concat("the optimum is ", optimum, ", but: ", result.reason);
    if (!result.found()) return {};

    const std::vector<Cell> cells = cellsOf(result, map);
    if (cells.front() != start || cells.back() != goal) return "wrong ends";
    if (!map.leaps() && !near(costOfLines(map, turnsOf(result.waypoints, map)), result.cost))
        return "its turns cost something else";
    if (result.anyAngle) {
        for (std::size_t i = 1; i < cells.size(); ++i)
            if (!oracle.isLink(cells[i - 1], cells[i]) && !oracle.isClear(cells[i - 1], cells[i]))
                return "clips a wall";
        const bool fromOptimum = options.algorithm != Algorithm::Recursive;
        return fromOptimum && result.cost > optimum * (1 + 1e-6) ? "costs more than the steps" : "";
    }
    const auto cost = oracle.pathCost(cells);
    if (!cost) return "an illegal step";
    if (!near(*cost, result.cost)) return concat("reports ", result.cost, " for steps that cost ", *cost);
    if (const auto judged = judgePath(map, turnsOf(cells, map), start, goal);
        !map.leaps() && !(judged && near(*judged, *cost)))
        return "is judged wrongly";
    if (inexactness(options, map).empty() && !near(*cost, optimum)) return concat("costs ", *cost, ", not ", optimum);
    if (options.algorithm == Algorithm::AStar && options.weight == 2 && *cost > 2 * optimum + 1e-9)
        return "over its bound";
    return {};
}

} // namespace

class OptimalityTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithBoostThroughEdits_data() {
        QTest::addColumn<bool>("weighted");
        QTest::addColumn<bool>("otherMovers");
        QTest::addColumn<int>("largestSide");
        QTest::addColumn<int>("maps");
        QTest::addColumn<bool>("features");
        QTest::newRow("uniform, small") << false << false << 14 << 300 << false;
        QTest::newRow("uniform, over several chunks") << false << false << 100 << 25 << false;
        QTest::newRow("weighted") << true << false << 30 << 120 << false;
        QTest::newRow("wide agents and profiles") << true << true << 24 << 80 << false;
        QTest::newRow("wide agents over several chunks") << false << true << 90 << 8 << false;
        QTest::newRow("features, uniform") << false << false << 20 << 150 << true;
        QTest::newRow("features, with every mover") << true << true << 20 << 200 << true;
        QTest::newRow("features, over several chunks") << true << true << 90 << 8 << true;
    }

    void agreesWithBoostThroughEdits() {
        QFETCH(bool, weighted);
        QFETCH(bool, otherMovers);
        QFETCH(int, largestSide);
        QFETCH(int, maps);
        QFETCH(bool, features);
        const auto searches = allSearches();
        for (int seed = 0; seed < maps * std::max(1, qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH")); ++seed) {
            Random random(seed);
            Map map = randomMap(random, largestSide, weighted);
            if (features) map = withFeatures(random, map);
            const Mover mover = otherMovers ? Mover{random.chance(0.4) ? Profile{} : defaultProfiles()[random.below(3)],
                                                    random.between(1, 3)}
                                            : Mover{};
            SearchMap searched(map, mover);
            std::vector<Pathfinder> pathfinders;
            pathfinders.reserve(searches.size());
            for (const SearchOptions& options : searches)
                pathfinders.emplace_back(searched, options);

            for (int round = 0; round < 3; ++round) {
                const SearchOracle oracle(map, mover);
                const Cell start = randomCell(random, map);
                const auto costs = oracle.costsFrom(start);
                for (int query = 0; query < 5; ++query) {
                    const Cell goal = randomCell(random, map);
                    for (std::size_t i = 0; i < searches.size(); ++i) {
                        const std::string fault =
                            faultOf(pathfinders[i].find(start, goal), searches[i], searched, oracle, start, goal,
                                    costs[goal.y * map.grid.size().width + goal.x]);
                        QVERIFY2(fault.empty(),
                                 concat("seed ", seed, ", ", describe(searches[i]), ": ", fault).c_str());
                    }
                }
                paintLine(map.grid, randomCell(random, map), randomCell(random, map), random.between(1, 2),
                          map.terrains[random.below(weighted ? 5 : 2)].id);
                if (features) editFeatures(random, map);
                searched.update(map, mover);
            }
        }
    }

    void fieldsAndRegionsAgreeWithBoost() {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            Map map = randomMap(random, 20, true);
            if (seed >= 60) map = withFeatures(random, map);
            const Mover mover{seed % 3 == 0 ? defaultProfiles()[2] : Profile{}, seed % 5 == 4 ? 2 : 1};
            const SearchMap searched(map, mover);
            const SearchOracle oracle(map, mover);
            const std::array goals{randomCell(random, map), randomCell(random, map)};
            const std::array costs{oracle.costsTo(goals[0]), oracle.costsTo(goals[1])};
            const std::vector<double> costsBack = oracle.costsFrom(goals[0]);
            Progress progress;
            const FlowField field(searched, goals, progress);
            const Regions regions(searched, progress);
            const auto room = clearances(SearchMap(map, {mover.profile}));
            std::map<int, SearchOracle> bySize;
            const auto fits = [&](Cell cell, int size) {
                return bySize.try_emplace(size, map, Mover{mover.profile, size}).first->second.cellCost(cell) > 0;
            };
            int labels = 0;
            for (int i = 0; i < map.grid.size().area(); ++i) {
                const Cell cell{i % map.grid.size().width, i / map.grid.size().width};
                const double optimum = std::min(costs[0][i], costs[1][i]);
                QCOMPARE(regions.reaches(cell, goals[0]), std::isfinite(costs[0][i]));
                QCOMPARE(regions.reaches(goals[0], cell), std::isfinite(costsBack[i]));
                QCOMPARE(regions.at(cell) != 0 && regions.at(cell) == regions.at(goals[0]),
                         std::isfinite(costs[0][i] + costsBack[i]));
                QVERIFY(regions.at(cell) <= labels + 1);
                labels = std::max(labels, regions.at(cell));
                QVERIFY((room[i] == 0 || fits(cell, room[i])) && !fits(cell, room[i] + 1));
                QCOMPARE(field.distance(cell).has_value(), std::isfinite(optimum));
                if (!field.distance(cell)) continue;
                const double tolerance = 1e-6 * optimum;
                QVERIFY(std::abs(*field.distance(cell) - optimum) <= tolerance);
                std::vector<Cell> path{cell};
                while (field.next(path.back()) != path.back() && path.size() < room.size())
                    path.push_back(field.next(path.back()));
                QVERIFY(std::ranges::find(path.begin(), path.end(), path.back()) == path.end() - 1);
                QVERIFY(std::ranges::count(goals, path.back()) > 0);
                QVERIFY(std::abs(oracle.pathCost(path).value() - optimum) <= tolerance);
            }
            QCOMPARE(regions.count(), labels);
        }
    }

    void aFlowSearchInSlicesFindsTheCheapestWays() {
        for (int seed = 0; seed < 120; ++seed) {
            Random random(seed);
            Map map = randomMap(random, 14, true);
            if (seed >= 48) map = withFeatures(random, map);
            if (seed % 2 == 1)
                map.terrains[0].cost = maxCost; // Costly ground that is commonest makes the buckets wide.
            const Mover mover{seed % 3 == 0 ? defaultProfiles()[2] : Profile{}};
            const SearchMap searched(map, mover);
            const SearchOracle oracle(map, mover);
            const Cell goal = randomCell(random, map);
            FlowSearch search(searched, std::array{goal});
            for (std::int64_t cells = 0; search.reached() == cells;) {
                search.spreadTo(cells += 7);
                QVERIFY(search.reached() <= cells);
            }
            for (int sample = 0; sample < 12; ++sample) {
                std::vector<Cell> path{randomCell(random, map)};
                const double optimum = oracle.costsFrom(path[0])[goal.y * map.grid.size().width + goal.x];
                while (const auto next = search.next(path.back()))
                    path.push_back(*next);
                QCOMPARE(path.back() == goal && searched.isFree(goal), std::isfinite(optimum));
                if (std::isfinite(optimum))
                    QVERIFY(std::abs(oracle.pathCost(path).value() - optimum) <= 1e-6 * optimum);
            }
        }
    }

    /// Without diagonal steps, a barred cell is the same as a wall.
    void aDetourIsTheCheapestWayRoundBarredCells() {
        for (int seed = 0; seed < 100; ++seed) {
            Random random(seed);
            Map map = randomMap(random, 14, true);
            map.rules.diagonal = Diagonal::Never;
            const SearchMap searched(map);
            for (int barred = 0; barred < 12; ++barred)
                map.grid.set(randomCell(random, map), wallTerrain);
            const SearchOracle oracle(map);
            const auto isBarred = [&](Cell cell) { return oracle.cellCost(cell) == 0; };
            const Cell from = randomCell(random, map);
            const Cell to = randomCell(random, map);
            if (from == to || isBarred(from)) continue;
            std::int64_t budget = 0;
            const auto toll = [&](Cell /*from*/, Cell next) {
                return isBarred(next) ? std::nullopt : std::optional<Distance>(0);
            };
            std::vector<Cell> path = findDetour(searched, from, to, toll, budget);
            const double optimum = oracle.costsFrom(from)[to.y * map.grid.size().width + to.x];
            QCOMPARE(!path.empty(), std::isfinite(optimum));
            QVERIFY(-budget > std::ssize(path));
            if (path.empty()) continue;
            path.push_back(from);
            std::ranges::reverse(path);
            QVERIFY(std::abs(oracle.pathCost(path).value() - optimum) <= 1e-6 * optimum);
        }
    }

    void givesTheAnswersOfThePathCases() {
        PUBLIC_DATA_OR_SKIP(path, "path-cases.json");
        const QJsonArray cases = QJsonDocument::fromJson(QByteArray::fromStdString(readBytes(path))).array();
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue entry : cases) {
            Map map = mapOf(entry["rows"].toVariant().toStringList().join('\n').toStdString());
            map.rules.diagonal = *parseEnum<Diagonal>(diagonalNames, entry["diagonal"].toString().toStdString());
            const auto cell = [&](const char* key) { return Cell{entry[key][0].toInt(), entry[key][1].toInt()}; };
            const SearchMap searched(map);
            for (SearchOptions options : allSearches()) {
                options.budget = SearchOptions{}.budget;
                Pathfinder pathfinder(searched, options);
                const std::string fault =
                    faultOf(pathfinder.find(cell("start"), cell("goal")), options, searched, SearchOracle(map),
                            cell("start"), cell("goal"), entry["cost"].toDouble(INFINITY));
                QVERIFY2(fault.empty(),
                         concat(entry["name"].toString().toStdString(), ", ", describe(options), ": ", fault).c_str());
                QVERIFY(pathfinder.result().outcome != Outcome::BudgetExhausted);
            }
        }
    }

    /// The slower searches take a sample of each file, unless GRIDWRIGHT_THOROUGH is set.
    void givesTheMovingAiLengths() {
        PUBLIC_DATA_OR_SKIP(folder, "movingai");
        const bool thorough = qEnvironmentVariableIsSet("GRIDWRIGHT_THOROUGH");
        for (const QString& file : filesUnder(folder, {"*.scen"})) {
            const Scen scen = *readScen(readBytes(file));
            const QString mapFile =
                QFileInfo(file).path() + '/' + QString::fromStdString(scen.mapName).section('/', -1);
            const Map map = *readMovingAiMap(readBytes(mapFile));
            const bool disagrees = file.contains("battleground");
            for (const auto& [algorithm, sample] : {std::pair{Algorithm::JpsLandmarks, 2000},
                                                    {Algorithm::Jps, 100},
                                                    {Algorithm::AStar, 30},
                                                    {Algorithm::Bidirectional, 4},
                                                    {Algorithm::Dijkstra, 4}}) {
                const std::size_t stride =
                    thorough || (disagrees && sample >= 30) ? 1 : 1 + scen.queries.size() / sample;
                if (disagrees && stride != 1) continue;
                std::vector<BenchmarkQuery> queries;
                for (std::size_t i = stride / 2; i < scen.queries.size(); i += stride)
                    queries.push_back(scen.queries[i]);
                Progress progress;
                const int mismatches = runBenchmark(map, {}, {algorithm}, queries, 0, progress)->mismatches;
                QVERIFY2(mismatches == (disagrees ? 55 + 15 : 0),
                         concat(file.toStdString(), ", ", nameOf(algorithm), ": ", mismatches).c_str());
            }
        }
    }
};

GRIDWRIGHT_TEST("optimality_test", OptimalityTest)

} // namespace optimality_test

#include "optimality_test.moc"
