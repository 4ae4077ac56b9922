// How long the Schedule workspace holds the window with many tasks, long scripts, floods and long runs.
#include "hold.h"

#include "support/editor/schedule_editor.h"

#include "widgets/document/problems_list.h"
#include "widgets/document/script_editor.h"
#include "widgets/kit/job.h"

#include <gridwright/base/text.h>

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

namespace schedule_sweep_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario withScript(std::string source) {
    Scenario scenario;
    scenario.workspace = "schedule";
    scenario.schedule.scripts.push_back({{1}, "main", std::move(source)});
    return scenario;
}

Scenario withTasks(std::int64_t count) {
    Scenario scenario = withScript("var total = 0;");
    for (std::uint32_t id = 1; id <= count; ++id)
        scenario.schedule.tasks.push_back({{id},
                                           concat("patrol number ", id),
                                           oneSecond * (100 + id % 977) / 100,
                                           concat("total += ", id, "; // counts up"),
                                           worldClockId,
                                           true});
    return scenario;
}

std::string scriptOf(std::int64_t lines) {
    std::string source;
    for (int i = 0; i < lines / 4; ++i)
        source += concat("/* Rule ", i, " */\nfunction rule", i, "(hp) {\n    return hp > ", i,
                         " ? 'fit' : `${hp} left`;\n}\n");
    return source + "log(rule0(1));";
}

/// The editor, which waits for all its background work after each step.
struct Sweep {
    Home home;
    ScheduleEditor editor{home, ""};

    explicit Sweep(Scenario scenario = {}) { open(std::move(scenario)); }

    void open(Scenario scenario) {
        editor.document().replace(std::move(scenario));
        settle();
    }

    void settle() {
        editor.settle();
        (void)QTest::qWaitFor(
            [this] { return !ProblemFinder::of(editor.document()).isBusy() && !source()->isLoading(); }, 60'000);
    }

    void press(QKeyCombination key) {
        editor.press(key);
        QTest::qWait(1);
    }

    void play() {
        press(Qt::Key_F5);
        QTest::qWait(1000);
        press(Qt::Key_F5);
        editor.settle();
    }

    ScriptEditor* source() { return editor.part<ScriptEditor>("Source"); }
};

void openTasks(benchmark::State& state) {
    Sweep sweep;
    Scenario scenario = withTasks(state.range(0));
    measureHold(state, [&] { sweep.open(std::move(scenario)); });
}

/// Types in the last task's name and callback, removes the task, and undoes it all.
void editAndUndoTask(benchmark::State& state) {
    Sweep sweep(withTasks(state.range(0)));

    measureHold(state, [&] {
        sweep.editor.table("Tasks")->selectRow(static_cast<int>(state.range(0)) - 1);
        for (const char* field : {"Task name", "Callback"}) {
            sweep.editor.part<QWidget>(field)->setFocus();
            for (int letter = 0; letter < 3; ++letter)
                sweep.press(Qt::Key_1);
        }
        sweep.editor.trigger("Remove Task");
        QTest::qWait(1);
        if (sweep.editor.document().history().count() < 3) state.SkipWithError("the task was not edited");
        while (sweep.editor.document().history().canUndo())
            sweep.press(Qt::CTRL | Qt::Key_Z);
        sweep.settle();
    });
}

void playTasks(benchmark::State& state) {
    Sweep sweep(withTasks(state.range(0)));
    int frames = 0;
    QObject::connect(&sweep.editor.run(), &LiveRun::advanced, &sweep.editor, [&frames] { ++frames; });
    measureHold(state, [&] { sweep.play(); });
    state.counters["frames"] = frames;
}

void takeAndRestoreSnapshot(benchmark::State& state) {
    Sweep sweep(withTasks(state.range(0)));
    measureHold(state, [&] {
        sweep.editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
        sweep.editor.pressAndSettle(Qt::Key_F10);
        sweep.editor.table("Snapshots")->selectRow(0);
        sweep.editor.trigger("Restore Snapshot");
        sweep.editor.settle();
    });
}

void openScriptLines(benchmark::State& state) {
    Sweep sweep;
    Scenario scenario = withScript(scriptOf(state.range(0)));
    measureHold(state, [&] { sweep.open(std::move(scenario)); });
}

/// Opening a comment at the top changes the colours of the lines below.
void typeAndUndoInScriptLines(benchmark::State& state) {
    Sweep sweep(withScript(scriptOf(state.range(0))));
    sweep.source()->setFocus();
    measureHold(state, [&] {
        for (const QKeyCombination key : std::initializer_list<QKeyCombination>{
                 Qt::Key_QuoteLeft, Qt::CTRL | Qt::Key_End, Qt::Key_Return, Qt::Key_1})
            sweep.press(key);
        while (sweep.editor.document().history().canUndo())
            sweep.press(Qt::CTRL | Qt::Key_Z);
        sweep.settle();
    });
}

/// Of so many characters, as a table of data may be.
void typeInOneLine(benchmark::State& state) {
    Sweep sweep(withScript("var data = [" + QString("123, ").repeated(state.range(0) / 5).toStdString() + "];"));
    sweep.source()->setFocus();
    measureHold(state, [&] {
        sweep.press(Qt::Key_End);
        sweep.press(Qt::Key_Semicolon);
        sweep.settle();
    });
}

void pasteScriptLines(benchmark::State& state) {
    Sweep sweep(withScript(""));
    sweep.source()->setFocus();
    QApplication::clipboard()->setText(QString::fromStdString(scriptOf(state.range(0))));
    measureHold(state, [&] {
        for (const Qt::Key key : {Qt::Key_V, Qt::Key_Z, Qt::Key_Y}) {
            sweep.press(Qt::CTRL | key);
            sweep.settle();
        }
    });
}

void debugScriptLines(benchmark::State& state) {
    Sweep sweep(withScript(scriptOf(state.range(0))));
    sweep.editor.breakAt({{"script 'main'", static_cast<int>(state.range(0)) + 1}});
    measureHold(state, [&] {
        sweep.editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        sweep.editor.pressAndSettle(Qt::Key_F11);
    });
}

/// So many lines and messages in each tick, with the log filtered.
void floodLogAndMessages(benchmark::State& state) {
    Sweep sweep(withScript(concat("on('hit', () => {}); every(0, () => { for (let i = 0; i < ", state.range(0),
                                  "; i++) { log('line', i); enqueue('hit', {i}) } })")));
    sweep.editor.raiseDock("messages");
    sweep.editor.type("Filter", "7");
    measureHold(state, [&] { sweep.play(); });
}

/// To the middle of a run of so many ticks.
void seekBack(benchmark::State& state) {
    Sweep sweep(withTasks(100));
    sweep.editor.run().seek(state.range(0));
    sweep.settle();
    measureHold(state, [&] {
        sweep.editor.run().seek(state.range(0) / 2 - 1);
        sweep.editor.settle();
    });
}

/// While the worker is in ticks of so many million instructions.
void replaceDuringSlowSeek(benchmark::State& state) {
    Sweep sweep(withScript(concat("for (let n = 0; n < ", state.range(0),
                                  "; n++) every(0, () => { for (let i = 0; i < 4e4; i++) [i] })")));
    sweep.editor.run().seek(1'000'000);
    QTest::qWait(50);
    measureHold(state, [&] {
        sweep.editor.document().replace({});
        sweep.editor.settle();
    });
}

void sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Apply(once);
}

} // namespace

BENCHMARK(openTasks)->Apply(sizes);
BENCHMARK(editAndUndoTask)->Apply(sizes);
BENCHMARK(playTasks)->Apply(sizes);
BENCHMARK(takeAndRestoreSnapshot)->Apply(sizes);
BENCHMARK(openScriptLines)->Apply(sizes);
BENCHMARK(typeAndUndoInScriptLines)->Apply(sizes);
BENCHMARK(typeInOneLine)->Apply(sizes);
BENCHMARK(pasteScriptLines)->Apply(sizes);
BENCHMARK(debugScriptLines)->Apply(sizes);
BENCHMARK(floodLogAndMessages)->Arg(1000)->Arg(10'000)->Apply(once);
BENCHMARK(seekBack)->Arg(36'000)->Arg(360'000)->Apply(once);
BENCHMARK(replaceDuringSlowSeek)->Arg(15)->Arg(150)->Apply(once);

} // namespace schedule_sweep_bench
