// Solid agents in each other's way. The map grows with the crowd, so ten times the agents should cost about ten times
// as much.
#include "support/core/runs.h"
#include "widgets/platform/thread_time.h"

#include <gridwright/base/text.h>
#include <gridwright/grid/generators.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/agents/agent_inspection.h>

#include <benchmark/benchmark.h>

using namespace gridwright;

namespace {

struct Crowd {
    std::string_view source; ///< It sees the map's `side`.
    int cellsEach = 16;
    bool rooms = true;
};

constexpr std::string_view crossing = "for (;;) { moveTo(random() * (side - 1), random() * (side - 1)); arrival(); }";

/// Times the ticks from the 10th second to the 40th, when the doors are jammed.
void solids(benchmark::State& state, Crowd crowd) {
    const int side = static_cast<int>(std::sqrt(state.range(0) * crowd.cellsEach));
    Grid grid =
        crowd.rooms ? generate({.generator = Generator::Rooms, .size = {side, side}, .scale = 16}) : Grid({side, side});
    grid.fill(Rect{side / 2, side / 2, 1, 1}.grown(2), floorTerrain);
    WorldBuilder builder;
    builder.type("walker").script(concat("const side = ", side, "; ", crowd.source));
    Scenario scenario{.map = {grid},
                      .world = *builder.place("all", grid.bounds(), static_cast<int>(state.range(0))).build()};
    scenario.world.types[0].solid = true;
    Simulation simulation(scenario);
    testing::runUntil(simulation, 10);
    double slowest = 0;
    for ([[maybe_unused]] auto turn : state) {
        const ThreadStopwatch one;
        simulation.runTick();
        slowest = std::max(slowest, one.seconds());
    }
    const auto moves = [&](AgentId id) {
        return agentDot(simulation, id, 0)->position != agentDot(simulation, id, 1)->position;
    };
    state.counters["slowest ms"] = slowest * 1e3;
    state.counters["moving"] = static_cast<double>(std::ranges::count_if(livingAgents(simulation), moves));
    if (!simulation.history().errors.empty()) state.SkipWithError(simulation.history().errors[0].describe().c_str());
}

void twoSizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1000)->Arg(10'000)->Iterations(1800)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(solids, crossingRooms, Crowd{crossing})->Apply(twoSizes);
BENCHMARK_CAPTURE(solids, crossingAField, Crowd{.source = crossing, .rooms = false})->Apply(twoSizes);
BENCHMARK_CAPTURE(solids, toOneGoal, Crowd{"moveTo(side >> 1, side >> 1)"})->Apply(twoSizes);
BENCHMARK_CAPTURE(solids, wanderingDensely, Crowd{"wander()", 3})->Apply(twoSizes);
BENCHMARK_CAPTURE(solids, following,
                  Crowd{.source = "self() % 10 == 1 ? wander() : follow(self() - (self() - 1) % 10)", .rooms = false})
    ->Apply(twoSizes);

} // namespace

BENCHMARK_MAIN();
