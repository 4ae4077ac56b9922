// The Verify workspace: checks, parameters, tests, exploring, sweeps and playtests.
#include "support/editor/schedule_editor.h"
#include "support/test_main.h"

#include "widgets/charts/view/chart_canvas.h"
#include "widgets/document/pause_notice.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/timeline_slider.h"
#include "widgets/verify/sweep_view.h"
#include "widgets/verify/verify_docks.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/world/charts/chart_inspection.h>

#include <QAbstractItemView>
#include <QLineEdit>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>

namespace verifying_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

class VerifyEditor : public ScheduleEditor {
public:
    VerifyEditor(const Home& home, const QString& example) : ScheduleEditor(home, example) {
        pressAndSettle(Qt::CTRL | Qt::Key_6);
    }

    const Testing& testing() { return document().scenario().testing; }

    template <typename Dock>
    void fillIn(const QString& field, const QString& text) {
        part<Dock>()->bringForward();
        QWidget* widget = child<QWidget>(part<Dock>(), field);
        widget->setFocus();
        press(Qt::CTRL | Qt::Key_A);
        for (const QChar letter : text)
            letter == '\n' ? QTest::keyClick(widget, Qt::Key_Return) : QTest::keyClick(widget, letter.toLatin1());
    }

    /// Waits for the dock's work, and gives its verdict.
    template <typename Dock>
    QString verdict() {
        if (!QTest::qWaitFor([this] { return !part<Dock>()->isBusy(); }, 120'000)) return "still busy";
        settle();
        return child<QLabel>(part<Dock>(), "Verdict")->text();
    }

    template <typename Dock>
    void stop() {
        for (QToolButton* button : part<Dock>()->template findChildren<QToolButton*>())
            if (button->text() == "Stop") QTest::mouseClick(button, Qt::LeftButton);
    }

    void clickResult(const QString& list, int row) {
        clickCell(table(list), row);
        settle();
    }

    std::string active() {
        return joinWords(viewChart(run().simulation(), {document().scenario().charts[0].id}).atomicNames);
    }
    QString status() { return findChild<QLabel*>("status")->text(); }

private:
    template <typename Widget>
    static Widget* child(const QWidget* parent, const QString& name) {
        const QList<Widget*> all = parent->findChildren<Widget*>();
        return *std::ranges::find(all, name, &QWidget::accessibleName);
    }
};

} // namespace

class VerifyingTest : public QObject {
    Q_OBJECT

private slots:
    void aNewCheckStopsTheRunIsMarkedAndCanBeUndone() {
        const Home home;
        VerifyEditor editor(home, "crossroads");
        editor.trigger("Add Check");
        editor.type("Name", "no yellow\n");
        editor.type("Condition", "In('NsYellow') = \n");
        QCOMPARE(editor.testing().checks.back().source, "lost()");
        editor.type("Condition", "In('NsYellow')\n");
        QCOMPARE(readScenario(writeScenario(editor.document().scenario()))->testing.checks.back().name, "no yellow");

        editor.run().setSpeed(100);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(!editor.run().isPlaying(), 60'000);
        QCOMPARE(editor.run().position(), 240);
        QCOMPARE(
            static_cast<TimelineSlider*>(editor.findChild<QToolBar*>("transport")->findChild<QSlider*>())->failures(),
            QList<int>{240});
        QVERIFY(editor.part<PauseNotice>()->isVisible());
        QCOMPARE(editor.part<PauseNotice>()->findChild<QLabel*>()->text(), "The check 'no yellow' fails here.");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        editor.clickResult("Checks", 2);
        QCOMPARE(editor.run().position(), 240);

        editor.trigger("Undo Change check 'no yellow'");
        editor.settle();
        QVERIFY(editor.run().failures().empty());
    }

    void aPlayedRunBecomesATestThatMarksWhatItMisses() {
        const Home home;
        VerifyEditor editor(home, "crossroads");
        editor.trigger("Keep This Run as a Test");
        QVERIFY(editor.bannerText().startsWith("Nothing has been played"));
        editor.run().act(SendEvent{{editor.document().scenario().charts[0].id}, "button"});
        editor.run().seek(660);
        editor.settle();
        {
            const Answers answers{fill({})};
            editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
        }
        QVERIFY(editor.testing().tests.at(0).source.ends_with("isIn('crossroads', 'Walk')"));
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        editor.press(Qt::Key_F6);
        QCOMPARE(editor.verdict<TestsDock>(), "3 passed, 0 failed.");
        QCOMPARE(editor.part<ChartCanvas>()->marks().unreached.size(), 8U); // Fault, its two states, and five arrows.
        QVERIFY(editor.part<ChartCanvas>()->isVisible());
        editor.clickResult("Test results", 2);
        QCOMPARE(editor.run().position(), 660);
        QCOMPARE(editor.active(), "NsRed EwRed Walk");
        editor.document().history().undo();
        QVERIFY(editor.testing().tests.empty());
    }

    void aCounterexampleOpensAtItsEnd() {
        const Home home;
        VerifyEditor editor(home, "crossroads");
        editor.press(Qt::Key_F7);
        QVERIFY(editor.verdict<ExploreDock>().startsWith("Proved in all"));
        editor.fillIn<ExploreDock>("Never", "In('Wlak')\n");
        QVERIFY(editor.verdict<ExploreDock>().endsWith("did you mean 'Walk'?"));
        editor.fillIn<ExploreDock>("Never", "In('Walk')\n");
        QVERIFY(editor.verdict<ExploreDock>().startsWith("Refuted"));
        editor.clickResult("Findings", 0);
        QCOMPARE(editor.active(), "NsRed EwRed Walk");
        QCOMPARE(editor.run().simulation().time(), 10 * oneSecond);
        QVERIFY(!editor.document().isModified());

        QVERIFY(editor.document().submit("Add", putItem(Check{{9}, "no walking", CheckRule::Never, "In('Walk')"})));
        editor.settle();
        {
            const Answers answers{fill({})};
            editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
        }
        QCOMPARE(editor.testing().tests.at(0).source, ""); // It must not expect the bug.
    }

    void aDragOfASliderIsOneUndoStep() {
        const Home home;
        VerifyEditor editor(home, "heist");
        const auto speed = [&] { return *editor.document().scenario().world.types[0].speed; };
        auto* slider = editor.part<QSlider>("guard.speed");
        const QPoint middle = slider->rect().center();
        dragThrough(slider, {middle, middle + QPoint(30, 0), QPoint(slider->width(), middle.y())});
        QCOMPARE(speed(), 3.0);
        QCOMPARE(editor.document().history().count(), 1);
        editor.type("Value of guard.speed", "7\n");
        QCOMPARE(speed(), 7.0);
        editor.document().history().setIndex(0);
        QCOMPARE(editor.part<QLineEdit>("Value of guard.speed")->text(), "2");
        {
            const Answers answers{fill({})};
            editor.trigger("Add Parameter");
        }
        QVERIFY(editor.part<QSlider>("difficulty")->isEnabled());
    }

    void aPointOfASweepOpensItsRunAndLeavesTheFileAlone() {
        const Home home;
        VerifyEditor editor(home, "heist");
        editor.fillIn<SweepDock>("Values", "autopilot=1\nguard.speed=1,3");
        editor.fillIn<SweepDock>("Measures", "now()");
        editor.fillIn<SweepDock>("Seeds", "1..4\n");
        QCOMPARE(editor.verdict<SweepDock>(), "8 runs.");
        const std::vector<SweepRow> rows = editor.part<SweepView>()->rows();
        const SweepRow longest = std::ranges::max(std::span(rows).last(4), {}, &SweepRow::tick);
        auto* plot = editor.part<Plot>("now()");
        QTest::qWait(50);
        const QPoint point = plot->positionOf({3, std::get<double>(longest.measures[0])});
        QTest::mouseClick(plot->childAt(point), Qt::LeftButton, {}, point);
        editor.settle();
        QCOMPARE(std::optional(editor.run().simulation().hash()), longest.hash);
        QVERIFY(editor.status().contains("autopilot=1, guard.speed=3"));
        QVERIFY(!editor.document().isModified());
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        QVERIFY(!editor.status().contains("autopilot"));

        editor.fillIn<SweepDock>("Seeds", "1..400000\n");
        QTRY_VERIFY_WITH_TIMEOUT(!editor.part<SweepView>()->rows().empty(), 60'000);
        editor.stop<SweepDock>();
        QVERIFY(editor.verdict<SweepDock>().startsWith("Stopped after"));
        QVERIFY(!editor.part<SweepView>()->rows().empty());
    }

    void aPlaytestOpensItsWayAndShowsWhereItWasCaught() {
        const Home home;
        VerifyEditor editor(home, "heist");
        editor.fillIn<PlaytestDock>("Goal", "isRemoved('key')\n");
        QVERIFY(editor.verdict<PlaytestDock>().startsWith("Found a way"));
        QVERIFY(!editor.part<PlaytestDock>()->heat().legend().empty());
        editor.clickResult("Ways", 0);
        QCOMPARE(suggestExpectation(editor.run().simulation()), "!lost() && isRemoved('key')");
        editor.clickResult("Ways", 1);
        QCOMPARE(suggestExpectation(editor.run().simulation()), "lost()");

        editor.fillIn<PlaytestDock>("Goal", "false\n");
        editor.stop<PlaytestDock>();
        QVERIFY(editor.verdict<PlaytestDock>().contains("not a proof"));
        editor.press(Qt::Key_F9);
        editor.trigger("crossroads"); // Another file ends the work, and drops its results.
        editor.pressAndSettle(Qt::CTRL | Qt::Key_6);
        QCOMPARE(editor.verdict<PlaytestDock>(), "");
    }
};

GRIDWRIGHT_TEST("verifying_test", VerifyingTest)

} // namespace verifying_test

#include "verifying_test.moc"
