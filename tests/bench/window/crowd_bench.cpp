// Frames of the map with the 100,000 agents of the crowd example on it, in the whole window.
#include "support/editor/schedule_editor.h"

#include "widgets/map/view/map_view.h"

#include <benchmark/benchmark.h>

namespace crowd_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The first argument is how often to zoom in from the whole map, and the second whether to select all that is in
/// sight.
void drawCrowd(benchmark::State& state) {
    const Home home;
    ScheduleEditor editor(home, "crowd");
    auto* map = editor.part<MapView>();
    for (int step = 0; step < state.range(0); ++step)
        editor.trigger("Zoom In");
    if (state.range(1) != 0) dragThrough(map, {{1, 1}, map->rect().bottomRight()});
    editor.settle();
    while (state.KeepRunning())
        map->repaint();
    state.counters["pixels a cell"] = map->projection().zoom;
}

} // namespace

BENCHMARK(drawCrowd)->ArgsProduct({{0, 4, 6, 7, 9}, {0, 1}})->Iterations(20)->Unit(benchmark::kMillisecond);

} // namespace crowd_bench
