// Agents at several sizes, in the crowd example and in other kinds of world: the time of a tick, the memory of an
// agent, editing during a run, and seeking.
#include "crowds.h"
#include "widgets/platform/thread_time.h"

#include <gridwright/base/random.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/timeline.h>

#include <benchmark/benchmark.h>

#include <malloc.h>

using namespace gridwright;
using testing::crowdOf;

namespace {

/// What the allocator has handed out, with its own overhead and the spare room of vectors.
double heapBytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void crowdTick(benchmark::State& state) {
    const Scenario scenario = crowdOf(state.range(0));
    const auto agents = static_cast<double>(state.range(0));
    const double before = heapBytes();
    Simulation simulation(scenario);
    testing::runUntil(simulation, 2);
    double slowest = 0;
    const ThreadStopwatch all;
    for ([[maybe_unused]] auto turn : state) {
        const ThreadStopwatch one;
        simulation.runTick();
        slowest = std::max(slowest, one.seconds());
    }
    state.counters["ns/agent"] = all.seconds() * 1e9 / agents / static_cast<double>(state.iterations());
    state.counters["slowest ms"] = slowest * 1e3;
    state.counters["bytes/agent"] = (heapBytes() - before) / agents; // With the history and the map's caches.
    const double withOne = heapBytes();
    const Simulation keyframe = simulation;
    benchmark::DoNotOptimize(&keyframe);
    state.counters["state bytes/agent"] = (heapBytes() - withOne) / agents;
}
BENCHMARK(crowdTick)->RangeMultiplier(10)->Range(1000, 100'000)->Iterations(300)->Unit(benchmark::kMillisecond);

struct Kind {
    std::string_view source; ///< It sees the map's `side`.
    int cellsEach = 10;
    bool solid = false;
    double senses = 0;
    TerrainId clutter = wallTerrain;
};

constexpr std::string_view errands = "for (;;) { moveTo(random() * (side - 1), random() * (side - 1)); arrival(); }";
constexpr std::string_view rally = "moveTo(side >> 1, side >> 1)";

/// On a map that is strewn with short walls.
Scenario worldOf(const Kind& kind, std::int64_t agents) {
    const int side = static_cast<int>(std::sqrt(agents * kind.cellsEach));
    Grid grid({side, side});
    Random random;
    for (int i = 0; i < side * side / 300; ++i)
        grid.fill(Rect::at({random.below(side), random.below(side)}, i % 2 == 0 ? Size{12, 2} : Size{2, 12}),
                  i % 4 < 2 ? wallTerrain : kind.clutter);
    grid.fill(Rect{side / 2, side / 2, 1, 1}.grown(12), floorTerrain);
    WorldBuilder builder;
    builder.type("walker").script(concat("const side = ", side, "; ", kind.source));
    Scenario scenario{.map = {grid}, .world = *builder.place("all", grid.bounds(), static_cast<int>(agents)).build()};
    AgentType& type = scenario.world.types[0];
    type.solid = kind.solid;
    type.senses = Senses{kind.senses};
    type.components.emplace().set(Component::Senses, kind.senses > 0);
    return scenario;
}

/// Runs a tick for each turn, after `prepare`, and counts processor time.
void timeTicks(
    benchmark::State& state, Timeline& timeline, const std::function<void()>& prepare = [] {}) {
    timeline.advance();
    double slowest = 0;
    for ([[maybe_unused]] auto turn : state) {
        const ThreadStopwatch one;
        prepare();
        timeline.advance();
        slowest = std::max(slowest, one.seconds());
    }
    state.counters["slowest ms"] = slowest * 1e3;
}

void threeSizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->RangeMultiplier(10)->Range(1000, 100'000)->Iterations(120)->Unit(benchmark::kMillisecond);
}

void tick(benchmark::State& state, Kind kind) {
    Timeline timeline(worldOf(kind, state.range(0)), 0);
    timeTicks(state, timeline);
}
BENCHMARK_CAPTURE(tick, distinctGoals, Kind{errands})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, distinctGoalsInMud, Kind{.source = errands, .clutter = mudTerrain})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, denseSolids, Kind{"wander()", 3, true})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, solidsToOneGoal, Kind{rally, 10, true})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, farWatchers, Kind{.source = "wander()", .senses = 12})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, followers, Kind{"self() <= 10 ? wander() : follow(1 + self() % 10)"})->Apply(threeSizes);
BENCHMARK_CAPTURE(tick, largeMap, Kind{rally, 16'000})->Arg(1000)->Iterations(120)->Unit(benchmark::kMillisecond);

/// A wall a second.
void paintInCrowd(benchmark::State& state) {
    Scenario scenario = crowdOf(state.range(0));
    Timeline timeline(scenario, 0);
    timeline.seek(60);
    timeTicks(state, timeline, [&] {
        if (timeline.current().tick() % 60 != 1) return;
        scenario.map.grid.fill({static_cast<int>(timeline.current().tick() / 2), 20, 1, 9}, wallTerrain);
        timeline.revise(scenario);
    });
}
BENCHMARK(paintInCrowd)->Apply(threeSizes);

void wallInACrowd(benchmark::State& state) {
    Scenario scenario = crowdOf(state.range(0));
    Timeline timeline(scenario, 0);
    timeTicks(state, timeline, [&] {
        scenario.map.grid.fill(scenario.map.grid.bounds(), wallTerrain);
        timeline.revise(scenario);
    });
}
BENCHMARK(wallInACrowd)->RangeMultiplier(10)->Range(1000, 100'000)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Each turn moves one of that many agents that were placed singly, and runs the tick that takes that up.
void moveAPlacedAgent(benchmark::State& state) {
    Scenario scenario = worldOf({"wander()"}, state.range(0));
    const Rect bounds = scenario.map.grid.bounds();
    Random random;
    const auto placed = [&](std::uint32_t id) {
        return Placement{{id}, concat(id), {{1}}, {random.below(bounds.width), random.below(bounds.height), 1, 1}};
    };
    scenario.world.placements.clear();
    for (std::uint32_t id = 1; id <= state.range(0); ++id)
        scenario.world.placements.push_back(placed(id));
    Timeline timeline(scenario, 0);
    timeTicks(state, timeline, [&] {
        Edit move = putItem(placed(500));
        (void)applyEdit(scenario, move);
        timeline.revise(scenario);
    });
}
BENCHMARK(moveAPlacedAgent)->RangeMultiplier(10)->Range(1000, 100'000)->Iterations(10)->Unit(benchmark::kMillisecond);

void seekInTenMinutes(benchmark::State& state) {
    constexpr int ticks = 36'000;
    const Scenario scenario = crowdOf(1000);
    const double before = heapBytes();
    Timeline timeline(scenario);
    timeline.seek(ticks);
    state.counters["history MB"] = (heapBytes() - before) / (1 << 20);
    state.counters["spacing"] = static_cast<double>(timeline.keyframeSpacing());
    Random random;
    double slowest = 0;
    for ([[maybe_unused]] auto turn : state) {
        // The tick before a keyframe is the farthest from one.
        const Tick spacing = timeline.keyframeSpacing();
        const ThreadStopwatch one;
        timeline.seek(random.between(1, static_cast<int>(ticks / spacing)) * spacing - 1);
        slowest = std::max(slowest, one.seconds());
    }
    state.counters["slowest ms"] = slowest * 1e3;
}
BENCHMARK(seekInTenMinutes)->Iterations(30)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
