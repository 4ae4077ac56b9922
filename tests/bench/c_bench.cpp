// What the shared C library adds to a call of the core.
#include <gridwright/gridwright.h>
#include <gridwright/search/pathfinder.h>

#include <benchmark/benchmark.h>

namespace {

using namespace gridwright;

constexpr int side = 512;
// Near each other, so that the search hides little.
constexpr Cell start{10, 10};
constexpr Cell goal{13, 12};

/// A call that failed would be timed as a fast one.
void mustSucceed(gw_status status) {
    if (status != GW_OK) throw std::runtime_error(gw_last_error());
}

struct OpenMap {
    OpenMap() {
        mustSucceed(gw_map_create(side, side, nullptr, GW_DIAGONAL_NO_CORNER_CUTTING, GW_STEP_MEAN, &map));
        mustSucceed(gw_pathfinder_create(map, "astar", &pathfinder));
    }
    ~OpenMap() {
        gw_pathfinder_destroy(pathfinder);
        gw_map_destroy(map);
    }

    void find() const {
        gw_path path;
        mustSucceed(gw_pathfinder_find(pathfinder, {start.x, start.y}, {goal.x, goal.y}, 0, &path));
    }

    gw_map map{};
    gw_pathfinder pathfinder{};
};

void findInCpp(benchmark::State& state) {
    const SearchMap map(Map{Grid({side, side})});
    Pathfinder pathfinder(map, {Algorithm::AStar});
    for ([[maybe_unused]] auto turn : state)
        benchmark::DoNotOptimize(cellsOf(pathfinder.find(start, goal), map));
}
BENCHMARK(findInCpp);

void findInC(benchmark::State& state) {
    const OpenMap open;
    for ([[maybe_unused]] auto turn : state)
        open.find();
}
BENCHMARK(findInC);

void setOneCell(benchmark::State& state) {
    const OpenMap open;
    int count = 0;
    for ([[maybe_unused]] auto turn : state) {
        mustSucceed(gw_map_set_cost(open.map, {count % side, count / side % side}, 1, 1, count / (side * side) % 2));
        ++count;
    }
}
BENCHMARK(setOneCell);

void setOneCellAndFind(benchmark::State& state) {
    const OpenMap open;
    int count = 0;
    for ([[maybe_unused]] auto turn : state) {
        mustSucceed(gw_map_set_cost(open.map, {100, 100}, 1, 1, count++ % 2));
        open.find();
    }
}
BENCHMARK(setOneCellAndFind);

} // namespace

BENCHMARK_MAIN();
