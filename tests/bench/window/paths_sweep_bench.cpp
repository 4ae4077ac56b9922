// Each action of the Paths workspace, from the command to the repainted window. The argument is the map's side in
// cells, or for the benchmark's tables the number of queries.
#include "hold.h"
#include "support/editor/paths_editor.h"

#include "app/files/formats.h"
#include "widgets/kit/picture_writer.h"
#include "widgets/paths/benchmark_dock.h"

#include <gridwright/grid/generators.h>

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTest>

namespace paths_sweep_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Caves, with a short query in one corner, so that the searches take little of the time.
class Session {
public:
    explicit Session(std::int64_t side) : last(static_cast<int>(side) - 1), editor(home) {
        Scenario scenario{.map = {generate({Generator::Caves, {last + 1, last + 1}, 11, 0.42})}};
        scenario.map.grid.fill({0, 0, 20, 20}, floorTerrain);
        scenario.map.grid.fill({last - 19, last - 19, 20, 20}, floorTerrain);
        scenario.map.grid.fill({last / 2 - 10, last / 2 - 10, 20, 20}, floorTerrain);
        scenario.paths.queries = {{.start = Cell{last - 9, last - 9}, .goal = Cell{last - 1, last - 1}}};
        editor.document().replace(std::move(scenario));
        editor.results();
    }

    /// Until the searches have followed, and their tables are drawn.
    void measure(benchmark::State& state, const std::function<void()>& action) {
        editor.results();
        measureHold(state, [&] {
            action();
            editor.results();
        });
    }

    void command(const QString& text, std::initializer_list<Answers::Answer> dialogs = {}) {
        const Answers answers(dialogs);
        editor.trigger(text);
    }

    /// Repaints at each move, as a real drag does.
    void sweep(Cell from, Cell to) {
        constexpr int moves = 4;
        QTest::mousePress(editor.view(), Qt::LeftButton, {}, editor.at(from));
        for (int move = 1; move <= moves; ++move) {
            QTest::mouseMove(editor.view(), editor.at(from) + (editor.at(to) - editor.at(from)) * move / moves);
            QTest::qWait(2);
        }
        QTest::mouseRelease(editor.view(), Qt::LeftButton, {}, editor.at(to));
    }

    void crossTheMap() {
        editor.document().submit("ends", SetQuery{{.start = Cell{9, 9}, .goal = Cell{last - 9, last - 9}}});
    }

    void runBenchmark() {
        editor.trigger("Run Benchmark");
        waitUntil([&] { return !editor.part<BenchmarkDock>()->job().isBusy(); });
    }

    static void waitUntil(const std::function<bool()>& done) {
        if (!QTest::qWaitFor(done, 120'000)) qFatal("The action did not end");
    }

    int last;
    Home home;
    PathsEditor editor;
};

void dragOut(benchmark::State& state, const char* tool) {
    Session session(state.range());
    session.command(tool);
    session.measure(state, [&] { session.sweep({15, 15}, Cell{1, 1} * (session.last * 9 / 10)); });
}

void fillCaves(benchmark::State& state) {
    Session session(state.range());
    session.command("Fill");
    clickCell(session.editor.part<QTableView>("Terrains"), 3);
    session.measure(state, [&] { session.editor.drag({{session.last / 2, session.last / 2}}); });
}

void copyAll(benchmark::State& state) {
    Session session(state.range());
    session.command("Select All");
    session.measure(state, [&] { session.command("Copy"); });
}

void paste(benchmark::State& state, bool text) {
    Session session(state.range());
    session.command("Select All");
    session.command("Cut");
    if (text) QApplication::clipboard()->setText(QApplication::clipboard()->text());
    session.measure(state, [&] { session.command("Paste"); });
}

void moveAll(benchmark::State& state) {
    Session session(state.range());
    session.command("Select All");
    session.measure(state, [&] { session.sweep(Cell{1, 1} * (session.last / 2), Cell{1, 1} * (session.last / 3)); });
}

void undoAndRedo(benchmark::State& state) {
    Session session(state.range());
    session.command("Generate", {fill({})});
    session.measure(state, [&] {
        session.editor.document().history().undo();
        session.editor.results();
        session.editor.document().history().redo();
    });
}

void resizeMap(benchmark::State& state) {
    Session session(state.range());
    session.measure(state, [&] {
        session.command("Resize", {fill({{"Width", session.last + 40}, {"Keep across", 1}})});
    });
}

void generateMap(benchmark::State& state, Generator generator) {
    Session session(state.range());
    session.measure(state, [&] { session.command("Generate", {fill({{"Kind", static_cast<int>(generator)}})}); });
}

void editTerrains(benchmark::State& state) {
    Session session(state.range());
    session.measure(state, [&] {
        Terrains terrains = session.editor.document().map().terrains;
        terrains[1].colour = 0x102030;
        terrains[0].cost = 2 * unitCost;
        session.editor.document().submit("terrains", SetTerrains{terrains});
        session.editor.results();
        session.command("Remove Terrain");
    });
}

void overlay(benchmark::State& state, const char* name) {
    Session session(state.range());
    session.measure(state, [&] {
        session.command(name);
        Session::waitUntil([&] { return !session.editor.legend().contains("working"); });
    });
}

void recordTraces(benchmark::State& state) {
    Session session(state.range());
    session.measure(state, [&] { session.crossTheMap(); });
}

void exportAndImportTrace(benchmark::State& state) {
    Session session(state.range());
    session.crossTheMap();
    const QString path = session.home.path("run.trace.json");
    session.measure(state, [&] {
        session.command("Trace of the Selected Search", {choose(path)});
        session.command("Import Trace", {choose(path)});
    });
}

/// Animations have the suggested pace, of about 100 frames.
void exportView(benchmark::State& state, PictureSpec::Format format) {
    Session session(state.range());
    session.crossTheMap();
    session.measure(state, [&] {
        session.command("Picture or Animation",
                        {fill({{"Format", static_cast<int>(format)}}), choose(session.home.path("view"))});
    });
}

void importMap(benchmark::State& state, const char* name) {
    Session session(state.range());
    const QString path = session.home.path(name);
    if (!exportFile(session.editor.document().scenario(), path)) qFatal("Cannot write the map");
    const auto acceptThePreview = [](QDialog& dialog) {
        Session::waitUntil([&] { return dialog.findChild<QLabel*>("summary")->text().contains("cells"); });
        dialog.accept();
    };
    session.measure(state, [&] { session.command("Import Map", {choose(path), acceptThePreview}); });
}

void benchmarkTables(benchmark::State& state) {
    Session session(48);
    session.command("Jump point search");
    session.measure(state, [&] {
        session.command("Generate Queries", {fill({{"Count", static_cast<int>(state.range())}})});
        QTest::qWait(2);
        session.runBenchmark();
        session.command("Show the Slowest Query");
        QTest::qWait(2);
        session.command("Export Benchmark as CSV", {choose(session.home.path("rows.csv"))});
    });
}

void onMaps(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(512)->Arg(4096)->Apply(once);
}

BENCHMARK_CAPTURE(dragOut, line, "Line")->Apply(onMaps);
BENCHMARK_CAPTURE(dragOut, rectangle, "Rectangle")->Apply(onMaps);
BENCHMARK(fillCaves)->Apply(onMaps);
BENCHMARK(copyAll)->Apply(onMaps);
BENCHMARK_CAPTURE(paste, cells, false)->Apply(onMaps);
BENCHMARK_CAPTURE(paste, text, true)->Apply(onMaps);
BENCHMARK(moveAll)->Apply(onMaps);
BENCHMARK(undoAndRedo)->Apply(onMaps);
BENCHMARK(resizeMap)->Apply(onMaps);
BENCHMARK_CAPTURE(generateMap, maze, Generator::Maze)->Apply(onMaps);
BENCHMARK_CAPTURE(generateMap, rooms, Generator::Rooms)->Apply(onMaps);
BENCHMARK(editTerrains)->Apply(onMaps);
BENCHMARK_CAPTURE(overlay, regions, "Regions")->Apply(onMaps);
BENCHMARK_CAPTURE(overlay, clearance, "Clearance")->Apply(onMaps);
BENCHMARK_CAPTURE(overlay, flow, "Distance and Flow")->Apply(onMaps);
BENCHMARK(recordTraces)->Apply(onMaps);
BENCHMARK(exportAndImportTrace)->Apply(onMaps);
BENCHMARK_CAPTURE(exportView, png, PictureSpec::Format::Png)->Apply(onMaps);
BENCHMARK_CAPTURE(exportView, gif, PictureSpec::Format::Gif)->Apply(onMaps);
BENCHMARK_CAPTURE(exportView, frames, PictureSpec::Format::Frames)->Apply(onMaps);
BENCHMARK_CAPTURE(importMap, tiled, "level.tmx")->Apply(onMaps);
BENCHMARK_CAPTURE(importMap, picture, "level.png")->Apply(onMaps);
BENCHMARK(benchmarkTables)->Arg(2000)->Arg(100'000)->Apply(once);

} // namespace

} // namespace paths_sweep_bench
