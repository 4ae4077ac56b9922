// Re-importing, saving and opening a 4096 x 4096 level of noise that has 50,000 agents and has been worked on.
#include <gridwright/base/random.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/merge.h>
#include <gridwright/scenario/places.h>

#include <benchmark/benchmark.h>

using namespace gridwright;

namespace {

constexpr Size levelSize{4096, 4096};

Grid noise(std::uint64_t seed) {
    Random random(seed);
    std::vector<TerrainId> cells(levelSize.area());
    for (TerrainId& cell : cells)
        cell = random.chance(0.3) ? wallTerrain : floorTerrain;
    return {levelSize, cells};
}

Scenario workedOn() {
    Scenario scenario{.map = {.grid = noise(1), .source = MapSource{"/level.tmx"}}};
    scenario.world.types = {{.id = {1}, .name = "guard"}};
    Random random(2);
    for (std::uint32_t id = 1; id <= 50'000; ++id) {
        const Rect area{random.below(levelSize.width), random.below(levelSize.height), 1, 1};
        scenario.world.placements.push_back(
            {{id}, concat("guard ", id), {.type = {1}}, area, 1, false, {.sourceId = concat(id)}});
    }
    scenario.baseline = baselineOf(scenario.map, scenario.world);
    scenario.map.grid.fill({100, 100, 500, 500}, mudTerrain);
    return scenario;
}

enum class SourceChange : std::uint8_t { Retouched, Grown, Redrawn };

void reimport(benchmark::State& state, SourceChange change) {
    const Scenario scenario = workedOn();
    Map map = *scenario.baseline->map;
    World world = scenario.baseline->world;
    if (change == SourceChange::Retouched) map.grid.fill({550, 550, 100, 100}, wallTerrain);
    if (change == SourceChange::Redrawn) map.grid = noise(3);
    if (change == SourceChange::Grown) {
        map = reframed(map, {-7, -3, levelSize.width + 7, levelSize.height + 3});
        shiftWorld(world, {7, 3});
    }
    map.source = scenario.map.source;
    for ([[maybe_unused]] const auto round : state)
        state.counters["conflicts"] =
            static_cast<double>(mergeImport(scenario, map, world, ImportKind::Again)->conflicts.size());
}

void saveAndOpen(benchmark::State& state, bool withBaseline) {
    Scenario scenario = workedOn();
    if (!withBaseline) scenario.baseline = {};
    for ([[maybe_unused]] const auto round : state) {
        const std::string text = writeScenario(scenario);
        benchmark::DoNotOptimize(readScenario(text));
        state.counters["bytes"] = static_cast<double>(text.size());
    }
}

BENCHMARK_CAPTURE(reimport, retouched, SourceChange::Retouched)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(reimport, grown, SourceChange::Grown)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(reimport, redrawn, SourceChange::Redrawn)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(saveAndOpen, withBaseline, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(saveAndOpen, without, false)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
