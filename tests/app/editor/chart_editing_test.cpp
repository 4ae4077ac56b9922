// Drawing charts, through real mouse and key events.
#include "support/data.h"
#include "support/editor/machines_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "widgets/charts/editing/edit_tool.h"
#include "widgets/kit/text.h"

#include <gridwright/base/random.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/chart_notation.h>
#include <gridwright/io/scxml.h>

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QSvgRenderer>
#include <QTableView>

namespace chart_editing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Names = std::vector<std::string>;

constexpr std::string_view door = R"xml(
    <state id="Closed"><transition event="open" target="Open"/></state>
    <state id="Open"><transition event="close" cond="In('Open')" target="Closed"><raise event="open.again"/></transition></state>
    <state id="Room"><state id="Inside"/></state>)xml";

/// Every state lies inside its parent.
bool isTidy(const Chart& chart) {
    return std::ranges::all_of(chart.states, [&](const ChartState& state) {
        const ChartState* parent = findById(chart.states, state.parent);
        return !parent || !parent->bounds ||
               ChartRect{0, 0, parent->bounds->width, parent->bounds->height}.contains(*state.bounds);
    });
}

Answers::Answer typeInto(const QString& label, const QString& text) {
    return [=](QDialog& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(label), text);
        fill({})(dialog);
    };
}

} // namespace

class ChartEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aChartIsDrawnFromNothingAndRunsAndIsSaved() {
        const Home home;
        MachinesEditor editor("random-8x8");
        QTest::mouseDClick(editor.canvas(), Qt::LeftButton, {}, {150, 60});
        editor.type("Idle");
        QCOMPARE(editor.document().scenario().charts.size(), 1U);

        // Out of the dot on its right, and let go on nothing.
        const QPoint port(editor.box("Idle").right() + 11, editor.at("Idle").y());
        editor.drag(port, port + QPoint(250, 0));
        editor.type("after 2 s");
        QVERIFY(editor.transitionFrom("Idle").after == std::chrono::seconds(2));

        // The new arrow is still selected, and the next can be drawn at once.
        const QPoint below(editor.at("Idle").x(), editor.box("Idle").bottom() + 11);
        editor.drag(below, below + QPoint(0, 120));
        QCOMPARE(editor.chart().transitions.size(), 2U);
        editor.press(Qt::Key_Escape);
        editor.trigger("Undo " + editor.document().history().undoText());

        editor.click(editor.at("State1"));
        editor.press(Qt::Key_F2);
        editor.type("Busy");
        QCOMPARE(editor.transitionFrom("Idle").targets, Names{"Busy"});

        editor.press(Qt::Key_T);
        editor.drag(editor.at("Busy"), editor.at("Idle"));
        editor.type("done");
        QCOMPARE(editor.active(), "Idle");
        QCOMPARE(editor.after(Qt::Key_F10), "Busy");
        editor.clickButton("done");
        QCOMPARE(editor.active(), "Idle");

        const Scenario drawn = editor.document().scenario();
        {
            const Answers answers{choose(home.path("drawn.gridwright"))};
            editor.trigger("Save");
        }
        while (editor.document().history().canUndo())
            editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor.document().scenario().charts.empty());
        MachinesEditor reopened(home.path("drawn.gridwright"));
        QVERIFY(reopened.document().scenario().charts == drawn.charts);
    }

    void everyKindOfStateCanBeAdded() {
        const Home home;
        MachinesEditor editor(home, door);
        const QList<std::pair<QKeyCombination, StateKind>> tools{
            {Qt::Key_H, StateKind::ShallowHistory}, {Qt::Key_D, StateKind::DeepHistory},
            {Qt::Key_I, StateKind::Initial},        {Qt::Key_F, StateKind::Final},
            {Qt::Key_S, StateKind::State},          {Qt::Key_P, StateKind::Parallel}};
        for (const auto& [key, kind] : tools) {
            editor.canvas()->setFocus();
            editor.press(key);
            editor.click(editor.at("Inside"));
            const ChartState* added = findById(editor.chart().states, editor.selection().single().state);
            QVERIFY2(added && added->parent == editor.state("Inside").id,
                     qPrintable(QKeySequence(key).toString() + editor.bannerText()));
            QCOMPARE(added->kind, kind);
            QVERIFY(isTidy(editor.chart()) && editor.action("Select")->isChecked());
            editor.trigger("Undo Add a state");
        }
        editor.press(Qt::Key_H);
        editor.click({5, 5});
        QVERIFY(editor.bannerText().contains("inside another state"));
        QVERIFY(!editor.document().isModified());
    }

    void draggingMovesNestsAndFreesAsOneUndoStep() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.canvas()->setZoom(1);
        const Chart before = editor.chart();
        const QPoint start = editor.at("Closed");
        editor.drag(start, start + QPoint(-20, -50));
        QVERIFY((editor.at("Closed") - start - QPoint(-20, -50)).manhattanLength() <= 1);
        QCOMPARE(editor.document().history().count(), 1);
        editor.press(Qt::Key_Down);
        QCOMPARE(editor.at("Closed").y(), start.y() - 40);

        editor.drag(editor.at("Closed"), editor.title("Room"));
        QVERIFY(editor.state("Closed").parent == editor.state("Room").id && isTidy(editor.chart()));
        editor.drag(editor.at("Closed"), {60, 30});
        QVERIFY(editor.state("Closed").parent == editor.chart().root().id);
        editor.document().history().setIndex(0);
        QVERIFY(editor.chart() == before);

        // Esc gives up a drag.
        QTest::mousePress(editor.canvas(), Qt::LeftButton, {}, start);
        hover(editor.canvas(), start + QPoint(0, -60));
        QVERIFY(editor.canvas()->scene()->chart() != before);
        editor.press(Qt::Key_Escape);
        QTest::mouseRelease(editor.canvas(), Qt::LeftButton, {}, start + QPoint(0, -60));
        QVERIFY(editor.chart() == before && editor.canvas()->scene()->chart() == before);
    }

    void resizingLeavesTheChildrenWhereTheyAre() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.canvas()->setZoom(1);
        editor.click(editor.title("Room"));
        const QRect inside = editor.box("Inside");
        const QRect room = editor.box("Room");
        editor.drag(room.topLeft() - QPoint(4, 4), room.topLeft() - QPoint(30, 20));
        QCOMPARE(editor.box("Room"), room.adjusted(-30, -20, 0, 0));
        QCOMPARE(editor.box("Inside"), inside);
        editor.drag(room.bottomRight() + QPoint(4, 4), room.topLeft());
        QVERIFY(editor.box("Room").contains(inside) && editor.box("Room").right() < room.right());
    }

    void anArrowIsMovedByEitherEndAndBent() {
        const Home home;
        MachinesEditor editor(home, door);
        const TransitionId id = editor.transitionFrom("Closed").id;
        const auto line = [&] { return lineOf(*editor.canvas()->scene()->find(id)); };
        editor.click(editor.labelOf(editor.transitionFrom("Closed")));
        editor.drag(editor.canvas()->toPixel(line().last()).toPoint(), editor.at("Inside"));
        QCOMPARE(editor.transitionFrom("Closed").targets, Names{"Inside"});
        editor.drag(editor.canvas()->toPixel(line().first()).toPoint(), editor.title("Room"));
        QVERIFY(editor.transitionFrom("Room").id == id);
        QCOMPARE(editor.transitionFrom("Room").targets, Names{"Inside"});

        const QPointF bend = toQt(snapToGrid(editor.canvas()->toScene({40, 40})));
        editor.drag(editor.labelOf(editor.transitionFrom("Room")), {40, 40});
        QVERIFY(line().contains(bend));
        editor.press(Qt::Key_Down);
        QVERIFY(line().contains(bend + QPointF(0, 10)));
        editor.press(Qt::Key_U);
        QVERIFY(editor.transitionFrom("Room").attributes.items.empty());
    }

    void severalStatesAreCopiedPastedAndDeleted() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.click(editor.at("Closed"));
        editor.click(editor.at("Open"), Qt::ShiftModifier);
        QCOMPARE(editor.selection().states().size(), 2U);
        editor.press(Qt::CTRL | Qt::Key_C);
        hover(editor.canvas(), {20, 20});
        editor.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor.transitionFrom("Closed1").targets, Names{"Open1"});
        QCOMPARE(editor.transitionFrom("Open1").condition, "In('Open1')");
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.chart().states.size(), 5U);

        editor.drag({2, 2}, editor.canvas()->rect().bottomRight());
        QCOMPARE(editor.selection().parts().size(), 6U);
        editor.press(Qt::CTRL | Qt::Key_X);
        QCOMPARE(editor.chart().states.size(), 1U);
        QApplication::clipboard()->setText("no chart");
        editor.trigger("Paste");
        QCOMPARE(editor.bannerText(), "The clipboard holds no states.");
    }

    void renamingReachesTheWholeChart() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.click(editor.at("Open"));
        editor.setField("Name", "Closed");
        QVERIFY(!editor.document().isModified());
        editor.setField("Name", "Ajar");
        QCOMPARE(editor.transitionFrom("Closed").targets, Names{"Ajar"});
        QCOMPARE(editor.transitionFrom("Ajar").condition, "In('Ajar')");

        editor.click(editor.labelOf(editor.transitionFrom("Closed")));
        const Answers answers{typeInto("New name", "push")};
        editor.trigger("Rename Event");
        QCOMPARE(eventNames(editor.chart()), (Names{"close", "push", "push.again"}));
    }

    void thePropertyPanelEditsActionsVariablesAndLamps() {
        const Home home;
        MachinesEditor editor(home, door);
        {
            const Answers answers{typeInto("Name", "count")};
            editor.trigger("Add Variable");
        }
        editor.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor));
        editor.trigger("Add Lamp");
        typeInCell(editor.part<QTableView>("Lamps"), 0, 2, "red");
        QVERIFY((editor.chart().lamps == std::vector<ChartLamp>{{"count", "count", "#ff0000"}}));
        editor.click(editor.at("Open"));
        editor.setField("On entry", "count = count + 1\nraise entered");
        QCOMPARE(describeActions(stateActions(editor.state("Open"), StateHandler::Entry)),
                 "count = count + 1; raise entered");
        editor.click(editor.labelOf(editor.transitionFrom("Closed")));
        editor.setField("Guard", "count < 1");
        editor.setField("Trigger", "after soon!");
        QCOMPARE(editor.transitionFrom("Closed").events, Names{"open"});
        editor.clickButton("open");
        QCOMPARE(editor.active(), "Open");
        QCOMPARE(editor.part<QWidget>("Output")->accessibleDescription(), "count");
    }

    void thePropertyPanelKeepsRefusedTextAndWorksByKeyboard() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.click(editor.labelOf(editor.transitionFrom("Closed")));
        editor.setField("Target", "Nowhere");
        const auto* error = editor.part<QLabel>("Why the change was refused");
        auto* target = editor.part<QLineEdit>("Target");
        QVERIFY(error->isVisible() && error->text().contains("Nowhere") && target->text() == "Nowhere");
        target->setFocus();
        editor.press(Qt::Key_Escape);
        QVERIFY(!error->isVisible() && target->text() == "Open" && !editor.document().isModified());

        editor.part<QLineEdit>("Trigger")->setFocus();
        for (const char* next : {"Guard", "Actions", "Target", "Priority", "Internal"}) {
            editor.press(Qt::Key_Tab);
            QCOMPARE(editor.focusWidget()->accessibleName(), next);
        }
        editor.press(Qt::Key_Space);
        QVERIFY(editor.transitionFrom("Closed").internal);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!editor.focusWidget()->property("checked").toBool());

        editor.click(editor.at("Open"));
        editor.part<QWidget>("Go to")->setFocus();
        editor.press(Qt::Key_Down);
        QVERIFY(editor.selection().single() == editor.transitionFrom("Open").id);
        QCOMPARE(editor.focusWidget()->accessibleName(), "Trigger");
    }

    void savingTakesWhatIsStillBeingTyped() {
        const Home home;
        MachinesEditor editor(home, door);
        editor.click(editor.labelOf(editor.transitionFrom("Closed")));
        editor.part<QLineEdit>("Guard")->setFocus();
        QTest::keyClicks(editor.focusWidget(), "1 < 2");
        const Answers answers{choose(home.path("typed.gridwright"))};
        editor.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readBytes(home.path("typed.gridwright")).find("1 &lt; 2") != std::string::npos);
    }

    void faultsAreListedMarkedAndJumpedTo() {
        const Home home;
        MachinesEditor editor(home,
                              R"(<state id="A"><transition event="go" target="Nowhere"/></state><final id="B"/>)");
        auto* problems = editor.part<QTableView>("Problems");
        QTRY_VERIFY(cellText(problems, 0, 0).contains("Nowhere"));
        const TransitionId broken = editor.transitionFrom("A").id;
        QVERIFY(editor.canvas()->marks().faults.at(broken).isError);
        editor.workspace().findChild<QDockWidget*>("problems")->raise();
        clickCell(problems, 0);
        QVERIFY(editor.selection().single() == broken);
        editor.setField("Target", "B");
        QTRY_COMPARE(problems->model()->rowCount(), 0);
        QVERIFY(editor.canvas()->marks().faults.empty());
    }

    void chartsAreImportedRenamedExportedAndRemoved() {
        const Home home;
        MachinesEditor editor("light-switch");
        {
            const Answers answers{choose(home.put("bad.scxml", "<scxml>\n<state>")),
                                  testing::click("OK", "bad.scxml:2")};
            editor.trigger("Import SCXML");
        }
        {
            const Answers answers{choose(home.put("door.scxml", scxmlWith(door)))};
            editor.trigger("Import SCXML");
        }
        QCOMPARE(editor.active(), "Closed");
        auto* charts = editor.part<QTableView>("Charts");
        typeInCell(charts, 1, 0, "door");
        for (const auto& [format, suffix] :
             {std::pair("SCXML", "scxml"), {"SVG", "svg"}, {"PNG", "png"}, {"DOT", "dot"}, {"Mermaid", "mmd"}}) {
            const Answers answers{choose(home.path(QString("out.") + suffix))};
            editor.trigger(QString("Chart as ") + format);
            QCOMPARE(editor.bannerText().contains("cannot hold"), QString(format) != "SCXML");
        }
        Chart exported = *readScxml(readBytes(home.path("out.scxml")));
        exported.id = editor.chart().id;
        QVERIFY(exported == editor.chart() && exported.name == "door");
        QCOMPARE(QImage(home.path("out.png")).size(), QSvgRenderer(home.path("out.svg")).viewBox().size() * 2);
        for (const char* text : {"out.svg", "out.dot", "out.mmd"})
            QVERIFY(readBytes(home.path(text)).find("Inside") != std::string::npos);

        clickCell(charts, 0);
        QCOMPARE(editor.active(), "Off");
        editor.trigger("Remove Chart");
        QCOMPARE(editor.active(), "Closed");
    }

    void theViewPansAndZoomsAsTheMapDoes() {
        const Home home;
        MachinesEditor editor(home, door);
        const QPoint start = editor.at("Open");
        dragThrough(editor.canvas(), {start, start + QPoint(30, 10)}, Qt::MiddleButton);
        QTest::keyPress(editor.canvas(), Qt::Key_Space);
        editor.drag(start, start + QPoint(0, 20));
        QTest::keyRelease(editor.canvas(), Qt::Key_Space);
        const QPoint moved = editor.at("Open");
        QCOMPARE(moved, start + QPoint(30, 30));
        const double zoom = editor.canvas()->zoom();
        QWheelEvent wheel(moved, moved, {}, {0, 120}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(editor.canvas(), &wheel);
        QVERIFY(editor.canvas()->zoom() > zoom && (editor.at("Open") - moved).manhattanLength() <= 3);
        editor.press(Qt::CTRL | Qt::Key_Slash);
        QVERIFY(editor.at("Open") == start && !editor.document().isModified());
    }

    void aLargeChartIsLaidOutFoundAndDraggedWithoutLosingItsRoutes() {
        const Home home;
        MachinesEditor editor(home, ringsOfStates(200));
        editor.trigger("Lay Out");
        {
            const Answers answers{typeInto("Name", "step7_3")};
            editor.trigger("Find State");
        }
        editor.settle();
        QVERIFY(editor.canvas()->rect().contains(editor.box("Step7_3")) && editor.canvas()->zoom() == 1);
        const TransitionId far = editor.transitionFrom("Step0_8").id;
        const QPolygonF route = lineOf(*editor.canvas()->scene()->find(far));
        editor.drag(editor.at("Step7_3"), editor.at("Step7_3") + QPoint(10, 10));
        QCOMPARE(lineOf(*editor.canvas()->scene()->find(far)), route);
        editor.settle();
        QVERIFY(editor.canvas()->scene()->chart() == editor.chart());
    }

    void aHugeChartIsDraggedAsAnOutline() {
        const Home home;
        MachinesEditor editor(home, wideRing(3000));
        editor.selection().jumpTo(editor.state("S1501").id);
        const QPoint start = editor.at("S1501");
        editor.drag(start, start + QPoint(20, 30));
        editor.settle();
        QCOMPARE(editor.at("S1501"), start + QPoint(20, 30));
    }

    void randomGesturesKeepTheChartWholeAndCanAllBeUndone() {
        const Home home;
        MachinesEditor editor("traffic-light");
        const Scenario before = editor.document().scenario();
        Random random(4);
        const auto below = [&](qsizetype count) {
            return static_cast<int>(random.unit() * static_cast<double>(count));
        };
        const auto anywhere = [&] {
            const auto& states = editor.canvas()->scene()->drawing().states;
            const QPoint near =
                states.empty()
                    ? QPoint(200, 200)
                    : editor.canvas()->toPixel(toQt(states[below(std::ssize(states))].box.centre())).toPoint();
            return near + QPoint(below(140) - 70, below(80) - 40);
        };
        const QList<QKeyCombination> keys{Qt::Key_R,
                                          Qt::Key_R,
                                          Qt::Key_R,
                                          Qt::Key_T,
                                          Qt::Key_S,
                                          Qt::Key_P,
                                          Qt::Key_H,
                                          Qt::Key_F,
                                          Qt::Key_Delete,
                                          Qt::CTRL | Qt::Key_C,
                                          Qt::CTRL | Qt::Key_V,
                                          Qt::CTRL | Qt::Key_Z,
                                          Qt::Key_F9,
                                          Qt::Key_F11};
        for (int round = 0; round < 80; ++round) {
            editor.canvas()->setFocus();
            editor.press(keys[below(keys.size())]);
            const QPoint from = anywhere();
            editor.drag(from, anywhere());
            QVERIFY(isTidy(editor.chart()) && editor.canvas()->scene()->chart() == editor.chart());
        }
        QVERIFY(editor.document().history().index() > 20);
        editor.document().history().setIndex(0);
        QVERIFY(editor.document().scenario() == before);
    }

    void otherToolsChartsOpenWithEveryPartDrawn() {
        PUBLIC_DATA_OR_SKIP(folder, "scxml/real");
        const Home home;
        for (const QString& path : filesUnder(folder, {"*.scxml"})) {
            MachinesEditor editor(path);
            const ChartScene& scene = *editor.canvas()->scene();
            QCOMPARE(scene.drawing().states.size(), editor.chart().states.size() - 1);
            QVERIFY2(!editor.canvas()->marks().activity.active.empty(), qPrintable(path));
            for (const ChartTransition& transition : editor.chart().transitions) {
                QVERIFY(transition.targets.empty() || scene.find(transition.id));
                QVERIFY(parseActions(actionsText(transition.actions)));
            }
        }
    }
};

GRIDWRIGHT_TEST("chart_editing_test", ChartEditingTest)

} // namespace chart_editing_test

#include "chart_editing_test.moc"
