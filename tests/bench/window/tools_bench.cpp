// Strokes of the map's tools on 2048 x 2048 maps. A frame is a move of the pointer and the repainting that it causes.
#include "support/editor/paths_editor.h"
#include "widgets/platform/thread_time.h"

#include <QApplication>
#include <QMouseEvent>
#include <QSpinBox>

#include <benchmark/benchmark.h>

#include <cmath>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr int side = 2048;

Map hexagons() {
    return generateMap(
        {.generator = Generator::Caves, .size = {side, side}, .density = 0.42, .shape = {Shape::Kind::HexRows}});
}

Map aMillionBarriers() {
    Map map{Grid({side, side})};
    for (int y = 0; y < side; y += 2)
        for (int x = 0; x < side; x += 2)
            map.barriers.add({{x, y}, {x + 1, y}});
    return map;
}

Map manyLinks() {
    Links links;
    for (int i = 0; i < 100'000; ++i)
        links.push_back({{i % 400 * 5, i / 400 * 8}, {i % 400 * 5 + 3, i / 400 * 8 + 4}});
    return {.grid = Grid({side, side}), .links = std::move(links)};
}

/// The argument is the zoom in pixels a cell, or 0 for the whole map.
void stroke(benchmark::State& state, Map (*make)(), const char* tool, int diameter) {
    const Home home;
    PathsEditor editor(home, "S.G\n");
    editor.document().replace({.map = make()});
    editor.trigger(tool);
    editor.part<QSpinBox>("Brush size")->setValue(diameter);
    if (state.range(0) > 0) editor.paths().camera().setZoom(static_cast<double>(state.range(0)));
    QApplication::processEvents();
    const auto send = [&](QEvent::Type type, int frame, Qt::MouseButton button, Qt::MouseButtons held) {
        const QPointF point =
            editor.view()->rect().center() + QPointF(std::cos(frame / 9.0), std::sin(frame / 9.0)) * (60 + frame);
        QMouseEvent event(type, point, editor.view()->mapToGlobal(point), button, held, {});
        QApplication::sendEvent(editor.view(), &event);
        QApplication::processEvents();
    };
    send(QEvent::MouseButtonPress, 0, Qt::LeftButton, Qt::LeftButton);
    double worst = 0;
    for (int frame = 1; state.KeepRunning(); ++frame) {
        const ThreadStopwatch watch;
        send(QEvent::MouseMove, frame, Qt::NoButton, Qt::LeftButton);
        worst = std::max(worst, watch.seconds());
    }
    state.counters["worst_ms"] = worst * 1e3;
}

void atTwoZooms(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(0)->Arg(16)->Unit(benchmark::kMillisecond)->Iterations(100);
}

BENCHMARK_CAPTURE(stroke, hexagons_brush, hexagons, "Brush", 1)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, hexagons_wide_brush, hexagons, "Brush", 512)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, hexagons_barrier, hexagons, "Barrier", 1)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, barriers_brush, aMillionBarriers, "Brush", 1)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, barriers_barrier, aMillionBarriers, "Barrier", 1)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, barriers_eraser, aMillionBarriers, "Eraser", 16)->Apply(atTwoZooms);
BENCHMARK_CAPTURE(stroke, links_link, manyLinks, "Link", 1)->Apply(atTwoZooms);

} // namespace
