// The crowd example at several sizes: the time of a tick, the memory of an agent, and seeking in a long run.
#include "support/core/runs.h"

#include <gridwright/base/stopwatch.h>
#include <gridwright/world/timeline.h>

#include <benchmark/benchmark.h>

#include <malloc.h>

using namespace gridwright;

namespace {

/// The map shrinks with the crowd, so that each agent has as many neighbours.
Scenario crowdOf(std::int64_t agents) {
    Scenario scenario = testing::example("crowd");
    const double share = static_cast<double>(agents) / 100'000;
    const int side = static_cast<int>(1024 * std::sqrt(share));
    const Grid walls = scenario.map.grid;
    Grid& grid = scenario.map.grid = Grid({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            grid.set({x, y}, walls.at({x % 1024, y % 1024}));
    scenario.map.markers = Markers{{"shrine", {side / 128 * 64 + 2, side / 128 * 64 + 2}}};
    for (Placement& placement : scenario.world.placements) {
        placement.area = grid.bounds();
        placement.count = static_cast<int>(placement.count * share);
    }
    return scenario;
}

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
