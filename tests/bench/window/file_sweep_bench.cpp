// Scenarios whose every part is large, through the library, the command line and the window. The argument scales them.
#include "hold.h"
#include "support/editor/machines_editor.h"

#include "app/editor/workspaces.h"

#include <gridwright/base/text.h>
#include <gridwright/grid/generators.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/scxml.h>

#include <QProcess>
#include <QTest>

namespace file_sweep_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// At scale 1: a million cells, 1,000 each of queries, tasks and agents, and 100 states.
std::string largeScenario(int scale) {
    const auto side = static_cast<int>(1000 * std::sqrt(scale));
    Scenario scenario{.map = {generate({Generator::Caves, {side, side}, 11, 0.42})}};
    scenario.map.grid.fill({0, 0, 1000, scale}, floorTerrain);
    scenario.paths.queries.clear();
    scenario.world.types.push_back({.id = {1}, .name = "idler"});
    for (int i = 0; i < 1000 * scale; ++i) {
        const auto id = static_cast<std::uint32_t>(i + 1);
        const Cell cell{i % 1000, i / 1000};
        scenario.paths.queries.push_back({.id = {id}, .name = concat("query ", i), .start = cell, .goal = Cell{9, 0}});
        scenario.schedule.tasks.push_back({.id = {id}, .name = concat("task", i)});
        scenario.world.placements.push_back(
            {.id = {id}, .name = concat("agent", i), .prototype = {.type = {1}}, .area = {cell.x, cell.y, 1, 1}});
    }
    scenario.charts.push_back(*readScxml(scxmlWith(ringsOfStates(100 * scale))));
    scenario.charts.back().id = {1};
    return writeScenario(scenario);
}

void start(benchmark::State& state) {
    const Home home;
    std::optional<Editor> editor;
    measureHold(state, [&] { editor.emplace().start(); });
}

void showWorkspace(benchmark::State& state) {
    const Home home;
    Editor editor;
    editor.start(home.put("large.gridwright", largeScenario(static_cast<int>(state.range(1)))));
    QTest::qWait(500);
    const QString& name = workspaceKinds()[state.range(0)].name;
    state.SetLabel(name.toStdString());
    measureHold(state, [&] {
        editor.showWorkspace(name);
        QTest::qWait(500);
    });
}

/// Every workspace has been shown, so all of them follow the document.
struct Session {
    explicit Session(const benchmark::State& state)
        : path(home.put("large.gridwright", largeScenario(static_cast<int>(state.range(0))))) {
        editor.start();
        for (const WorkspaceKind& kind : workspaceKinds())
            editor.showWorkspace(kind.name);
    }

    void open() {
        if (!editor.file().open(path)) qFatal("The scenario did not open");
        QTest::qWait(500); // For the searches, the run and the checks to come back.
    }

    Home home;
    QString path;
    Editor editor;
};

void openScenario(benchmark::State& state) {
    Session session(state);
    measureHold(state, [&] { session.open(); });
}

void saveScenario(benchmark::State& state) {
    Session session(state);
    session.open();
    measureHold(state, [&] { session.editor.file().save(); });
}

void editAndKeepACopy(benchmark::State& state) {
    Session session(state);
    session.open();
    measureHold(state, [&] {
        session.editor.document().submit("notes", SetNotes{"changed"});
        QTest::qWait(500);
    });
}

void closeScenario(benchmark::State& state) {
    Session session(state);
    session.open();
    measureHold(state, [&] { session.editor.file().openExample("random-8x8"); });
}

void readInTheLibrary(benchmark::State& state) {
    const std::string text = largeScenario(static_cast<int>(state.range(0)));
    while (state.KeepRunning())
        if (!readScenario(text)) qFatal("The scenario did not open");
}

void writeInTheLibrary(benchmark::State& state) {
    const Scenario scenario = *readScenario(largeScenario(static_cast<int>(state.range(0))));
    while (state.KeepRunning())
        benchmark::DoNotOptimize(writeScenario(scenario));
}

/// In `command`, FILE stands for the scenario.
void commandLine(benchmark::State& state, const QString& command) {
    const Home home;
    const QString path = home.put("large.gridwright", largeScenario(static_cast<int>(state.range(0))));
    QProcess process;
    while (state.KeepRunning()) {
        process.start(QCoreApplication::applicationDirPath() + "/../bin/gridwright-cli",
                      command.split(' ').replaceInStrings("FILE", path));
        if (!process.waitForFinished(-1) || process.exitCode() != 0) qFatal("%s failed", qPrintable(command));
    }
}

void atThreeScales(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1)->Arg(10)->Arg(100)->Apply(once);
}

} // namespace

BENCHMARK(readInTheLibrary)->Apply(atThreeScales);
BENCHMARK(writeInTheLibrary)->Apply(atThreeScales);
BENCHMARK_CAPTURE(commandLine, info, "info FILE")->Apply(atThreeScales);
BENCHMARK_CAPTURE(commandLine, convert, "convert FILE FILE")->Apply(atThreeScales);
BENCHMARK_CAPTURE(commandLine, path, "path FILE")->Apply(atThreeScales);
BENCHMARK_CAPTURE(commandLine, check, "check FILE")->Apply(atThreeScales);
BENCHMARK_CAPTURE(commandLine, run, "run FILE --for 2s")->Apply(atThreeScales);
BENCHMARK(start)->Apply(once);
BENCHMARK(showWorkspace)->ArgsProduct({{1, 2, 3, 4}, {1, 10}})->Apply(once);
BENCHMARK(openScenario)->Apply(atThreeScales);
BENCHMARK(saveScenario)->Apply(atThreeScales);
BENCHMARK(editAndKeepACopy)->Apply(atThreeScales);
BENCHMARK(closeScenario)->Apply(atThreeScales);

} // namespace file_sweep_bench
