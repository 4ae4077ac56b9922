// Maps and pathfinders, through the shared C library.
#include "support/core/c_library.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/grid/from_costs.h>
#include <gridwright/search/pathfinder.h>

#include <future>

namespace c_search_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

gw_status openMap(int side, gw_map* map) {
    return gw_map_create(side, side, nullptr, GW_DIAGONAL_NEVER, GW_STEP_ENTER, map);
}

/// Negative if there is no path, or the call fails.
double costBetween(gw_pathfinder pathfinder, gw_cell start, gw_cell goal) {
    gw_path path;
    const bool found = gw_pathfinder_find(pathfinder, start, goal, 0, &path) == GW_OK && path.outcome == GW_PATH_FOUND;
    return found ? path.cost : -1;
}

std::vector<Cell> cellsIn(const gw_path& path) {
    std::vector<Cell> cells;
    for (const gw_cell cell : std::span(path.cells, path.count))
        cells.push_back({cell.x, cell.y});
    return cells;
}

} // namespace

class CSearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatTheCoreFinds() {
        constexpr Size size{70, 23};
        Random random(1);
        const auto below = [&](int limit) { return static_cast<int>(random.unit() * limit); };
        std::vector<float> costs(size.area());
        for (float& cost : costs)
            cost = std::array{0.F, 1.F, 1.F, 2.3F}[below(4)];
        for (int round = 0; round < 8; ++round) {
            const Rules rules{static_cast<Diagonal>(round / 2), static_cast<StepCost>(round % 2)};
            const char* algorithm = round < 4 ? "astar" : nullptr;
            CMap map;
            CPathfinder pathfinder;
            C_OK(gw_map_create(size.width, size.height, costs.data(), static_cast<gw_diagonal>(round / 2),
                               static_cast<gw_step_cost>(round % 2), &map));
            C_OK(gw_pathfinder_create(map, algorithm, &pathfinder));
            const SearchMap searchMap(*mapFromCosts(
                size, [&](Cell cell) { return costs[cell.y * size.width + cell.x]; }, rules));
            Pathfinder own(searchMap, {algorithm ? Algorithm::AStar : Algorithm::Auto});
            for (std::uint32_t query = 0; query < 64; ++query) {
                const std::uint32_t flags = query % 8;
                const Cell start{below(72) - 1, below(23)};
                const Cell goal{below(70), below(23)};
                gw_path path;
                C_OK(gw_pathfinder_find(pathfinder, {start.x, start.y}, {goal.x, goal.y}, flags, &path));
                const PathResult& expected = own.find({start, goal, {}, (flags & GW_FIND_PARTIAL) != 0});
                QCOMPARE(path.outcome == GW_PATH_FOUND, expected.found());
                QCOMPARE(path.outcome == GW_PATH_NONE, expected.waypoints.empty());
                QCOMPARE(path.cost, expected.cost);
                QCOMPARE(path.expanded, expected.expanded);
                QVERIFY(path.reason == expected.reason);
                if (flags & GW_FIND_COST_ONLY)
                    QCOMPARE(path.count, 0);
                else
                    QVERIFY(cellsIn(path) ==
                            (flags & GW_FIND_WAYPOINTS ? expected.waypoints : cellsOf(expected, searchMap)));
            }
        }
    }

    void seesEditsAndOutlivesItsMap() {
        CMap map;
        CPathfinder pathfinder;
        C_OK(openMap(5, &map));
        C_OK(gw_pathfinder_create(map, nullptr, &pathfinder));
        C_OK(gw_pathfinder_prepare(pathfinder));
        QCOMPARE(costBetween(pathfinder, {0, 0}, {4, 0}), 4);
        C_OK(gw_map_set_cost(map, {2, 0}, 1, 5, 0));
        QCOMPARE(costBetween(pathfinder, {0, 0}, {4, 0}), -1);
        C_OK(gw_map_set_cost(map, {2, 0}, 1, 1, 2.7F));
        C_OK(gw_map_destroy(map));
        QCOMPARE(costBetween(pathfinder, {0, 0}, {4, 0}), 5.7);
    }

    void costsComeAndGo() {
        CMap map;
        CPathfinder pathfinder;
        C_OK(openMap(10, &map));
        C_OK(gw_pathfinder_create(map, nullptr, &pathfinder));
        C_OK(gw_map_set_cost(map, {9, 9}, 1, 1, 0.25F));
        for (int cost = 1; cost <= 1000; ++cost) {
            C_OK(gw_map_set_cost(map, {1, 0}, 1, 1, cost));
            QCOMPARE(costBetween(pathfinder, {0, 0}, {1, 0}), cost);
        }
        QCOMPARE(costBetween(pathfinder, {9, 8}, {9, 9}), 0.25);
    }

    void refusesMoreCostsThanAMapHolds() {
        CMap map;
        C_OK(openMap(10, &map));
        for (int cell = 0; cell < 90; ++cell)
            C_OK(gw_map_set_cost(map, {cell % 10, cell / 10}, 1, 1, 100 + cell));
        C_FAILS(gw_map_set_cost(map, {9, 9}, 1, 1, 7), GW_BAD_ARGUMENT, "at most 92 different costs");
        C_OK(gw_map_set_cost(map, {9, 9}, 1, 1, 0));
        C_OK(gw_map_set_cost(map, {0, 0}, 1, 1, 7)); // The cost that it replaces makes room.

        const char* text = nullptr;
        CMap read;
        C_OK(gw_map_to_scenario(map, &text));
        C_OK(gw_map_from_scenario(text, std::strlen(text), &read));
        std::int32_t width = 0;
        std::int32_t height = 0;
        C_OK(gw_map_size(read, &width, &height));
        QVERIFY(width == 10 && height == 10);
        for (int cell = 0; cell < 100; ++cell) {
            float cost = -1;
            C_OK(gw_map_get_cost(read, {cell % 10, cell / 10}, &cost));
            QCOMPARE(cost, cell == 0 ? 7 : cell < 90 ? 100 + cell : cell < 99 ? 1 : 0);
        }
    }

    void refusesBadArguments() {
        CMap map;
        const auto create = [&](int width, float cost) {
            return gw_map_create(width, 1, &cost, GW_DIAGONAL_NEVER, GW_STEP_MEAN, &map);
        };
        for (const int width : {0, -1, INT32_MAX})
            QCOMPARE(create(width, 1), GW_BAD_ARGUMENT);
        C_FAILS(gw_map_create(1, 1, nullptr, static_cast<gw_diagonal>(4), GW_STEP_MEAN, &map), GW_BAD_ARGUMENT,
                "diagonal");
        C_FAILS(gw_map_create(1, 1, nullptr, GW_DIAGONAL_NEVER, static_cast<gw_step_cost>(-1), &map), GW_BAD_ARGUMENT,
                "step_cost");
        C_FAILS(openMap(1, nullptr), GW_BAD_ARGUMENT, "`map` is NULL");
        C_FAILS(gw_map_from_scenario(nullptr, 5, &map), GW_BAD_ARGUMENT, "`text` is NULL");
        QCOMPARE(gw_map_from_scenario(nullptr, 0, &map), GW_BAD_DATA);
        QCOMPARE(gw_map_from_scenario("{}", 2, &map), GW_BAD_DATA);
        QCOMPARE(map.id, 0U);

        C_OK(openMap(4, &map));
        for (const float cost : {-1.F, 0.001F, 1001.F, NAN, INFINITY}) {
            C_FAILS(create(1, cost), GW_BAD_ARGUMENT, "at 0,0: a cost is from 0.01 to 1000");
            C_FAILS(gw_map_set_cost(map, {}, 1, 1, cost), GW_BAD_ARGUMENT, "a cost is from 0.01 to 1000");
        }
        C_FAILS(gw_map_set_cost(map, {1, 1}, INT32_MAX, 1, 0), GW_BAD_ARGUMENT, "off the map");
        C_FAILS(gw_map_set_cost(map, {INT32_MIN, 0}, 1, 1, 0), GW_BAD_ARGUMENT, "off the map");
        C_FAILS(gw_map_set_cost(map, {1, 1}, -1, 1, 0), GW_BAD_ARGUMENT, "negative");
        C_OK(gw_map_set_cost(map, {1, 1}, 0, 1, 0));
        float cost = 0;
        C_FAILS(gw_map_get_cost(map, {0, 4}, &cost), GW_BAD_ARGUMENT, "0,4 is off the map");
        C_OK(gw_map_get_cost(map, {1, 1}, &cost));
        QCOMPARE(cost, 1);
        QCOMPARE(gw_map_get_cost(map, {}, nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(gw_map_size(map, nullptr, nullptr), GW_BAD_ARGUMENT);
        QCOMPARE(gw_map_to_scenario(map, nullptr), GW_BAD_ARGUMENT);

        CPathfinder pathfinder;
        C_FAILS(gw_pathfinder_create(map, "astra", &pathfinder), GW_BAD_ARGUMENT, "did you mean 'astar'?");
        QCOMPARE(gw_pathfinder_create(map, nullptr, nullptr), GW_BAD_ARGUMENT);
        C_OK(gw_pathfinder_create(map, nullptr, &pathfinder));
        gw_path path;
        C_FAILS(gw_pathfinder_find(pathfinder, {}, {}, 8, &path), GW_BAD_ARGUMENT, "flag");
        QCOMPARE(gw_pathfinder_find(pathfinder, {}, {}, 0, nullptr), GW_BAD_ARGUMENT);
        for (const std::uint32_t flags : {0, +GW_FIND_PARTIAL}) {
            C_OK(gw_pathfinder_find(pathfinder, {INT32_MIN, INT32_MAX}, {INT32_MAX, INT32_MIN}, flags, &path));
            QCOMPARE(path.reason, "an endpoint is outside the map");
        }
    }

    void refusesStaleAndWrongHandles() {
        CMap first;
        CMap second;
        CPathfinder pathfinder;
        C_OK(openMap(2, &first));
        C_OK(gw_map_destroy(first));
        C_OK(openMap(2, &second));
        C_OK(gw_pathfinder_create(second, nullptr, &pathfinder));
        for (const std::uint64_t id : {first.id, pathfinder.id, std::uint64_t{0}, UINT64_MAX}) {
            C_FAILS(gw_map_set_cost({id}, {}, 1, 1, 0), GW_BAD_HANDLE, "no map");
            QCOMPARE(gw_map_destroy({id}), GW_BAD_HANDLE);
        }
        C_FAILS(gw_pathfinder_prepare({second.id}), GW_BAD_HANDLE, "no pathfinder");
        C_FAILS(gw_chart_advance({second.id}, 1), GW_BAD_HANDLE, "no chart");
        C_FAILS(gw_simulation_tick({second.id}, 1), GW_BAD_HANDLE, "no simulation");
    }

    void anErrorIsUtf8AndBelongsToItsThread() {
        CMap map;
        CPathfinder pathfinder;
        C_OK(openMap(2, &map));
        for (const char* start : {"\xff", "\xff-"}) {
            const QByteArray name = start + QByteArray("é").repeated(5000);
            QCOMPARE(gw_pathfinder_create(map, name, &pathfinder), GW_BAD_ARGUMENT);
            QCOMPARE(QString(gw_last_error()).toUtf8(), gw_last_error());
        }
        QCOMPARE(std::async(std::launch::async, [] { return QString(gw_last_error()); }).get(), "");
    }

    void threadsSearchAMapWhileItIsEdited() {
        CMap map;
        C_OK(openMap(80, &map));
        std::atomic<int> searches = 0;
        const auto search = [&] {
            CPathfinder pathfinder;
            bool right = gw_pathfinder_create(map, nullptr, &pathfinder) == GW_OK;
            while (++searches < 2000) {
                const double cost = costBetween(pathfinder, {0, 0}, {79, 0});
                right = right && (cost == 79 || cost == 79 + 2 * 70); // Never a part of the wall.
            }
            return right;
        };
        std::array searchers{std::async(std::launch::async, search), std::async(std::launch::async, search),
                             std::async(std::launch::async, search)};
        for (int edit = 0; searches < 2000; ++edit)
            C_OK(gw_map_set_cost(map, {40, 0}, 1, 70, edit % 2));
        for (auto& searcher : searchers)
            QVERIFY(searcher.get());
    }

    void aPathfinderThatIsSearchingIsNotDestroyed() {
        CMap map;
        C_OK(openMap(60, &map));
        for (int round = 0; round < 20; ++round) {
            gw_pathfinder pathfinder;
            C_OK(gw_pathfinder_create(map, "dijkstra", &pathfinder));
            std::atomic<int> searches = 0;
            auto searcher = std::async(std::launch::async, [&] {
                gw_path path;
                gw_status status = GW_OK;
                while (status == GW_OK && ++searches < 10)
                    status = gw_pathfinder_find(pathfinder, {0, 0}, {59, 59}, 0, &path);
                return status;
            });
            while (searches == 0)
                std::this_thread::yield();
            gw_status destroyed = GW_BUSY;
            while (destroyed == GW_BUSY)
                destroyed = gw_pathfinder_destroy(pathfinder);
            QCOMPARE(destroyed, GW_OK);
            const gw_status last = searcher.get();
            QVERIFY(last == GW_OK || last == GW_BAD_HANDLE);
        }
    }
};

GRIDWRIGHT_TEST("c_search_test", CSearchTest)

} // namespace c_search_test

#include "c_search_test.moc"
