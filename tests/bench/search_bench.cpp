// Our searches beside Boost.Graph's A* and libtcod's, on generated maps, with the same queries for all.
#include "widgets/platform/thread_time.h"

#include <gridwright/base/random.h>
#include <gridwright/grid/generators.h>
#include <gridwright/search/benchmark.h>
#include <gridwright/search/common/estimate.h>
#include <gridwright/search/engines/jump_graph.h>
#include <gridwright/search/range.h>
#include <gridwright/search/sight.h>

#include <benchmark/benchmark.h>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <libtcod/path.h>

#include <numbers>

using namespace gridwright;

namespace {

struct Level {
    std::string name;
    Map map;
};

/// Patches of road, mud and water over the free cells.
Map weighted(Map map) {
    for (const TerrainId terrain : {roadTerrain, mudTerrain, waterTerrain}) {
        const Grid patches = generate({Generator::Caves, map.grid.size(), terrain, 0.42});
        for (int y = 0; y < patches.size().height; ++y)
            for (Cell cell{0, y}; cell.x < patches.size().width; ++cell.x)
                if (patches.at(cell) == wallTerrain && map.grid.at(cell) != wallTerrain) map.grid.set(cell, terrain);
    }
    return map;
}

Cell anyCell(Random& random, Rect area) {
    return area.origin() + Cell{random.below(area.width), random.below(area.height)};
}

/// A barrier for every fourth cell.
Map fenced(Map map, bool oneWay) {
    Random random(1);
    for (std::int64_t left = map.grid.size().area() / 4; left > 0; --left) {
        const Cell from = anyCell(random, map.grid.bounds());
        const Barrier barrier{from, from + steps[std::array{North, West, East, South}[random.below(4)]], oneWay};
        if (checkBarrier(barrier, map.shape, map.grid.bounds())) map.barriers.add(barrier);
    }
    return map;
}

Map hexagonal(Map map, Shape::Kind kind) {
    map.shape.kind = kind;
    return map;
}

/// Links of cost 1 between free cells that are at most `reach` apart.
Map linked(Map map, std::size_t count, int reach = maxMapSide) {
    Random random(2);
    const SearchMap searched(map);
    Links links;
    while (links.size() < count) {
        const Cell from = anyCell(random, map.grid.bounds());
        const Cell to = anyCell(random, Rect::at(from, {1, 1}).grown(reach).intersected(map.grid.bounds()));
        if (from != to && searched.isFree(from) && searched.isFree(to)) links.push_back({from, to});
    }
    map.links = std::move(links);
    return map;
}

/// Sixteen floors, each with stairs to the next.
Map storeys(Map map, std::size_t stairs) {
    const int side = map.grid.size().width / 4;
    for (int line = side - 1; line < 4 * side; line += side) {
        map.grid.fill({line, 0, 1, 4 * side}, wallTerrain);
        map.grid.fill({0, line, 4 * side, 1}, wallTerrain);
    }
    Random random(3);
    const SearchMap searched(map);
    const auto on = [&](int floor) { return anyCell(random, {floor % 4 * side, floor / 4 * side, side, side}); };
    Links links;
    while (links.size() < stairs) {
        const auto floor = static_cast<int>(links.size() % 15);
        const Link link{on(floor), on(floor + 1), 3};
        if (searched.isFree(link.from) && searched.isFree(link.to)) links.push_back(link);
    }
    map.links = std::move(links);
    return map;
}

std::vector<Level> levels() {
    constexpr Size size{512, 512};
    const Map caves{generate({Generator::Caves, size, 11, 0.45})};
    const Map rooms{generate({Generator::Rooms, size, 12, 0, 16})};
    const Map scattered{generate({Generator::RandomWalls, size, 13, 0.2})};
    const auto under = [&](Diagonal rule) { return Map{caves.grid, caves.terrains, {rule}}; };
    return {{"small", {generate({Generator::Rooms, {64, 64}, 15, 0, 8})}},
            {"random", scattered},
            {"maze", {generate({Generator::Maze, size, 14, 0, 2})}},
            {"rooms", rooms},
            {"caves", caves},
            {"large", {generate({Generator::Caves, {2048, 2048}, 16, 0.45})}},
            {"weighted-rooms", weighted(rooms)},
            {"weighted-caves", weighted(caves)},
            {"never", under(Diagonal::Never)},
            {"one-corner", under(Diagonal::OneCorner)},
            {"always", under(Diagonal::Always)},
            {"barriers", fenced(Map{Grid(size)}, false)},
            {"one-way", fenced(Map{Grid(size)}, true)},
            {"hex-rows", hexagonal(caves, Shape::Kind::HexRows)},
            {"hex-columns-weighted", hexagonal(weighted(caves), Shape::Kind::HexColumns)},
            {"links-10", linked(caves, 10)},
            {"links-1000", linked(scattered, 1000)},
            {"links-1000-short", linked(scattered, 1000, 8)},
            {"links-100000", linked(scattered, 100'000)},
            {"stairs-30", storeys(scattered, 30)},
            {"stairs-1000", storeys(scattered, 1000)}};
}

/// `solve` gives a query's cost, or NaN if the solver does not report one that is comparable.
template <typename Solve>
void measure(benchmark::State& state, const SearchMap& map, Solve solve) {
    Progress progress;
    auto queries = randomQueries(map, map.bounds().width > 1000 ? 10 : 60, 1, progress);
    Pathfinder judge(map);
    for (BenchmarkQuery& query : queries)
        query.optimum = judge.find(query.start, query.goal).cost;
    while (state.KeepRunningBatch(std::ssize(queries)))
        for (const BenchmarkQuery& query : queries)
            if (const double cost = solve(query.start, query.goal);
                !std::isnan(cost) && !matchesOptimum(cost, query.optimum))
                return state.SkipWithError("not the optimum");
}

void ours(benchmark::State& state, const Map& level, Algorithm algorithm) {
    const SearchMap map(level);
    Pathfinder pathfinder(map, {algorithm});
    Progress progress;
    pathfinder.prepare(progress);
    const bool exact = inexactness({algorithm}, map).empty();
    std::int64_t expanded = 0;
    measure(state, map, [&](Cell start, Cell goal) {
        const PathResult& result = pathfinder.find(start, goal);
        expanded += result.expanded;
        return exact ? result.cost : NAN;
    });
    state.counters["expanded"] = {static_cast<double>(expanded), benchmark::Counter::kAvgIterations};
}

/// `look` gives the cells that it finds from a free cell.
template <typename Look>
void fromCells(benchmark::State& state, const Map& level, Look look) {
    const SearchMap map(level);
    Progress progress;
    const auto queries = randomQueries(map, 20, 1, progress);
    std::size_t cells = 0;
    while (state.KeepRunningBatch(std::ssize(queries)))
        for (const BenchmarkQuery& query : queries)
            cells += look(map, query.start).size();
    state.counters["cells"] = {static_cast<double>(cells), benchmark::Counter::kAvgIterations};
}

void view(benchmark::State& state, const Map& level, std::optional<double> radius) {
    fromCells(state, level, [&](const SearchMap& map, Cell eye) { return fieldOfView(map, eye, radius); });
}

void range(benchmark::State& state, const Map& level) {
    Progress progress;
    fromCells(state, level, [&](const SearchMap& map, Cell start) { return rangeFrom(map, start, 20, progress); });
}

/// What the first query after a change of links waits for.
void prepareLinks(benchmark::State& state, const Map& level) {
    while (state.KeepRunning()) {
        const SearchMap map(level);
        const Estimate estimate(map);
    }
}

void prepare(benchmark::State& state, const Map& level) {
    SearchMap map(level);
    Progress progress;
    while (state.KeepRunning()) {
        state.counters["bytes_per_cell"] = static_cast<double>(map.jumpGraph.get(map, progress)->bytes()) /
                                           static_cast<double>(level.grid.size().area());
        map.jumpGraph.drop();
    }
}

/// The longest that one query takes while auto goes from nothing to its prepared graph.
void autoUntilPrepared(benchmark::State& state, const Map& level) {
    const SearchMap map(level);
    Progress progress;
    const auto queries = randomQueries(map, 500, 1, progress);
    Pathfinder pathfinder(map);
    double worst = 0;
    std::size_t count = 0;
    while (state.KeepRunning())
        for (; pathfinder.algorithm() != Algorithm::JpsLandmarks && count < 100'000; ++count) {
            const ThreadStopwatch watch;
            pathfinder.find(queries[count % queries.size()].start, queries[count % queries.size()].goal);
            worst = std::max(worst, watch.seconds());
        }
    state.counters["queries"] = static_cast<double>(count);
    state.counters["worst_ms"] = worst * 1e3;
}

/// Boost at its best: a prebuilt compressed graph, arrays that are reused, and only the touched cells reset.
/// It has the best estimate that a formula gives or, with `guided`, ours that follows the links.
void boostAStar(benchmark::State& state, const Map& level, bool guided) {
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double, boost::no_property,
                                                     unsigned, unsigned>;
    const SearchMap map(level);
    const auto vertices = static_cast<unsigned>(map.padded().area());
    std::vector<std::pair<unsigned, unsigned>> edges;
    std::vector<double> weights;
    for (int from = 0; from < static_cast<int>(vertices); ++from)
        map.forEachMove(from, [&](int to, Cell /*offset*/, Distance /*distance*/) {
            edges.emplace_back(from, to);
            weights.push_back(map.moveBetween(map.cellOf(from), map.cellOf(to))->cost);
        });
    const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), vertices);

    struct Arrived {};
    struct Visitor : boost::default_astar_visitor {
        unsigned goal;
        std::vector<unsigned>* touched;
        void discover_vertex(unsigned vertex, const Graph& /*graph*/) const {
            touched->push_back(vertex);
        } // NOLINT(readability-identifier-naming): Boost's name.
        void examine_vertex(unsigned vertex,
                            const Graph& /*graph*/) const { // NOLINT(readability-identifier-naming): Boost's name.
            if (vertex == goal) throw Arrived{};
        }
    };
    std::vector<unsigned> parents(vertices);
    std::vector<double> distances(vertices, INFINITY);
    std::vector<double> ranks(vertices);
    std::vector<boost::default_color_type> colours(vertices, boost::white_color);
    std::vector<unsigned> touched;
    const double cheapest = static_cast<double>(map.lowestWeight()) / (2 * unitCost);
    const double extra = level.rules.diagonal == Diagonal::Never ? 1 : std::numbers::sqrt2 - 1;
    const bool byFormula = !guided && (map.hasLinks() || !map.shape().hasDiagonals());
    Estimate estimate(map);
    measure(state, map, [&](Cell start, Cell goal) {
        if (guided) estimate.aim(start, goal);
        for (const unsigned vertex : std::exchange(touched, {})) {
            distances[vertex] = INFINITY;
            colours[vertex] = boost::white_color;
        }
        const auto h = [&](unsigned vertex) {
            const Cell cell = map.cellOf(static_cast<int>(vertex));
            if (byFormula) return static_cast<double>(map.estimate(cell, goal)) / distancePerCost;
            if (guided) return static_cast<double>(estimate(cell)) / distancePerCost;
            const Cell offset = cell - goal;
            const int across = std::abs(offset.x);
            const int down = std::abs(offset.y);
            return cheapest * (std::max(across, down) + extra * std::min(across, down));
        };
        const unsigned source = map.indexOf(start);
        const unsigned target = map.indexOf(goal);
        distances[source] = 0;
        ranks[source] = h(source);
        try {
            boost::astar_search_no_init(graph, source, h, Visitor{{}, target, &touched}, parents.data(), ranks.data(),
                                        distances.data(), boost::get(boost::edge_bundle, graph), colours.data(),
                                        boost::get(boost::vertex_index, graph), std::less<>(), std::plus<>(),
                                        double{INFINITY}, 0.0);
        } catch (const Arrived&) {
            std::vector<unsigned> path{target};
            while (path.back() != source)
                path.push_back(parents[path.back()]);
            benchmark::DoNotOptimize(path);
        }
        return distances[target];
    });
}

/// libtcod's costs are floats and it reports none, so its paths are timed but not checked.
void tcodAStar(benchmark::State& state, const Map& level) {
    SearchMap map(level);
    const auto stepCost = [](int fromX, int fromY, int toX, int toY, void* data) {
        const auto& searched = *static_cast<const SearchMap*>(data);
        const int from = searched.indexOf({fromX, fromY});
        const bool legal = searched.moves(from) & bit(directionOf({toX - fromX, toY - fromY}));
        return legal ? static_cast<float>(searched.weight(from, searched.indexOf({toX, toY}))) /
                           static_cast<float>(searched.lowestWeight())
                     : 0.0F;
    };
    const Size size = level.grid.size();
    TCOD_path_t path =
        TCOD_path_new_using_function(size.width, size.height, stepCost, &map,
                                     level.rules.diagonal == Diagonal::Never ? 0 : std::numbers::sqrt2_v<float>);
    measure(state, map, [&](Cell start, Cell goal) {
        return TCOD_path_compute(path, start.x, start.y, goal.x, goal.y) ? NAN : INFINITY;
    });
    TCOD_path_delete(path);
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<Level> all = levels();
    for (const auto& [name, map] : all) {
        const auto add = [&level = name](std::string_view solver, auto... run) {
            benchmark::RegisterBenchmark((level + '/' + std::string(solver)).c_str(), run...)
                ->Unit(benchmark::kMicrosecond)
                ->MinTime(0.2);
        };
        const SearchMap searched(map);
        add("boost", boostAStar, map, false);
        if (searched.hasLinks()) add("boost-with-our-estimate", boostAStar, map, true);
        if (searched.isPlain()) add("libtcod", tcodAStar, map);
        for (const Algorithm algorithm :
             {Algorithm::AStar, Algorithm::Jps, Algorithm::JpsLandmarks, Algorithm::Dijkstra, Algorithm::Bidirectional,
              Algorithm::Greedy, Algorithm::Theta})
            if (refusal({algorithm}, searched).empty()) add(nameOf(algorithm), ours, map, algorithm);
        add("range-20", range, map);
        add("view-50", view, map, 50.0);
        if (searched.hasLinks()) add("prepare", prepareLinks, map);
        if (!refusal({Algorithm::JpsLandmarks}, searched).empty()) continue;
        add("prepare", prepare, map);
        if (map.grid.size().width > 1000) continue; // It would take a quarter of a minute.
        benchmark::RegisterBenchmark((name + "/auto-until-prepared").c_str(), autoUntilPrepared, map)
            ->Unit(benchmark::kMillisecond)
            ->Iterations(1);
    }
    for (const Shape::Kind kind : {Shape::Kind::Square, Shape::Kind::HexRows}) {
        const std::string name = "open-" + std::string(shapeNames[static_cast<int>(kind)]);
        const Map open = hexagonal(Map{Grid({2048, 2048})}, kind);
        benchmark::RegisterBenchmark((name + "/view-50").c_str(), view, open, 50.0)->Unit(benchmark::kMicrosecond);
        benchmark::RegisterBenchmark((name + "/view-all").c_str(), view, open, std::nullopt)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
