// Senses in a clump, triggers among many zones, and doors on a large map: the time of a tick.
#include "support/core/runs.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/scenario/world_builder.h>

#include <benchmark/benchmark.h>

using namespace gridwright;

namespace {

Scenario crowdOn(Grid grid, std::int64_t agents, std::string brain, std::string script = {}) {
    Scenario scenario = testing::withScript(std::move(script));
    scenario.map = {std::move(grid)};
    WorldBuilder builder;
    builder.type("walker").speed(20).script(std::move(brain));
    scenario.world = *builder.place("all", scenario.map.grid.bounds(), static_cast<int>(agents)).build();
    return scenario;
}

void runTicks(benchmark::State& state, const Scenario& scenario, double warmUp) {
    Simulation simulation(scenario);
    testing::runUntil(simulation, warmUp);
    for ([[maybe_unused]] auto turn : state)
        simulation.runTick();
    if (!simulation.history().errors.empty()) state.SkipWithError(simulation.history().errors[0].describe().c_str());
}

void twoSizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1000)->Arg(10'000)->Iterations(180)->Unit(benchmark::kMillisecond);
}

/// All run to one cell, and stay there.
void sensingClump(benchmark::State& state, const char* handlers) {
    Scenario scenario = crowdOn(Grid({48, 32}), state.range(0), concat(handlers, "moveTo(24, 16)"));
    scenario.world.types[0].components.emplace().set(Component::Senses, true);
    runTicks(state, scenario, 0.01);
}
BENCHMARK_CAPTURE(sensingClump, silent, "")->Apply(twoSizes);
BENCHMARK_CAPTURE(sensingClump, seen, "when('seen', () => {});")->Apply(twoSizes);
BENCHMARK_CAPTURE(sensingClump, touched, "when('touched', () => {});")->Apply(twoSizes);

/// There are two zones for each agent.
void walkingThroughZones(benchmark::State& state) {
    const int side = static_cast<int>(std::sqrt(state.range(0) * 100));
    Scenario scenario = crowdOn(Grid({side, side}), state.range(0), "when('entered', () => {}); wander()");
    Random random;
    for (std::uint32_t id = 1; id <= 2 * state.range(0); ++id)
        scenario.world.zones.push_back({{id}, concat("zone ", id), {random.below(side), random.below(side), 4, 4}});
    runTicks(state, scenario, 0.1);
}
BENCHMARK(walkingThroughZones)->Apply(twoSizes);

/// A map of 1024 x 1024 with 930 doors between its rooms. With the argument 1, one opens or shuts in every tick.
void doorEachTick(benchmark::State& state) {
    constexpr int room = 32;
    const std::string script =
        "let n = 0; every(0, () => (n % 2 ? shutDoor : openDoor)('door ' + (1 + (n++ >> 1) * 7 % 930)))";
    Scenario scenario =
        crowdOn(Grid({1024, 1024}), 100,
                "for (;;) { const p = position(); moveTo(p.x, 1 + random() * 30); arrival(); wait(0.1); }",
                state.range(0) != 0 ? script : "");
    scenario.world.placements[0].area.height = room;
    for (int x = room; x < 1024; x += room)
        scenario.map.grid.fill({x, 0, 1, 1024}, wallTerrain);
    for (std::uint32_t id = 1; id <= 930; ++id) {
        const Rect way{static_cast<int>(1 + id % 31) * room, static_cast<int>(id / 31) * room + 8, 1, 2};
        scenario.map.grid.fill(way, floorTerrain);
        scenario.world.zones.push_back({{id}, concat("way ", id), way});
        scenario.world.gates.push_back({.id = {id}, .name = concat("door ", id), .zone = {id}, .door = true});
    }
    runTicks(state, scenario, 0.5);
}
BENCHMARK(doorEachTick)->Arg(0)->Arg(1)->Iterations(600)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
