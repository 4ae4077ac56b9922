// Moves, estimates, ranges and sight on maps with barriers, links and hexagons, against the oracle and by example.
#include "support/core/search_oracle.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/search/benchmark.h>
#include <gridwright/search/common/estimate.h>
#include <gridwright/search/fields.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/range.h>
#include <gridwright/search/regions.h>
#include <gridwright/search/sight.h>

namespace reach_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Cells = std::vector<Cell>;

/// In the order of the oracle's costs.
Cells allCells(const Map& map) {
    Cells cells;
    for (int i = 0; i < map.grid.size().area(); ++i)
        cells.push_back({i % map.grid.size().width, i / map.grid.size().width});
    return cells;
}

int seeds(int count) {
    return count * std::max(1, qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"));
}

struct Trial {
    Trial(int seed, int largestSide) : random(seed), map(withFeatures(random, randomMap(random, largestSide, true))) {}

    Random random;
    Map map;
    Mover mover{random.chance(0.6) ? Profile{} : defaultProfiles()[random.below(3)],
                std::max(1, random.between(-2, 4))};
    SearchMap searched{map, mover};
    SearchOracle oracle{map, mover};
};

std::vector<std::pair<int, Distance>> movesOf(const SearchMap& map, Cell cell, bool inward) {
    std::vector<std::pair<int, Distance>> moves;
    const auto add = [&](int other, Cell /*offset*/, Distance cost) { moves.emplace_back(other, cost); };
    if (map.isFree(cell))
        inward ? map.forEachMoveInto(map.indexOf(cell), add) : map.forEachMove(map.indexOf(cell), add);
    return moves;
}

/// A thousand links, which either cost 1 and go anywhere, or are stairs between 16 floors.
Map linkedMap(bool floors) {
    Random random(1);
    Map map{Grid({256, 256})};
    for (int line = 63; floors && line < 256; line += 64) {
        map.grid.fill({line, 0, 1, 256}, wallTerrain);
        map.grid.fill({0, line, 256, 1}, wallTerrain);
    }
    Links links;
    for (int i = 0; i < 1000; ++i) {
        const auto on = [&](int floor) {
            return Cell{floor % 4 * 64 + random.below(63), floor / 4 * 64 + random.below(63)};
        };
        links.push_back(floors ? Link{on(i % 15), on(i % 15 + 1), 3}
                               : Link{randomCell(random, map), randomCell(random, map)});
    }
    map.links = std::move(links);
    return map;
}

} // namespace

class ReachTest : public QObject {
    Q_OBJECT

private slots:
    void movesAreTheOracles() {
        for (int seed = 0; seed < seeds(150); ++seed) {
            const Trial trial(seed, 11);
            const SearchMap& map = trial.searched;
            for (const Cell from : allCells(trial.map)) {
                QCOMPARE(map.isFree(from), trial.oracle.cellCost(from) > 0);
                std::size_t out = 0;
                std::size_t in = 0;
                for (const Cell to : allCells(trial.map)) {
                    const auto move = map.moveBetween(from, to);
                    const auto cost = trial.oracle.moveCost(from, to);
                    QCOMPARE(move.has_value(), cost.has_value());
                    in += map.moveBetween(to, from).has_value();
                    if (!move) continue;
                    ++out;
                    QVERIFY(std::abs(move->cost - *cost) <= 1e-9 * *cost);
                    QCOMPARE(move->isLink(), trial.oracle.isLink(from, to));
                    QCOMPARE(std::ranges::count(movesOf(map, from, false), std::pair(map.indexOf(to), move->distance)),
                             1);
                    QCOMPARE(std::ranges::count(movesOf(map, to, true), std::pair(map.indexOf(from), move->distance)),
                             1);
                }
                QCOMPARE(movesOf(map, from, false).size(), out);
                QCOMPARE(movesOf(map, from, true).size(), in);
            }
        }
    }

    void anUpdatedMapIsAFreshOne() {
        for (int seed = 0; seed < seeds(16); ++seed) {
            Trial trial(seed, 150);
            Map& map = trial.map;
            for (int round = 0; round < 4; ++round) {
                if (round != 1) editFeatures(trial.random, map);
                if (round != 2) map.grid.set(randomCell(trial.random, map), map.terrains[trial.random.below(5)].id);
                trial.searched.update(map, trial.mover);
                const SearchMap& updated = trial.searched;
                const SearchMap fresh(map, trial.mover);
                QCOMPARE(updated.hasOneWayBarriers(), fresh.hasOneWayBarriers());
                for (const Cell cell : allCells(map)) {
                    QCOMPARE(updated.isFree(cell), fresh.isFree(cell));
                    QCOMPARE(updated.opaque(updated.indexOf(cell)), fresh.opaque(fresh.indexOf(cell)));
                    QVERIFY(movesOf(updated, cell, round % 2 == 0) == movesOf(fresh, cell, round % 2 == 0));
                }
            }
        }
    }

    void estimatesAreConsistent() {
        for (int seed = 0; seed < seeds(100); ++seed) {
            Trial trial(seed, seed % 10 == 0 ? 90 : 30);
            const SearchMap& map = trial.searched;
            for (const bool backward : {false, true}) {
                Estimate estimate(map, backward);
                for (int query = 0; query < 2; ++query) {
                    const Cell start = randomCell(trial.random, trial.map);
                    const Cell goal = randomCell(trial.random, trial.map);
                    if (!map.isFree(start) || !map.isFree(goal)) continue;
                    estimate.aim(start, goal);
                    QCOMPARE(estimate(goal), 0);
                    for (const Cell cell : allCells(trial.map))
                        for (const auto& [next, cost] : movesOf(map, cell, backward)) {
                            QVERIFY2(estimate(cell) <= cost + estimate(map.cellOf(next)),
                                     concat("seed ", seed).c_str());
                            QVERIFY(map.estimate(cell, map.cellOf(next)) <= cost);
                        }
                }
            }
        }
    }

    void aThousandLinksStillGuideTheSearch() {
        for (const bool floors : {false, true}) {
            const SearchMap map(linkedMap(floors));
            Pathfinder astar(map, {Algorithm::AStar});
            Pathfinder dijkstra(map, {Algorithm::Dijkstra});
            std::int64_t guided = 0;
            std::int64_t blind = 0;
            Progress progress;
            for (const BenchmarkQuery& query : randomQueries(map, 20, 2, progress)) {
                guided += astar.find(query.start, query.goal).expanded;
                blind += dijkstra.find(query.start, query.goal).expanded;
                QVERIFY(std::abs(astar.result().cost - dijkstra.result().cost) < 1e-6);
            }
            QVERIFY2(10 * guided < blind, concat(guided, " against ", blind).c_str());
        }
    }

    void rangesAndPartialPathsAgreeWithBoost() {
        for (int seed = 0; seed < seeds(150); ++seed) {
            Trial trial(seed, 20);
            const Cell start = randomStop(trial.random, trial.map, trial.mover);
            const Cell goal = randomCell(trial.random, trial.map);
            const double limit = trial.random.below(30);
            const std::vector<double> costs = trial.oracle.costsFrom(start);
            const auto costAt = [&](Cell cell) { return costs[cell.y * trial.map.grid.size().width + cell.x]; };
            Progress progress;
            const std::vector<CellInRange> range = rangeFrom(trial.searched, start, limit, progress);
            QCOMPARE(std::ssize(range),
                     std::ranges::count_if(costs, [&](double cost) { return cost <= limit + 1e-9; }));
            if (range.empty()) continue;
            QVERIFY(range.front().cell == start);
            for (const auto& [cell, cost, parent] : std::span(range).subspan(1)) {
                QVERIFY(std::abs(cost - costAt(cell)) < 1e-6);
                QVERIFY(std::abs(costAt(parent) + trial.oracle.moveCost(parent, cell).value() - cost) < 1e-6);
            }

            double nearest = INFINITY;
            for (const Cell cell : allCells(trial.map))
                if (std::isfinite(costAt(cell))) nearest = std::min(nearest, trial.oracle.distance(cell, goal));
            Pathfinder pathfinder(trial.searched);
            const PathResult& path = pathfinder.find({start, goal, {}, true});
            QCOMPARE(path.outcome, nearest == 0 ? Outcome::Found : Outcome::Partial);
            QVERIFY(std::abs(trial.oracle.distance(path.waypoints.back(), goal) - nearest) < 1e-9);
            QVERIFY(std::abs(path.cost - costAt(path.waypoints.back())) < 1e-6);
            for (const BenchmarkQuery& query : randomQueries(trial.searched, 2, seed, progress))
                QVERIFY(pathfinder.find(query.start, query.goal).found());
        }
    }

    void aStraightMoversRangeFollowsItsLines() {
        Map map = mapOf("...\n.#.\n...");
        map.links = Links{{{0, 0}, {2, 2}, 0}};
        Progress progress;
        const SearchMap searched(map, {defaultProfiles()[3]});
        QCOMPARE(rangeFrom(searched, {0, 0}, INFINITY, progress).size(), 5U);
        QCOMPARE(rangeFrom(searched, {0, 0}, 1, progress).size(), 3U);
        QVERIFY(rangeFrom(searched, {0, 0}, -1, progress).empty());
    }

    void linesAndSightAgreeWithGeometry() {
        for (int seed = 0; seed < seeds(200); ++seed) {
            Trial trial(seed, 16);
            const Cell from = randomStop(trial.random, trial.map, trial.mover);
            if (!trial.searched.isFree(from)) continue;
            for (const Cell to : allCells(trial.map)) {
                if (!trial.searched.isFree(to)) continue;
                const auto cost = lineCost(trial.searched, from, to);
                QCOMPARE(cost.has_value(), trial.oracle.isClear(from, to));
                if (cost && trial.searched.uniform())
                    QVERIFY(std::abs(*cost - trial.oracle.distance(from, to) * trial.oracle.cellCost(to)) <=
                            1e-9 * *cost);
                QCOMPARE(inSight(trial.searched, from, to), trial.oracle.isInSight(from, to));
                QCOMPARE(inSight(trial.searched, from, to), inSight(trial.searched, to, from));
            }
        }
    }

    void aFieldOfViewIsWhatIsInSight() {
        for (int seed = 0; seed < seeds(400); ++seed) {
            Random random(seed);
            const Map map = withFeatures(random, randomMap(random, 50, false));
            const SearchMap searched(map);
            const SearchOracle oracle(map);
            for (int look = 0; look < 4; ++look) {
                const Cell eye = randomCell(random, map);
                const auto radius = look == 0 ? std::optional<double>(random.below(20)) : std::nullopt;
                Cells expected = allCells(map);
                std::erase_if(expected, [&](Cell cell) {
                    return oracle.distance(eye, cell) > radius.value_or(INFINITY) + 1e-9 ||
                           !inSight(searched, eye, cell);
                });
                Cells seen = fieldOfView(searched, eye, radius);
                std::ranges::sort(seen, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
                QVERIFY2(seen == expected, concat("seed ", seed, ", from ", toString(eye)).c_str());
            }
        }
    }

    void aLineMayFollowTheEdgeOfHexagons() {
        Map map{.grid = Grid({3, 4}), .shape = {Shape::Kind::HexRows}};
        QCOMPARE(lineCost(SearchMap(map), {0, 0}, {0, 2}).value_or(0), std::sqrt(3.0));
        QCOMPARE(lineCost(SearchMap(map), {2, 3}, {2, 1}).value_or(0), std::sqrt(3.0));
        QVERIFY(Pathfinder(SearchMap(map, {defaultProfiles()[3]})).find({0, 0}, {0, 2}).found());
        map.grid.set({0, 1}, wallTerrain);
        QVERIFY(!lineCost(SearchMap(map), {0, 0}, {0, 2}));
        QVERIFY(!lineCost(SearchMap(map), {1, 0}, {1, 2}));
    }

    void aFieldOfViewRunsDownTheLongestCorridor() {
        for (const Shape shape : {Shape{}, Shape{Shape::Kind::HexRows}}) {
            Map map{.grid = Grid({maxMapSide, 1}), .shape = shape};
            QCOMPARE(std::ssize(fieldOfView(SearchMap(map), {0, 0})), maxMapSide);
            map.barriers.add({{9999, 0}, {10000, 0}});
            QCOMPARE(std::ssize(fieldOfView(SearchMap(map), {0, 0})), 10000);
        }
    }

    void aRangeHoldsWhatCostsExactlyItsBudget() {
        Map map = mapOf(".#.#.#.");
        map.links = Links{{{0, 0}, {2, 0}, 0.333, true}, {{2, 0}, {4, 0}, 0.333, true}, {{4, 0}, {6, 0}, 0.333, true}};
        Progress progress;
        QCOMPARE(rangeFrom(SearchMap(map), {0, 0}, 0.999, progress).size(), 4U);
        QCOMPARE(rangeFrom(SearchMap(map), {0, 0}, 0.998998, progress).size(), 3U);
    }

    void aSlopeLeadsOnlyDownhill() {
        Map map{Grid({9, 9})};
        for (const Cell cell : allCells(map))
            for (const Cell below : {cell + Cell{1, 0}, cell + Cell{0, 1}})
                if (map.grid.bounds().contains(below)) map.barriers.add({below, cell, true});
        Progress progress;
        const Regions regions(SearchMap(map), progress);
        for (const Cell from : allCells(map))
            for (const Cell to : allCells(map))
                QCOMPARE(regions.reaches(from, to), to.x >= from.x && to.y >= from.y);
    }

    void aWideMoverDropsOverALedge() {
        Map map{Grid({2, 4})};
        for (const int x : {0, 1})
            map.barriers.add({{x, 2}, {x, 1}, true});
        const SearchMap wide(map, {{}, 2});
        QVERIFY(Pathfinder(wide).find({0, 0}, {0, 2}).found());
        QCOMPARE(Pathfinder(wide).find({0, 2}, {0, 0}).outcome, Outcome::Unreachable);
        QVERIFY(Pathfinder(SearchMap(map, {defaultProfiles()[1], 2})).find({0, 2}, {0, 0}).found());
    }

    void aLinkInARowIsNoLine() {
        Map map{Grid({300, 1})};
        map.links = Links{{{2, 0}, {3, 0}, 0.5}, {{5, 0}, {297, 0}, 1, true}};
        const SearchMap searched(map);
        Pathfinder pathfinder(searched);
        const PathResult& path = pathfinder.find({0, 0}, {299, 0});
        QCOMPARE(path.cost, 7.5);
        QCOMPARE(cellsOf(path, searched).size(), 9U);
        QVERIFY(turnsOf(path.waypoints, searched) == (Cells{{0, 0}, {2, 0}, {3, 0}, {5, 0}, {297, 0}, {299, 0}}));
        QCOMPARE(*judgePath(searched, {{297, 0}, {5, 0}}, {297, 0}, {5, 0}), 292);
        Progress progress;
        QVERIFY(FlowField(searched, std::array{Cell{299, 0}}, progress).next({5, 0}) == (Cell{297, 0}));
        QCOMPARE(Pathfinder(searched, {Algorithm::Jps}).find({0, 0}, {1, 0}).outcome, Outcome::Refused);
        QVERIFY(!inexactness({Algorithm::AStar, Heuristic::Octile}, searched).empty());
    }
};

GRIDWRIGHT_TEST("reach_test", ReachTest)

} // namespace reach_test

#include "reach_test.moc"
