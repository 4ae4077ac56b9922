// What each search promises beyond its cost: its order of work, its outcomes, its trace, and its limits.
#include "support/core/search_oracle.h"
#include "support/test_main.h"

#include <gridwright/grid/generators.h>
#include <gridwright/grid/painting.h>
#include <gridwright/io/posthoc.h>
#include <gridwright/search/fields.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>

#include <future>
#include <latch>
#include <numbers>
#include <set>

namespace pathfinder_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

PathResult find(const Map& map, SearchOptions options, const PathRequest& request, const Mover& mover = {}) {
    const SearchMap searched(map, mover);
    return Pathfinder(searched, options).find(request);
}

/// The recursive search as a textbook has it, on the call stack.
bool recurse(const SearchOracle& oracle, Cell goal, std::vector<Cell>& path, std::set<std::pair<int, int>>& visited) {
    const Cell here = path.back();
    visited.emplace(here.x, here.y);
    if (here == goal) return true;
    auto order = steps;
    std::ranges::stable_sort(
        order, {}, [&](Cell step) { return std::abs(here.x + step.x - goal.x) + std::abs(here.y + step.y - goal.y); });
    for (const Cell step : order) {
        const Cell next = here + step;
        if (!oracle.moveCost(here, next) || visited.contains({next.x, next.y})) continue;
        path.push_back(next);
        if (recurse(oracle, goal, path, visited)) return true;
        path.pop_back();
    }
    return false;
}

/// One corridor that winds through the whole map.
Map serpentine(Size size) {
    Map map{Grid(size)};
    for (int y = 1; y < size.height; y += 2)
        map.grid.fill({y % 4 == 1 ? 0 : 1, y, size.width - 1, 1}, wallTerrain);
    return map;
}

} // namespace

class PathfinderTest : public QObject {
    Q_OBJECT

private slots:
    void recursiveIsTheTextbookRecursion() {
        for (int seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const Map map = randomMap(random, 25, true);
            const Cell start = randomCell(random, map);
            const Cell goal = randomCell(random, map);
            if (map.terrainAt(start).blocked() || map.terrainAt(goal).blocked() || start == goal) continue;
            std::vector<Cell> path{start};
            std::set<std::pair<int, int>> visited;
            if (!recurse(SearchOracle(map), goal, path, visited)) path.clear();
            const PathResult result = find(map, {Algorithm::Recursive}, {start, goal});
            QVERIFY(result.waypoints == path);
            QCOMPARE(result.expanded, std::ssize(visited));
        }
    }

    /// Past where a 32-bit g would overflow, on plain and on the costliest terrain.
    void survivesAPathOfMillionsOfCells() {
        Map map = serpentine({2001, 2001});
        constexpr double cells = 1001.0 * 2000 + 2000;
        for (const Algorithm algorithm :
             {Algorithm::Recursive, Algorithm::AStar, Algorithm::Jps, Algorithm::JpsLandmarks})
            QCOMPARE(find(map, {algorithm}, {{0, 0}, {2000, 2000}}).cost, cells);
        map.terrains[0].cost = maxCost;
        map.terrains[2].cost = 1;
        map.grid.set({0, 0}, roadTerrain);
        const SearchMap costly(map);
        Pathfinder pathfinder(costly, {Algorithm::AStar});
        for (int round = 0; round < 2; ++round) { // Neither query may be misled by what the other left.
            QCOMPARE(pathfinder.find({0, 2000}, {7, 2000}).cost, 7000.0);
            QCOMPARE(pathfinder.find({0, 0}, {2000, 2000}).cost, 1000 * (cells - 0.5) + 0.005);
        }
    }

    void crossesTheWidestMap() {
        for (const Size size : {Size{maxMapSide, 3}, Size{3, maxMapSide}}) {
            Map map{Grid(size)};
            map.grid.set({1, 1}, wallTerrain);
            for (const Algorithm algorithm :
                 {Algorithm::AStar, Algorithm::Jps, Algorithm::JpsLandmarks, Algorithm::Bidirectional})
                QCOMPARE(find(map, {algorithm}, {{0, 0}, {size.width - 1, size.height - 1}}).cost,
                         maxMapSide - 3 + 2 * std::numbers::sqrt2);
        }
    }

    void keepsItsAnswersWhenItsStampsWrapRound() {
        const SearchMap plain(mapOf("..#..\n.....\n..#.."));
        const SearchMap weighted(mapOf("..#..\n.3.5.\n..#.."));
        for (const auto& [map, algorithm, stamps] : {std::tuple{&plain, Algorithm::AStar, 8191},
                                                     {&weighted, Algorithm::AStar, 65'535},
                                                     {&plain, Algorithm::Recursive, 65'535}}) {
            Pathfinder pathfinder(*map, {algorithm});
            const double cost = pathfinder.find({0, 0}, {4, 2}).cost;
            for (int query = 1; query < stamps; ++query)
                pathfinder.find({0, 0}, {1, 0});
            for (int query = 0; query < 3; ++query)
                QCOMPARE(pathfinder.find({0, 0}, {4, 2}).cost, cost);
        }
    }

    void saysWhyThereIsNoPath() {
        const Map map = mapOf("..#.\n..#.");
        QCOMPARE(find(map, {}, {{2, 0}, {0, 0}}).outcome, Outcome::StartBlocked);
        QCOMPARE(find(map, {}, {{0, 0}, {2, 0}}).outcome, Outcome::GoalBlocked);
        QCOMPARE(find(map, {}, {{0, 0}, {1, 0}, {{2, 0}}}).outcome, Outcome::WaypointBlocked);
        QCOMPARE(find(map, {}, {{0, 0}, {3, 0}}).outcome, Outcome::Unreachable);
        QCOMPARE(find(map, {}, {{0, 0}, {4, 0}}).outcome, Outcome::OutsideMap);
        QCOMPARE(find(map, {.algorithm = Algorithm::Ida, .budget = 2}, {{0, 0}, {3, 0}}).outcome,
                 Outcome::BudgetExhausted);
        QCOMPARE(find(mapOf(".2."), {Algorithm::Jps}, {{0, 0}, {2, 0}}).outcome, Outcome::Refused);
    }

    void cancelledIsNeverUnreachable() {
        const SearchMap map(serpentine({201, 201}));
        Progress progress;
        progress.cancel();
        for (const Algorithm algorithm :
             {Algorithm::Recursive, Algorithm::AStar, Algorithm::Ida, Algorithm::JpsLandmarks})
            QCOMPARE(Pathfinder(map, {algorithm}).find({{0, 0}, {200, 200}}, progress).outcome, Outcome::Cancelled);
        QVERIFY(!map.jumpGraph.peek()); // Half-made tables are not kept.
    }

    void visitsWaypointsAndStopsShortWhenAsked() {
        const Map map = mapOf("....#.\n....#.");
        const PathResult tour = find(map, {}, {{1, 0}, {1, 0}, {{3, 0}, {3, 0}, {0, 0}}});
        QCOMPARE(tour.cost, 6.0);
        QCOMPARE(cellsOf(tour, SearchMap(map)).size(), 7);
        const PathResult partial = find(map, {}, {.start = {0, 1}, .goal = {5, 1}, .partial = true});
        QVERIFY(partial.outcome == Outcome::Partial && !partial.found() && partial.waypoints.back() == (Cell{3, 1}));
    }

    void eachProfileMovesInItsOwnWay() {
        Map map = mapOf(".....\n.###.\n.....");
        map.grid.fill({0, 2, 5, 1}, waterTerrain);
        const auto cost = [&](int profile, Cell goal) {
            return find(map, {}, {{0, 1}, goal}, {defaultProfiles()[profile]}).cost;
        };
        QCOMPARE(cost(0, {4, 1}), 2 * 2.25 + 4 * 0.5);
        QCOMPARE(cost(1, {4, 1}), 4.0);
        QCOMPARE(cost(2, {4, 1}), 6.0); // Three cells are too long a gap.
        QCOMPARE(find(map, {}, {{2, 0}, {2, 2}}, {defaultProfiles()[2]}).cost, 2 * 4.5);
        QCOMPARE(find(map, {}, {{0, 1}, {4, 1}}, {defaultProfiles()[3]}).outcome, Outcome::NoLineOfSight);
        QCOMPARE(find(mapOf(".....\n....."), {}, {{0, 0}, {4, 1}}, {defaultProfiles()[3]}).cost, std::sqrt(17.0));
    }

    void anyAnglePathsAreStraightInTheOpen() {
        const Map map{Grid({60, 30})};
        for (const SearchOptions options : {SearchOptions{Algorithm::Theta}, SearchOptions{.smooth = true}})
            QVERIFY(find(map, options, {{1, 2}, {57, 23}}).waypoints == (std::vector<Cell>{{1, 2}, {57, 23}}));
    }

    void linesAgreeWithTheGeometry() {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            const Map map = randomMap(random, 12, true);
            const SearchMap searched(map);
            for (int line = 0; line < 30; ++line) {
                const Cell from = randomCell(random, map);
                const Cell to = randomCell(random, map);
                if (searched.isFree(from) && searched.isFree(to))
                    QCOMPARE(lineCost(searched, from, to).has_value(), SearchOracle(map).isClear(from, to));
            }
        }
    }

    void naiveAStarKeepsAWorseParent() {
        int worse = 0;
        for (int seed = 0; seed < 20; ++seed) {
            Map map{generate({Generator::RandomWalls, {20, 20}, static_cast<std::uint64_t>(seed)})};
            worse += find(map, {Algorithm::NaiveAStar}, {{0, 0}, {19, 12}}).cost >
                     find(map, {}, {{0, 0}, {19, 12}}).cost + 1e-9;
        }
        QVERIFY(worse > 0);
    }

    void autoPreparesOnlyOnceThatPays() {
        Map level = serpentine({41, 41});
        level.grid.set({20, 40}, wallTerrain);
        SearchMap map(level);
        Pathfinder pathfinder(map);
        QVERIFY(pathfinder.find({0, 0}, {40, 40}).expanded > 0);
        QVERIFY(pathfinder.algorithm() == Algorithm::Jps && !map.jumpGraph.peek() && !map.regions.peek());
        QVERIFY(pathfinder.find({0, 0}, {40, 40}).outcome == Outcome::Unreachable && pathfinder.result().expanded == 0);
        for (int query = 0; query < 400; ++query)
            pathfinder.find({0, 0}, {0, 40});
        QCOMPARE(pathfinder.algorithm(), Algorithm::JpsLandmarks);

        level.grid.set({20, 40}, mudTerrain);
        map.update(level);
        QVERIFY(pathfinder.find({0, 0}, {40, 40}).found() && pathfinder.algorithm() == Algorithm::AStar);
    }

    void autoTakesAStarWhereJumpsWouldNotPay() {
        const auto chosen = [](Generator generator, Cell goal) {
            Map level{generate({generator, {201, 201}, 1, 0.15, 5})};
            level.grid.set({0, 0}, floorTerrain);
            const SearchMap map(level);
            Pathfinder pathfinder(map);
            pathfinder.find({0, 0}, goal);
            return pathfinder.algorithm();
        };
        QCOMPARE(chosen(Generator::Rooms, {200, 200}), Algorithm::Jps);
        QCOMPARE(chosen(Generator::Rooms, {4, 4}), Algorithm::AStar);
        QCOMPARE(chosen(Generator::RandomWalls, {200, 200}), Algorithm::AStar);
    }

    /// However the work is split between queries, it ends in the same answers, and no one query does all of it.
    void autoPreparesInSlices() {
        Map level{generate({Generator::Rooms, {301, 301}, 2, 0, 4})};
        paintFrame(level.grid, {100, 100, 5, 5}, 1, wallTerrain);
        level.grid.set({102, 102}, floorTerrain);
        const SearchMap map(level);
        Pathfinder pathfinder(map);
        pathfinder.find({102, 102}, {0, 0});
        int queries = 0;
        for (; !map.regions.peek(); ++queries)
            QCOMPARE(pathfinder.find({102, 102}, {0, 0}).outcome, Outcome::Unreachable);
        QVERIFY(queries > 3 && queries < 20);

        Pathfinder judge(map, {Algorithm::AStar});
        Random random(1);
        for (std::int64_t work = 0; work <= 3 * map.padded().area();)
            work += pathfinder.find(randomCell(random, level), randomCell(random, level)).expanded;
        int standIns = 0;
        for (int query = 0; query < 500; ++query) {
            const PathRequest request{randomCell(random, level), randomCell(random, level)};
            QCOMPARE(pathfinder.find(request).cost, judge.find(request).cost);
            standIns += pathfinder.algorithm() == Algorithm::Jps;
        }
        QVERIFY(standIns > 20);
        QCOMPARE(pathfinder.algorithm(), Algorithm::JpsLandmarks);
    }

    void aSlicedQueryStartsAgainWhenTheMapIsUpdated() {
        for (std::size_t i = 0; i < algorithmNames.size(); ++i) {
            const SearchOptions options{static_cast<Algorithm>(i)};
            SearchMap map(serpentine({41, 41}));
            Pathfinder pathfinder(map, options);
            pathfinder.begin({{0, 0}, {4, 8}});
            QCOMPARE(pathfinder.advance(2), Outcome::Running);
            const Map smaller = serpentine({9, 9});
            map.update(smaller);
            QCOMPARE(pathfinder.advance(INT64_MAX), Outcome::Found);
            QVERIFY(pathfinder.result().waypoints == find(smaller, options, {{0, 0}, {4, 8}}).waypoints);
        }
    }

    /// The threads start together on a map with nothing prepared, so they also race to prepare it.
    void manyThreadsShareOneMap() {
        Map level{generate({Generator::Rooms, {90, 90}, 3, 0, 3})};
        level.grid.fill({70, 0, 1, 90}, wallTerrain);
        const auto costs = [&level](const SearchMap& map, Algorithm algorithm) {
            Pathfinder pathfinder(map, {.algorithm = algorithm, .budget = 20'000});
            Random random(7);
            std::vector<double> found(algorithm == Algorithm::Auto ? 600 : 12);
            for (double& cost : found)
                cost = pathfinder.find({randomCell(random, level), randomCell(random, level), {}, random.below(4) == 0})
                           .cost;
            Progress progress;
            found.push_back(FlowField(map, std::array{Cell{0, 0}}, progress).largestDistance());
            return found;
        };
        std::vector<Algorithm> everyOne;
        for (std::size_t i = 0; i < 2 * algorithmNames.size(); ++i)
            everyOne.push_back(static_cast<Algorithm>(i / 2));

        for (const auto& algorithms : {everyOne, std::vector(8, Algorithm::Auto)}) {
            const SearchMap shared(level);
            std::latch start(std::ssize(algorithms));
            std::vector<std::future<std::vector<double>>> answers(algorithms.size());
            for (std::size_t i = 0; i < answers.size(); ++i)
                answers[i] = std::async(std::launch::async, [&, i] {
                    start.arrive_and_wait();
                    return costs(shared, algorithms[i]);
                });
            for (std::size_t i = 0; i < answers.size(); ++i)
                QVERIFY2(answers[i].get() == costs(SearchMap(level), algorithms[i]), nameOf(algorithms[i]).data());
            QVERIFY(shared.jumpGraph.peek() && shared.regions.peek());
        }
    }

    /// Stepping with a trace gives the untraced answer, and the finished trace shows each step as it was at the time.
    void aTraceReplaysEveryStep() {
        for (int seed = 0; seed < 480; ++seed) {
            Random random(seed);
            const SearchOptions options{.algorithm = static_cast<Algorithm>(seed % algorithmNames.size()),
                                        .budget = 300};
            const Map map = randomMap(random, 12, random.chance(0.3));
            const PathRequest request{randomCell(random, map), randomCell(random, map)};
            const SearchMap searched(map);
            const auto snapshot = [&](const Trace& trace, int step) {
                std::vector<std::pair<Trace::State, double>> cells;
                cells.reserve(map.grid.size().area());
                for (int i = 0; i < map.grid.size().area(); ++i) {
                    const Cell cell{i % map.grid.size().width, i / map.grid.size().width};
                    cells.emplace_back(trace.state(cell, step), trace.node(cell, step).value_or(Trace::Node{}).g);
                }
                return cells;
            };
            Trace trace(map.grid.size());
            Pathfinder stepper(searched, options);
            std::map<int, decltype(snapshot(trace, 0))> seen;
            for (stepper.begin(request, &trace); stepper.result().outcome == Outcome::Running; stepper.advance(1))
                seen[trace.lastStep()] = snapshot(trace, trace.lastStep());

            const PathResult direct = find(map, options, request);
            QVERIFY(stepper.result().waypoints == direct.waypoints && stepper.result().expanded == direct.expanded);
            for (const auto& [step, cells] : seen) {
                QVERIFY(snapshot(trace, step) == cells);
                int open = 0;
                for (int i = 0; i < map.grid.size().area(); ++i)
                    for (const bool backward : {false, true})
                        open += trace.state({i % map.grid.size().width, i / map.grid.size().width}, step, backward) ==
                                Trace::State::Open;
                QVERIFY2(trace.openCount(step) == open, qPrintable(QString::number(seed)));
            }
            if (direct.found() && request.start != request.goal && inexactness(options, searched).empty() &&
                options.algorithm != Algorithm::Bidirectional && options.algorithm != Algorithm::Bfs)
                QVERIFY(std::abs(trace.node(request.goal, trace.lastStep())->g - direct.cost) < 1e-6 * direct.cost);

            for (const std::size_t limit : {maxPosthocBytes, std::size_t{1000}}) { // A cut file keeps its path.
                const WrittenTrace file =
                    writePosthoc(trace, request.start, request.goal, turnsOf(direct.waypoints), limit);
                QVERIFY(file.steps == trace.lastStep() || file.text.size() > limit);
                const auto imported = readPosthocJson(file.text, map.grid.size(), Trace::defaultByteLimit);
                QVERIFY(imported && imported->trace->lastStep() <= file.steps + 1);
                if (direct.found() && request.start != request.goal)
                    QVERIFY2(turnsOf(imported->path) == turnsOf(direct.waypoints), qPrintable(QString::number(seed)));
            }
        }
    }

    void aTraceKeepsWithinItsCap() {
        const SearchMap map(serpentine({301, 301}));
        Trace trace(map.bounds().size(), 100'000);
        Pathfinder pathfinder(map, {Algorithm::Recursive});
        const PathResult& result = pathfinder.find({{0, 0}, {300, 300}}, &trace);
        QVERIFY(result.found() && trace.truncated() && trace.lastStep() > 100 && trace.bytes() < 130'000);
        QCOMPARE(trace.peakOpen(), std::ssize(result.waypoints));
        QCOMPARE(trace.openCount(trace.lastStep()), trace.lastStep());
    }
};

GRIDWRIGHT_TEST("pathfinder_test", PathfinderTest)

} // namespace pathfinder_test

#include "pathfinder_test.moc"
