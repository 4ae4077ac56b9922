// How long each action of the Machines workspace holds the window, on large charts of five shapes.
#include "hold.h"

#include "support/editor/machines_editor.h"

#include <gridwright/base/text.h>

#include <QTest>

#include <memory>

namespace charts_sweep_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Shape = std::string (*)(int states);

std::string withVariables(int states) {
    std::string data;
    for (int i = 0; i < states; ++i)
        data += concat("<data id='v", i, "' expr='", i, "'/>");
    return concat("<datamodel>", data, "</datamodel>", wideRing(states));
}

/// Opening takes longer than most actions, so successive benchmarks of one chart share their window.
struct Session {
    Session(Shape chartShape, int count)
        : shape(chartShape), states(count), path(home.put("large.scxml", scxmlWith(shape(states)))), editor(path) {}

    /// Selects an atomic state from the middle of the chart, and shows it at full size.
    std::string focus() {
        const auto& drawn = editor.canvas()->scene()->drawing().states;
        const DrawnState state =
            *std::find_if(drawn.begin() + std::ssize(drawn) / 2, drawn.end(), std::mem_fn(&DrawnState::atomic));
        editor.selection().jumpTo(state.id);
        return state.title;
    }

    Shape shape;
    int states;
    Home home;
    QString path;
    MachinesEditor editor;
};

std::unique_ptr<Session> session;

using Action = std::function<void(MachinesEditor& editor, const std::string& selected)>;

Action pressing(const QList<QKeyCombination>& keys) {
    return [keys](MachinesEditor& editor, const std::string&) {
        for (const QKeyCombination key : keys) {
            editor.press(key);
            QCoreApplication::processEvents();
        }
    };
}

void dragState(MachinesEditor& editor, const std::string& selected) {
    const QPoint start = editor.at(selected);
    QTest::mousePress(editor.canvas(), Qt::LeftButton, {}, start);
    for (int frame = 1; frame <= 20; ++frame) {
        hover(editor.canvas(), start + QPoint(frame, 0));
        QTest::qWait(2);
    }
    QTest::mouseRelease(editor.canvas(), Qt::LeftButton, {}, start + QPoint(20, 0));
}

void stepAndSeek(MachinesEditor& editor, const std::string&) {
    editor.canvas()->fit();
    editor.run().send("next");
    for (const QKeyCombination key :
         {QKeyCombination(Qt::Key_F11), Qt::SHIFT | Qt::Key_F10, QKeyCombination(Qt::Key_F10)})
        editor.after(key);
    editor.run().seek(0);
}

Action exporting(const QString& format, const QString& suffix) {
    return [=](MachinesEditor& editor, const std::string&) {
        const QString path = session->home.path("exported." + suffix);
        QFile::remove(path);
        const Answers answers{choose(path)};
        editor.trigger("Chart as " + format);
    };
}

void measure(benchmark::State& state, Shape shape, const Action& action) {
    const int states = static_cast<int>(state.range(0));
    if (!session || session->shape != shape || session->states != states) {
        if (!session) qAddPostRoutine([] { session.reset(); });
        session.reset();
        session = std::make_unique<Session>(shape, states);
    }
    MachinesEditor& editor = session->editor;
    editor.activateWindow();
    editor.canvas()->setFocus();
    const std::string selected = session->focus();
    editor.settle();
    measureHold(state, [&] {
        action(editor, selected);
        editor.settle();
    });
    editor.document().history().setIndex(0);
    editor.run().setBreakpoints({});
    editor.settle();
}

const bool registered = [] {
    const QKeyCombination all = Qt::CTRL | Qt::Key_A;
    const std::vector<std::pair<std::string, Action>> actions{
        {"open", [](MachinesEditor& editor, const std::string&) { editor.file().open(session->path); }},
        {"add", pressing({Qt::Key_A, Qt::Key_X, Qt::Key_Return})},
        {"drag", dragState},
        {"deleteAndUndo", pressing({Qt::Key_Delete, Qt::CTRL | Qt::Key_Z})},
        {"moveAll", pressing({Qt::CTRL | Qt::Key_Slash, all, Qt::Key_F9, Qt::Key_Down})},
        {"copyAndPasteAll", pressing({all, Qt::CTRL | Qt::Key_C, Qt::CTRL | Qt::Key_V})},
        {"layOut", pressing({Qt::CTRL | Qt::Key_L})},
        {"stepAndSeek", stepAndSeek},
        {"exportScxml", exporting("SCXML", "scxml")},
        {"exportSvg", exporting("SVG", "svg")}};
    for (const int states : {1000, 10'000})
        for (const auto& [shapeName, shape] : {std::pair<std::string, Shape>{"rings", ringsOfStates},
                                               {"wide", wideRing},
                                               {"deep", deepTowers},
                                               {"parallel", parallelSwitches},
                                               {"variables", withVariables}})
            for (const auto& [name, action] : actions)
                benchmark::RegisterBenchmark(concat(name, '/', shapeName).c_str(), measure, shape, action)
                    ->Arg(states)
                    ->Apply(once);
    return true;
}();

} // namespace

} // namespace charts_sweep_bench
