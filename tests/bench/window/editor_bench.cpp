// The window on a 4096 x 4096 map in a 1920 x 1080 view. A frame is an input event and the repainting that it causes.
// The arguments are another side for the map, and its kind: square, hex-rows, hex-columns, thin-walls or links.
#include "hold.h"
#include "support/editor/paths_editor.h"
#include "widgets/platform/thread_time.h"

#include "app/files/formats.h"

#include <gridwright/grid/generators.h>

#include <QApplication>
#include <QDoubleSpinBox>
#include <QTest>

#include <benchmark/benchmark.h>

#include <random>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Caves, but for thin-walls, which is a maze with a wall for every cell. Links come 100,000 at a time.
Map largeMap(int side, std::string_view kind) {
    Map map{generate({Generator::Caves, {side, side}, 5, 0.42})};
    std::mt19937 random(5);
    if (kind == "hex-rows") map.shape.kind = Shape::Kind::HexRows;
    if (kind == "hex-columns") map.shape.kind = Shape::Kind::HexColumns;
    if (kind == "thin-walls") {
        map.grid = Grid({side, side});
        for (int y = 1; y < side; ++y)
            for (Cell cell{1, y}; cell.x < side; ++cell.x)
                map.barriers.add({cell, cell + steps[random() % 2 == 0 ? North : West]});
    }
    if (kind == "links") {
        const auto anyCell = [&] { return Cell{static_cast<int>(random() % side), static_cast<int>(random() % side)}; };
        Links links;
        while (links.size() < 100'000)
            if (const Link link{anyCell(), anyCell(), 20}; link.from != link.to) links.push_back(link);
        map.links = std::move(links);
    }
    return map;
}

class LargeMapEditor {
public:
    LargeMapEditor(int side, std::string_view kind) : side_(side), editor_(home_) {
        Scenario scenario{.map = largeMap(side, kind)};
        scenario.map.grid.fill({0, 0, 20, 20}, floorTerrain);
        scenario.map.grid.fill({side - 20, side - 20, 20, 20}, floorTerrain);
        for (const char* name : {"large.gridwright", "large.map"})
            if (!exportFile(scenario, home_.path(name))) qFatal("Cannot write the map");
        scenario = {};
        forgetPeak(); // What it took to make the files is not the editor's.
        open("large.gridwright");
        for (int settling = 0; settling < 3; ++settling) {
            editor_.resize(editor_.size() + QSize(1920, 1080) - editor_.view()->size());
            QTest::qWait(50);
        }
    }

    PathsEditor& editor() { return editor_; }

    void open(const QString& name) {
        editor_.document().history().setClean();
        editor_.file().open(home_.path(name));
        QApplication::processEvents();
    }

    /// With ends, both searches cross the map, and their traces are drawn.
    void arrange(bool searching, double zoom) {
        Query query;
        if (searching) query = {.start = Cell{10, 10}, .goal = Cell{side_ - 10, side_ - 10}};
        editor_.document().submit("ends", SetQuery{query});
        editor_.results();
        editor_.trigger("Brush");
        editor_.paths().camera().fit();
        if (zoom > 0) editor_.paths().camera().setZoom(zoom);
        QApplication::processEvents();
    }

    void send(QEvent::Type type, QPoint point, Qt::MouseButton button, Qt::MouseButtons held) {
        QMouseEvent event(type, point, editor_.view()->mapToGlobal(point), button, held, {});
        QApplication::sendEvent(editor_.view(), &event);
    }

private:
    int side_;
    Home home_;
    PathsEditor editor_;
};

template <typename Input>
void measureFrames(benchmark::State& state, Input input) {
    double worst = 0;
    for (int frame = 0; state.KeepRunning(); ++frame) {
        const ThreadStopwatch watch;
        input(frame);
        QApplication::processEvents();
        worst = std::max(worst, watch.seconds());
    }
    state.counters["worst_ms"] = worst * 1e3;
    state.counters["peak_MB"] = peakMegabytes();
}

void dragInCircles(benchmark::State& state, LargeMapEditor& editor, Qt::MouseButton button) {
    const auto at = [](int frame) {
        return QPointF(900 + (200 + frame) * std::cos(frame / 9.0), 540 + (100 + frame) * std::sin(frame / 9.0))
            .toPoint();
    };
    editor.send(QEvent::MouseButtonPress, at(0), button, button);
    measureFrames(state, [&](int frame) { editor.send(QEvent::MouseMove, at(frame + 1), Qt::NoButton, button); });
    editor.send(QEvent::MouseButtonRelease, at(0), button, {});
    if (button == Qt::LeftButton) editor.editor().document().history().undo();
}

void zoomInAndOut(benchmark::State& state, LargeMapEditor& editor) {
    MapView* view = editor.editor().view();
    measureFrames(state, [&](int frame) {
        QWheelEvent wheel({960, 540}, view->mapToGlobal(QPoint(960, 540)), {}, {0, frame / 25 % 2 == 0 ? 120 : -120},
                          {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view, &wheel);
    });
}

/// Frames from the middle of the selected search, at the natural pace. Zoomed in, the view is on its frontier.
void play(benchmark::State& state, LargeMapEditor& editor, Algorithm algorithm, double zoom) {
    editor.arrange(true, zoom);
    editor.editor().raceOnly({{Algorithm::Recursive}, {algorithm}});
    Race& race = editor.editor().race();
    const Trace& trace = *race.focused()->trace;
    const int middle = trace.lastStep() / 2;
    const Cell current = trace.current(middle).value_or(Cell());
    if (zoom > 0)
        editor.editor().paths().camera().centreOn(
            Projection::mapPointOf(editor.editor().document().map().shape.centreOf(current)));
    measureFrames(state, [&](int frame) { race.seek(middle + frame * (1 + trace.lastStep() / 900)); });
}

/// With the largest cost or radius, from a free cell near the middle.
void panUnderOverlay(benchmark::State& state, LargeMapEditor& editor, const QString& overlay, double zoom) {
    editor.arrange(false, zoom);
    editor.editor().trigger(overlay);
    editor.editor().part<QDoubleSpinBox>(overlay == "Range" ? "Cost" : "Radius")->setValue(1000);
    const Map& map = editor.editor().document().map();
    Cell cell{map.grid.size().width / 2, map.grid.size().height / 2};
    while (map.grid.at(cell) != floorTerrain)
        ++cell.x;
    editor.send(QEvent::MouseMove, editor.editor().at(cell), Qt::NoButton, {});
    if (!QTest::qWaitFor([&] { return !editor.editor().view()->hoverText().empty(); }, 60'000)) qFatal("No overlay");
    measureFrames(state, [&](int frame) { editor.editor().view()->panBy({frame / 20 % 2 == 0 ? 7.0 : -7.0, 0}); });
    editor.editor().trigger("None");
}

void add(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run) {
    benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond)->Iterations(iterations);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    LargeMapEditor editor(argc > 1 ? QString(argv[1]).toInt() : 4096, argc > 2 ? argv[2] : "square");

    for (const char* name : {"large.gridwright", "large.map"})
        add(std::string("open/") + name, 3,
            [&editor, name](auto& state) { measureFrames(state, [&](int) { editor.open(name); }); });
    for (const bool searching : {false, true}) {
        const std::string prefix = searching ? "searching/" : "plain/";
        for (const auto& [label, zoom] :
             {std::pair{"fit", 0.0}, {"1px", 1.0}, {"3px", 3.0}, {"10px", 10.0}, {"16px", 16.0}, {"64px", 64.0}})
            for (const auto& [verb, button] : {std::pair{"paint/", Qt::LeftButton}, {"pan/", Qt::MiddleButton}})
                add(prefix + verb + label, 100, [&editor, searching, scale = zoom, held = button](auto& state) {
                    editor.arrange(searching, scale);
                    dragInCircles(state, editor, held);
                });
        add(prefix + "zoom", 100, [&editor, searching](auto& state) {
            editor.arrange(searching, 0);
            zoomInAndOut(state, editor);
        });
    }
    add("searching/scrub", 100, [&editor](auto& state) {
        editor.arrange(true, 0);
        Race& race = editor.editor().race();
        measureFrames(state, [&](int frame) { race.seek(race.length() * (frame * 37 % 100) / 100); });
    });
    for (const auto& [label, zoom] : {std::pair{"fit", 0.0}, {"16px", 16.0}, {"30px", 30.0}, {"64px", 64.0}})
        for (const Algorithm algorithm : {Algorithm::AStar, Algorithm::Bidirectional, Algorithm::Jps})
            add("searching/play/" + std::string(nameOf(algorithm)) + '/' + label, 100,
                [&editor, algorithm, scale = zoom](auto& state) { play(state, editor, algorithm, scale); });
    for (const char* overlay : {"Range", "Field of View"})
        for (const auto& [label, zoom] : {std::pair{"fit", 0.0}, {"10px", 10.0}, {"30px", 30.0}})
            add(std::string("overlay/") + overlay + '/' + label, 100,
                [&editor, overlay, scale = zoom](auto& state) { panUnderOverlay(state, editor, overlay, scale); });
    benchmark::RunSpecifiedBenchmarks();
}
