// Frames of the chart canvas, in the whole window, on charts of a thousand states and more.
#include "support/editor/machines_editor.h"

#include <benchmark/benchmark.h>

#include <QTest>

namespace canvas_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The second argument is the zoom in percent, or 0 for the whole chart.
void pan(benchmark::State& state) {
    const Home home;
    MachinesEditor editor(home, ringsOfStates(static_cast<int>(state.range(0))));
    ChartCanvas* canvas = editor.canvas();
    if (state.range(1) > 0) canvas->setZoom(static_cast<double>(state.range(1)) / 100);
    for (int frame = 0; state.KeepRunning(); ++frame) {
        canvas->panBy(QPointF(7, 3) * (frame / 20 % 2 == 0 ? 1 : -1));
        canvas->repaint();
    }
}

void dragAState(benchmark::State& state) {
    const Home home;
    MachinesEditor editor(home, ringsOfStates(static_cast<int>(state.range(0))));
    ChartCanvas* canvas = editor.canvas();
    canvas->reveal(editor.state("Step1_4").id);
    const QPoint start = editor.at("Step1_4");
    QTest::mousePress(canvas, Qt::LeftButton, {}, start);
    for (int frame = 0; state.KeepRunning(); ++frame) {
        hover(canvas, start + QPoint(10 + frame % 4 * 10, 0));
        canvas->repaint();
    }
    QTest::mouseRelease(canvas, Qt::LeftButton, {}, start);
}

/// From the menu entry until the arrows are routed.
void layOut(benchmark::State& state) {
    const Home home;
    MachinesEditor editor(home, ringsOfStates(static_cast<int>(state.range(0))));
    while (state.KeepRunning()) {
        editor.trigger("Lay Out");
        editor.settle();
    }
}

} // namespace

BENCHMARK(pan)
    ->ArgsProduct({{1000}, {0, 21, 40, 66, 100}})
    ->Args({10'000, 0})
    ->Iterations(80)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(dragAState)->Arg(20)->Arg(1000)->Arg(10'000)->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK(layOut)->Arg(1000)->Iterations(1)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);

} // namespace canvas_bench
