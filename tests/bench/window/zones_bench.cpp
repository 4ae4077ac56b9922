// Panning, editing, saving and opening a large map with very many zones, routes and objects.
#include "hold.h"
#include "support/editor/world_editor.h"

#include <gridwright/base/random.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/object_edits.h>

namespace zones_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr int side = 2048;

/// That many of each kind, and as many agents, each with a route of its own.
Scenario crowdedLevel(std::int64_t count) {
    Random random;
    const auto anywhere = [&] { return Cell{random.below(side - 20), random.below(side - 20)}; };
    Scenario scenario{.workspace = "world", .map = {Grid({side, side})}};
    World& world = scenario.world;
    world.types = {{.id = {1}, .name = "guard"}};
    for (std::uint32_t id = 1; id <= count; ++id) {
        const Cell start = anywhere();
        const Properties properties{{"in", PropertyValue(ObjectReference{concat("zone ", id)})}};
        world.zones.push_back({{id}, concat("zone ", id), Rect::at(anywhere(), {12, 8}), static_cast<Outline>(id % 3)});
        world.routes.push_back({{id}, concat("route ", id), {start, start + Cell{9, 0}, start + Cell{9, 9}}});
        world.objects.push_back({{id}, concat("key ", id), Rect::at(anywhere(), {1, 1}), {"key", properties}});
        world.placements.push_back({{id}, concat("guard ", id), {.type = {1}, .route = {id}}, Rect::at(start, {1, 1})});
    }
    return scenario;
}

void saveAndOpen(benchmark::State& state) {
    const Scenario scenario = crowdedLevel(state.range(0));
    for ([[maybe_unused]] auto _ : state)
        benchmark::DoNotOptimize(readScenario(writeScenario(scenario)).ok());
}

/// The second argument is how many steps it is zoomed in from the whole map.
void panAFrame(benchmark::State& state) {
    const Home home;
    WorldEditor editor(home);
    editor.document().replace(crowdedLevel(state.range(0)));
    editor.trigger("Fit the Map");
    for (int step = 0; step < state.range(1); ++step)
        editor.trigger("Zoom In");
    editor.settle();
    state.counters["pixels_a_cell"] = editor.map()->projection().zoom;
    double way = 5;
    for ([[maybe_unused]] auto _ : state) {
        editor.map()->panBy({way = -way, 0});
        editor.map()->repaint();
    }
}

void moveAndUndo(benchmark::State& state) {
    const Home home;
    WorldEditor editor(home);
    editor.document().replace(crowdedLevel(state.range(0)));
    editor.trigger("Fit the Map");
    editor.trigger("Edit Zones and Objects");
    editor.settle();
    const Cell cell = editor.world().objects[7].area.origin();
    measureHold(state, [&] {
        editor.drag({cell, {side / 2, side / 2}});
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z);
    });
}

} // namespace

BENCHMARK(saveAndOpen)->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond);
BENCHMARK(panAFrame)->ArgsProduct({{20'000}, {0, 3, 5, 7, 9, 12}})->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK(moveAndUndo)->Arg(2000)->Arg(20'000)->Apply(once);

} // namespace zones_bench
