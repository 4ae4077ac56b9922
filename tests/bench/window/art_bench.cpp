// A 4096 x 4096 level with two layers of art, in a 1366 x 768 window. A frame is an input and the repainting that it
// causes, and the target for panning is 16 ms. Set QT_SCALE_FACTOR=2 for a dense screen. The argument is the
// orientation: orthogonal, isometric or hexagonal. `art_bench open FILE`, which import_bench runs, ends after the first
// frame with art.
#include "../large_tmx.h"
#include "hold.h"
#include "support/editor/paths_editor.h"

#include "widgets/map/view/document_art.h"
#include "widgets/platform/thread_time.h"

#include <QApplication>
#include <QTest>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

MapView& openWithArt(Editor& editor, const QString& path) {
    editor.start(path);
    const DocumentArt& art = DocumentArt::of(editor.document());
    if (!QTest::qWaitFor([&] { return art.shown().fits(editor.document().map()); }, 60'000)) qFatal("No art");
    QApplication::processEvents();
    return *editor.part<MapView>("Map");
}

void addFrames(const std::string& name, const std::function<void()>& arrange, const std::function<void(int)>& input) {
    const auto run = [=](benchmark::State& state) {
        arrange();
        QApplication::processEvents();
        double worst = 0;
        for (int frame = 0; state.KeepRunning(); ++frame) {
            const ThreadStopwatch watch;
            input(frame);
            QApplication::processEvents();
            worst = std::max(worst, watch.seconds());
        }
        state.counters["worst_ms"] = worst * 1e3;
        state.counters["peak_MB"] = peakMegabytes();
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond)->Iterations(60);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const Home home;
    Editor editor;
    if (arguments.value(1) == "open") return openWithArt(editor, arguments.value(2)).grab().isNull();

    const QString path = writeLargeTmx(home.path("."), 200, 2, arguments.value(1, "orthogonal"));
    forgetPeak();
    MapView& view = openWithArt(editor, path);
    Camera& camera = static_cast<PathsWorkspace&>(editor.workspace()).camera();
    for (const bool alone : {false, true}) {
        // Alone, the map's view is as large as the whole window was.
        const auto arrange = [&, alone](double zoom) {
            for (int settling = 0; alone && settling < 3; ++settling) {
                editor.resize(editor.size() + QSize(1366, 768) - view.size());
                QTest::qWait(20);
            }
            camera.fit();
            if (zoom > 0) camera.setZoom(zoom);
        };
        const std::string prefix = alone ? "alone/" : "window/";
        for (const double zoom : {0.0, 0.45, 0.6, 1.0, 1.5, 3.0, 7.0, 16.0, 64.0})
            addFrames(
                prefix + "pan/" + (zoom > 0 ? QString::number(zoom).toStdString() + "px" : "fit"),
                [=] { arrange(zoom); },
                [&](int frame) { view.panBy(QPointF(23, 11) * (frame / 15 % 2 == 0 ? 1 : -1)); });
        addFrames(
            prefix + "zoom", [=] { arrange(0); }, [&](int frame) { camera.setZoom(0.1 * std::pow(1.12, frame)); });
    }
    benchmark::RunSpecifiedBenchmarks();
}
