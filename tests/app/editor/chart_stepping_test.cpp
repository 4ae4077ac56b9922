// Stepping charts and going back, through real mouse and key events.
#include "support/editor/machines_editor.h"
#include "support/test_main.h"

#include "widgets/charts/stepping/stepping_docks.h"
#include "widgets/kit/plot.h"

#include <gridwright/io/scxml.h>

#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

namespace chart_stepping_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr std::string_view lock = R"(
    <datamodel><data id="keys" expr="0"/></datamodel>
    <state id="Closed">
        <transition event="open" cond="keys > 0" target="Opening"/>
        <transition event="find" target="Closed"><assign location="keys" expr="keys + _event.data.count"/></transition>
        <transition event="kick" target="Opening"/>
        <transition event="kick" target="Gone"/>
    </state>
    <state id="Opening"><onentry><raise event="swung"/></onentry><transition event="swung" target="Open"/></state>
    <state id="Open"><transition event="leave" target="Gone"/></state>
    <final id="Gone"/>)";

QString textOf(MachinesEditor& editor, const QString& label) {
    editor.settle();
    return editor.part<QLabel>(label)->text();
}

QString lit(MachinesEditor& editor) {
    editor.settle();
    return editor.part<QWidget>("Output")->accessibleDescription();
}

double seconds(MachinesEditor& editor) {
    editor.settle();
    return toSeconds(editor.run().live().simulation().time());
}

void sendTyped(MachinesEditor& editor, const QString& text) {
    editor.press(Qt::CTRL | Qt::Key_E);
    editor.type(text);
    editor.canvas()->setFocus();
}

void showDock(MachinesEditor& editor, const QString& name) {
    editor.workspace().findChild<QDockWidget*>(name)->raise();
    editor.settle();
}

} // namespace

class ChartSteppingTest : public QObject {
    Q_OBJECT

private slots:
    void aBeginnerStepsTheTrafficLightFromTheFirstStart() {
        const Home home;
        MachinesEditor editor("recursive-vs-astar");
        editor.press(Qt::CTRL | Qt::Key_1);
        editor.press(Qt::CTRL | Qt::Key_2);
        editor.clickButton("Add the Traffic Light");
        QCOMPARE(editor.active(), "Pass");
        QCOMPARE(lit(editor), "Light Green");
        QVERIFY(editor.bannerText().contains("F10"));
        QCOMPARE(editor.after(Qt::Key_F10), "Dark");
        QCOMPARE(lit(editor), "");
    }

    void timersCountDownAndStepsAreTakenBack() {
        const Home home;
        MachinesEditor editor("traffic-light");
        const ChartActivity& marks = editor.canvas()->marks().activity;
        const TransitionId first = editor.transitionFrom("Pass").id;
        QVERIFY(marks.timers.at(first) == 2 * oneSecond);
        QCOMPARE(editor.after(Qt::Key_F12), "Dark");
        QCOMPARE(seconds(editor), 2.0);
        QVERIFY(marks.taken == std::set{first} && marks.active.contains(editor.state("PassBlink").id));

        QStringList seen;
        while (editor.active() != "Stop" && seen.size() < 20) {
            seen << editor.active();
            editor.press(Qt::Key_F10);
        }
        QCOMPARE(seconds(editor), 4.0);
        QCOMPARE(lit(editor), "Light Red");
        while (!seen.isEmpty())
            QCOMPARE(editor.after(Qt::SHIFT | Qt::Key_F10), seen.takeLast());
        QCOMPARE(editor.after(Qt::SHIFT | Qt::Key_F12), "Pass");
        editor.run().seek(30);
        QCOMPARE(seconds(editor), 0.5);
        QCOMPARE(toSeconds(marks.timers.at(first)), 1.5);
        QVERIFY(!editor.document().isModified());
    }

    void eachPressMovesTheLightSwitch() {
        const Home home;
        MachinesEditor editor("light-switch");
        for (const char* lamps : {"Bulb Warm", "Bulb Warm, Bulb White", "Bulb White", ""}) {
            editor.clickButton("press");
            QCOMPARE(lit(editor), lamps);
        }
        editor.press(Qt::Key_F10);
        QCOMPARE(textOf(editor, "Remarks"), "Nothing is waiting to happen, so send an event.");
        QCOMPARE(editor.after(Qt::SHIFT | Qt::Key_F10), "White");
        QCOMPARE(editor.after(Qt::CTRL | Qt::Key_R), "Off");
        QCOMPARE(editor.run().length(), 0);
    }

    void historyIsResumedAndRewound() {
        const Home home;
        MachinesEditor editor("crossroads");
        const auto buttons = editor.part<EventsDock>()->findChildren<QPushButton*>();
        QCOMPARE(buttons.size(), 2);
        const QRect faultPlace = buttons[1]->geometry();
        editor.clickButton("button");
        editor.settle();
        QVERIFY(!buttons[0]->isEnabled() && buttons[1]->geometry() == faultPlace);
        const QString working = editor.after(Qt::Key_F12);
        QCOMPARE(working, "NsYellow EwRed Asked");
        editor.clickButton("fault");
        QCOMPARE(editor.active(), "FlashOn");
        editor.clickButton("repair");
        QCOMPARE(editor.active(), working);
        QCOMPARE(editor.after(Qt::SHIFT | Qt::Key_F10), "FlashOn");
        QCOMPARE(editor.after(Qt::Key_F10), working);
    }

    void microstepsShowBothQueues() {
        const Home home;
        MachinesEditor editor(home, lock);
        editor.trigger("Only Queue Events");
        editor.clickButton("kick");
        QCOMPARE(textOf(editor, "External queue"), "kick");
        QCOMPARE(editor.after(Qt::Key_F11), "Opening");
        QCOMPARE(textOf(editor, "Internal queue"), "swung");
        QCOMPARE(textOf(editor, "External queue"), "empty");
        QCOMPARE(editor.after(Qt::Key_F11), "Open");
        QCOMPARE(editor.after(Qt::SHIFT | Qt::Key_F11), "Opening");
        QCOMPARE(textOf(editor, "Internal queue"), "swung");
    }

    void anEventThatDoesNothingSaysWhy() {
        const Home home;
        MachinesEditor editor(home, lock);
        sendTyped(editor, "knock");
        QCOMPARE(textOf(editor, "Remarks"), "No active state has a transition for knock.");
        editor.clickButton("open");
        QCOMPARE(textOf(editor, "Remarks"), "Closed → Opening did not fire: keys > 0 is false, with keys = 0.");
        QVERIFY(editor.canvas()->marks().activity.refused == std::set{editor.transitionFrom("Closed").id});
        editor.clickButton("find"); // It has no data, so its action fails.
        QVERIFY(textOf(editor, "Remarks").contains("count"));
        editor.clickButton("kick");
        QCOMPARE(textOf(editor, "Remarks"), "Closed → Gone did not fire: Closed → Opening won.");
        editor.clickButton("leave");
        QCOMPARE(textOf(editor, "Remarks"), "The chart has finished in Gone.");
    }

    void variablesAreWatchedAndChangedWithoutTouchingTheFile() {
        const Home home;
        MachinesEditor editor(home, lock);
        auto* variables = editor.part<QTableView>("Variables");
        sendTyped(editor, R"(find {"count": 2})");
        QTRY_COMPARE(cellText(variables, 0, 1), "2");
        typeInCell(variables, 0, 1, "keys + 5");
        QTRY_COMPARE(cellText(variables, 0, 1), "7");
        typeInCell(variables, 0, 1, "nonsense");
        QTRY_VERIFY(editor.bannerText().contains("nonsense"));
        sendTyped(editor, "find {broken");
        QTRY_VERIFY(!editor.bannerText().contains("nonsense"));
        QVERIFY(cellText(variables, 0, 1) == "7" && !editor.document().isModified());

        editor.trigger("Restart");
        typeInCell(variables, 0, 2, "3");
        QTRY_COMPARE(cellText(variables, 0, 1), "3");
        QVERIFY(editor.document().isModified());
    }

    void playStopsAtABreakpointWhenItsConditionHolds() {
        const Home home;
        MachinesEditor editor("traffic-light");
        editor.click(editor.at("Wait"));
        editor.press(Qt::Key_F9);
        editor.click(editor.labelOf(editor.transitionFrom("Stop")));
        editor.press(Qt::Key_F9);
        QCOMPARE(editor.canvas()->marks().breakpoints.size(), 2U);
        showDock(editor, "breakpoints");
        typeInCell(editor.part<QTableView>("Breakpoints"), 0, 1, "red");
        editor.run().setSpeed(100);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(!editor.run().isPlaying());
        QCOMPARE(seconds(editor), 5.0);
        QCOMPARE(textOf(editor, "Remarks"), "Paused at the breakpoint on Stop → Pass.");

        typeInCell(editor.part<QTableView>("Breakpoints"), 0, 1, "yellow");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(!editor.run().isPlaying());
        QCOMPARE(editor.active(), "Wait");
        editor.trigger("Delete");
        QCOMPARE(editor.run().breakpoints().size(), 1U);
    }

    void aBreakpointThatWasHitDoesNotHoldTheViewOnItsChart() {
        const Home home;
        MachinesEditor editor("traffic-light");
        const SetItem<Chart> other = addChart(editor.document().scenario(), editor.chart());
        QVERIFY(editor.document().submit("", other));
        editor.run().setBreakpoints({{editor.run().chart(), {editor.state("Wait").id}}});
        editor.run().setSpeed(100);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(!editor.run().isPlaying());
        QVERIFY(editor.run().live().describePosition().endsWith("in fire"));

        editor.selection().selectChart(other.id);
        editor.selection().select({editor.state("Pass").id});
        editor.after(Qt::Key_F9);
        QCOMPARE(editor.run().breakpoints().size(), 2U);
        QVERIFY(editor.chart().id == other.id);
    }

    void aClickOnTheTimingDiagramSeeksBothWays() {
        const Home home;
        MachinesEditor editor("traffic-light");
        editor.run().seek(6 * 60);
        auto* plot = editor.part<Plot>("Timing");
        for (const auto& [time, state] : {std::pair(3.5, "Wait"), {1.0, "Pass"}, {4.5, "Stop"}}) {
            editor.settle();
            QTest::qWait(200); // The diagram is redrawn a few times a second.
            const QPoint point = plot->positionOf({time, 1});
            QTest::mouseClick(plot->childAt(point), Qt::LeftButton, {}, point);
            QCOMPARE(editor.active(), state);
            QVERIFY(std::abs(seconds(editor) - time) < 0.05);
        }
    }

    void theTraceGoesBackToAnyMicrostep() {
        const Home home;
        MachinesEditor editor(home, lock);
        editor.clickButton("kick");
        showDock(editor, "trace");
        auto* trace = editor.part<QTableView>("Trace");
        const QModelIndexList found = trace->model()->match(trace->model()->index(0, 2), Qt::DisplayRole,
                                                            "entered Opening", 1, Qt::MatchContains);
        QCOMPARE(found.size(), 1);
        clickCell(trace, found[0].row(), 2);
        QVERIFY(editor.selection().single() == editor.state("Opening").id);
        QTest::mouseDClick(trace->viewport(), Qt::LeftButton, {}, trace->visualRect(found[0]).center());
        QCOMPARE(editor.active(), "Opening");
    }

    void editingKeepsThePlaceInTheRun() {
        const Home home;
        MachinesEditor editor("traffic-light");
        QCOMPARE(editor.after(Qt::Key_F10), "Dark");
        editor.drag(editor.at("Stop"), editor.at("Stop") + QPoint(0, 20));
        QCOMPARE(editor.active(), "Dark");
        editor.setField("Name", "Halt");
        QCOMPARE(editor.active(), "Dark");
    }

    void aGuardIsDrawnSteppedAndRewoundByKeyboardAlone() {
        const Home home;
        MachinesEditor editor("random-8x8");
        const auto answer = [&](QKeyCombination key, const QList<std::pair<QString, QString>>& texts) {
            {
                const Answers answers{[&](QDialog& dialog) {
                    for (const auto& [label, text] : texts)
                        dialog.findChild<QLineEdit*>(label)->setText(text);
                    fill({})(dialog);
                }};
                editor.press(key);
            }
            editor.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&editor));
        };
        const auto selected = [&] { return nameOf(editor.chart(), editor.selection().single()); };
        editor.press(Qt::Key_A);
        editor.type("Patrol");
        answer(Qt::SHIFT | Qt::Key_T, {{"Leads to", "Chase"}, {"Trigger", "seen [[4][0] / 2 > 1] / log [1]"}});
        QCOMPARE(editor.transitionFrom("Patrol").condition, "[4][0] / 2 > 1");
        QCOMPARE(editor.transitionFrom("Patrol").actions.at(0).attributes["expr"], "[1]");
        QCOMPARE(selected(), "Chase");
        answer(Qt::SHIFT | Qt::Key_T, {{"Leads to", "Patrol"}, {"Trigger", "after 2 s"}});
        QCOMPARE(selected(), "Chase → Patrol");
        editor.press(Qt::Key_N);
        QCOMPARE(selected(), "Patrol");
        editor.press(Qt::SHIFT | Qt::Key_A);
        editor.type("Walk");
        editor.press(Qt::Key_F);
        editor.press(Qt::Key_Return);
        editor.type("Tired");
        QVERIFY(editor.state("Tired").kind == StateKind::Final &&
                editor.state("Tired").parent == editor.state("Patrol").id);
        QVERIFY(!editor.box("Tired").intersects(editor.box("Walk")));
        answer(Qt::Key_M, {{"State", ""}});
        QVERIFY(editor.state("Tired").parent == editor.chart().root().id &&
                !editor.box("Tired").intersects(editor.box("Patrol")));

        editor.press(Qt::CTRL | Qt::Key_L);
        editor.selection().select({editor.state("Walk").id});
        editor.press(Qt::CTRL | (editor.at("Chase").x() > editor.box("Patrol").right() ? Qt::Key_Right : Qt::Key_Down));
        QCOMPARE(selected(), "Chase");
        const int width = editor.state("Chase").bounds->width;
        const int edits = editor.document().history().count();
        for (const bool held : {false, true, true}) {
            QKeyEvent key(QEvent::KeyPress, Qt::Key_Right, Qt::ShiftModifier, {}, held);
            QApplication::sendEvent(editor.canvas(), &key);
        }
        QCOMPARE(editor.state("Chase").bounds->width, width + 30);
        QCOMPARE(editor.document().history().count(), edits + 1);

        editor.press(Qt::CTRL | Qt::Key_E);
        editor.type("seen");
        QCOMPARE(editor.active(), "Chase");
        QCOMPARE(editor.after(Qt::Key_F12), "Walk");
        editor.workspace().findChild<QDockWidget*>("trace")->raise();
        auto* trace = editor.part<QTableView>("Trace");
        QTRY_VERIFY(trace->model()->rowCount() > 2);
        QCOMPARE(cellText(trace, 2, 2), "event seen");
        trace->setFocus();
        trace->selectRow(2);
        QCOMPARE(editor.after(Qt::Key_Return), "Chase");
    }

    void aRepeatsCountBeginsItsLineOfTheTrace() {
        const Home home;
        MachinesEditor editor(home, "<state id='A'><onentry><log expr='no'/></onentry>"
                                    "<onentry><log expr='no'/></onentry></state>");
        showDock(editor, "trace");
        const QAbstractItemModel* trace = editor.part<QTableView>("Trace")->model();
        const QModelIndexList found =
            trace->match(trace->index(0, 2), Qt::DisplayRole, "not defined", -1, Qt::MatchContains);
        QCOMPARE(found.size(), 1);
        QVERIFY(found[0].data().toString().trimmed().startsWith("(2 times) "));
    }

    void aLongStepCanBeGivenUp() {
        const Home home;
        MachinesEditor editor(home, "<state><onentry><send event='late' delay='3000s'/></onentry></state>");
        const Id<Chart> waiting = editor.chart().id;
        editor.selection().add(
            {},
            *readScxml(scxmlWith("<state id='Busy'><onentry><send event='e' delay='1ms'/><script>for (let i = 0; i "
                                 "&lt; 10000; ++i);</script></onentry><transition event='e' target='Busy'/></state>")));
        editor.selection().selectChart(waiting);
        editor.settle();
        editor.press(Qt::Key_F12);
        QTRY_VERIFY(editor.run().isSlow());
        editor.press(Qt::Key_F12); // It waits behind the first.
        editor.after(Qt::SHIFT | Qt::Key_F5);
        QVERIFY(editor.run().position() == 0 && !editor.run().isSlow());
    }

    void aClearViewIsNotSavedAsTheLayout() {
        const Home home;
        MachinesEditor editor("traffic-light");
        const int width = editor.canvas()->width();
        editor.after(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
        QVERIFY(editor.canvas()->width() > width + 400);
        editor.press(Qt::CTRL | Qt::Key_1);
        editor.after(Qt::CTRL | Qt::Key_2);
        QCOMPARE(editor.canvas()->width(), width);
    }

    void anEndlessLoopStopsWithItsCycleNamed() {
        const Home home;
        MachinesEditor editor(home, R"(<state id="Rest"><transition event="go" target="Ping"/></state>
            <state id="Ping"><transition target="Pong"/></state><state id="Pong"><transition target="Ping"/></state>)");
        editor.clickButton("go");
        const QString remark = textOf(editor, "Remarks");
        QVERIFY2(remark.contains("Ping") && remark.contains("Pong"), qPrintable(remark));
    }
};

GRIDWRIGHT_TEST("chart_stepping_test", ChartSteppingTest)

} // namespace chart_stepping_test

#include "chart_stepping_test.moc"
