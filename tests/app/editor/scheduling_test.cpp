// The Schedule workspace's tasks, clocks, loop, messages and rewind, driven as a user would.
#include "support/editor/schedule_editor.h"
#include "support/test_main.h"

#include "widgets/kit/plot.h"
#include "widgets/schedule/tasks/gliding_cards.h"
#include "widgets/schedule/time/loop_lanes.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>

namespace scheduling_test {

using namespace gridwright;
using namespace gridwright::testing;

class SchedulingTest : public QObject {
    Q_OBJECT

private slots:
    void eachExampleOpensWithItsDocksInFront_data() {
        QTest::addColumn<QString>("dock");
        QTest::newRow("task-scheduler") << "tasks";
        QTest::newRow("game-loop") << "loop";
        QTest::newRow("message-cache") << "messages";
        QTest::newRow("easing") << "easing";
        QTest::newRow("wizard-spell") << "bytecode";
    }

    void eachExampleOpensWithItsDocksInFront() {
        QFETCH(QString, dock);
        const Home home;
        ScheduleEditor editor(home, QTest::currentDataTag());
        QTRY_VERIFY(editor.isInFront(dock));
        QCOMPARE(editor.size(), QSize(1366, 768));
        for (QTableView* table : editor.workspace().findChildren<QTableView*>())
            new QAbstractItemModelTester(table->model(), table);
        editor.run().seek(300);
        editor.settle();
        QVERIFY(!editor.column("Log", 2).isEmpty());
        QVERIFY(editor.run().simulation().history().errors.empty());
        QVERIFY(!editor.document().isModified());
    }

    void aTaskFromTheFormMovesThroughTheBuffers() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.type("Task name", "ring");
        editor.type("Delay", "0.05");
        editor.type("Callback", "log('rang')");
        QVERIFY(!editor.document().isModified());
        QTest::mouseClick(editor.part<QPushButton>("Add Task"), Qt::LeftButton);
        editor.settle();
        QCOMPARE(editor.column("Tasks", 2), "next tick");
        QCOMPARE(editor.part<QLabel>("Next tick")->text(), "In the next tick: your edits");
        clickCell(editor.table("Tasks"), 0);

        const auto buffers = [&] {
            return editor.column("Front") + '/' + editor.column("Back") + '/' + editor.column("Garbage");
        };
        editor.pressAndSettle(Qt::Key_F6);
        QCOMPARE(buffers(), "ring//");
        editor.pressAndSettle(Qt::Key_F6, 2);
        QCOMPARE(buffers(), "/ring/");
        QCOMPARE(editor.column("Back", 1), "0.033");
        QVERIFY(editor.table("Back")->selectionModel()->isRowSelected(0));
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(buffers(), "//ring");
        QCOMPARE(editor.run().describePosition(), "tick 3, before messages");
        QCOMPARE(editor.column("Log", 2), "rang");
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(buffers(), "//");

        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(buffers(), "/ring/");
        QCOMPARE(editor.column("Log", 2), "");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor.schedule().tasks.empty());
    }

    void aSecondTaskLeavesTheFirstAlone() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.type("Task name", "ring");
        editor.type("Delay", "2");
        editor.type("Callback", "log(1)");
        QTest::mouseClick(editor.part<QPushButton>("Add Task"), Qt::LeftButton);
        const TaskDefinition first = editor.schedule().tasks.at(0);
        editor.type("Delay", "3");
        editor.type("Callback", "log(2)");
        editor.type("Task name", "knock\n");
        QTest::keyClicks(editor.focusWidget(), "shout");
        editor.pressAndSettle(Qt::Key_Return);
        QCOMPARE(editor.column("Tasks"), "ring|knock|shout");
        QVERIFY(editor.schedule().tasks[0] == first && first.source == "log(1)");
        QVERIFY(editor.schedule().tasks[1].source == "log(2)" && editor.schedule().tasks[1].delay == 3 * oneSecond);
        QCOMPARE(editor.schedule().tasks[2].source, "");

        clickCell(editor.table("Tasks"), 0);
        QVERIFY(!editor.part<QPushButton>("Add Task")->isVisible());
        QTest::mouseClick(editor.part<QPushButton>("New Task"), Qt::LeftButton);
        editor.type("Task name", "hum\n");
        QCOMPARE(editor.column("Tasks"), "ring|knock|shout|hum");
    }

    void aSecondSnapshotLeavesItsNamesakeAlone() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.raiseDock("snapshots");
        editor.type("Snapshot name", "here\n");
        editor.pressAndSettle(Qt::Key_F10);
        editor.type("Snapshot name", "here\n");
        QCOMPARE(editor.column("Snapshots"), "here|here (2)");
        QCOMPARE(editor.column("Snapshots", 1), "0|1");
    }

    void theFormEditsTheSelectedTask() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        clickCell(editor.table("Tasks"), 0);
        editor.type("Task name", "pulse");
        editor.type("Delay", "2.5");
        QCOMPARE(editor.schedule().tasks[0].name, "pulse");
        QCOMPARE(cellText(editor.table("Tasks"), 0, 1), "every 2.5s");
        QCOMPARE(editor.document().history().count(), 2);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_T);
        editor.type("Task name", "growl");
        QVERIFY(!editor.part<QPushButton>("Add Task")->isEnabled());
    }

    void tasksArePausedResumedResetCancelledAndRemoved() {
        const Home home;
        ScheduleEditor editor(home, R"("loop": {"tick_rate": 10}, "tasks": [{"name": "bell", "delay": 1}])");
        editor.pressAndSettle(Qt::Key_F10, 2);
        clickCell(editor.table("Back"), 0);
        const auto leftAfter = [&](const QString& command) {
            editor.trigger(command);
            editor.pressAndSettle(Qt::Key_F10);
            return editor.column("Back", 1);
        };
        QCOMPARE(leftAfter("Pause Task"), "paused 0.800");
        QCOMPARE(leftAfter("Resume Task"), "0.700");
        QCOMPARE(leftAfter("Add Task Again"), "0.600");
        QCOMPARE(leftAfter("Reset Task"), "0.900");
        QCOMPARE(leftAfter("Cancel Task"), "");
        QCOMPARE(leftAfter("Add Task Again"), "0.900");
        QVERIFY(!editor.document().isModified());
        QCOMPARE(leftAfter("Remove Task"), "");
        QVERIFY(editor.schedule().tasks.empty() && !editor.action("Pause Task")->isEnabled());
    }

    void escapePausesTheWorldAndNotUnscaledTime() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        editor.pressAndSettle(Qt::Key_Escape);
        editor.run().seek(300);
        editor.settle();
        QCOMPARE(editor.column("Clocks", 3), "5.00|0.00|0.00");
        QCOMPARE(editor.column("Log", 2), "saved");
        QVERIFY(editor.action("Pause World")->isChecked() && !editor.document().isModified());
        editor.pressAndSettle(Qt::Key_Escape);
        editor.run().seek(360);
        editor.settle();
        QCOMPARE(editor.column("Clocks", 3), "6.00|1.00|0.50");
    }

    void clocksAreEditedInPlace() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.trigger("Add Clock");
        typeInCell(editor.table("Clocks"), 2, 1, "0,5");
        typeInCell(editor.table("Clocks"), 2, 2, "0.2");
        editor.run().seek(60);
        editor.settle();
        QCOMPARE(editor.column("Clocks", 3), "1.00|1.00|0.40");
        typeInCell(editor.table("Clocks"), 2, 1, "fast");
        QVERIFY(editor.bannerText().contains("number"));
        editor.trigger("Pause This Clock");
        QVERIFY(editor.schedule().clocks[2].settings.paused);
        editor.trigger("Remove Clock");
        QCOMPARE(editor.schedule().clocks.size(), 2U);
    }

    void aCellKeepsWhatIsTypedWhileTheRunGoesOn() {
        const Home home;
        ScheduleEditor editor(home, "");
        QTableView* clocks = editor.table("Clocks");
        clickCell(clocks, 1, 1);
        QTest::keyClick(clocks, Qt::Key_F2);
        auto* cell = clocks->findChild<QLineEdit*>();
        QTest::keyClicks(cell, "0.25");
        editor.run().seek(10);
        editor.settle();
        QTest::keyClick(cell, Qt::Key_Return);
        QTRY_COMPARE(editor.schedule().clocks[1].settings.scale, 0.25);
    }

    void aSystemCannotRunBeforeWhatItNeeds() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.raiseDock("systems");
        const auto row = static_cast<int>(editor.column("Systems").split('|').indexOf("messages"));
        clickCell(editor.table("Systems"), row);
        for (int i = row; i > 0 && editor.bannerText().isEmpty(); --i)
            editor.trigger("Run System Earlier");
        editor.settle();
        QVERIFY2(editor.bannerText().contains("'messages' cannot run before 'merge'"), qPrintable(editor.bannerText()));
        QVERIFY(editor.column("Systems").contains("merge|messages"));
    }

    void messagesAreSentByHandAndFiltered() {
        const Home home;
        ScheduleEditor editor(home, "message-cache");
        QCOMPARE(editor.column("Subscribers"), "backpack closed|loot|open backpack");
        editor.type("Message name", "new item");
        QTest::keyClick(editor.part<QComboBox>("Delivery"), Qt::Key_End);
        editor.type("Payload", "{name\n");
        QVERIFY(editor.run().frame().pendingInputs.empty());
        editor.type("Payload", "{\"name\": \"harp\"}\n");
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(editor.column("Cache", 1), "{name: \"harp\"}");

        clickCell(editor.table("Subscribers"), 2);
        QTest::keyClick(editor.part<QComboBox>("Delivery"), Qt::Key_Home);
        editor.trigger("Send Message");
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(editor.column("Cache"), "");
        QCOMPARE(editor.column("Queue"), "backpack closed");
        editor.type("Filter", "SHOWS");
        QCOMPARE(editor.column("Log", 2), "the backpack shows harp");
        QCOMPARE(editor.column("Log"), "2");
    }

    void aSnapshotOutlivesACutAndAReset() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        editor.run().seek(100);
        editor.raiseDock("snapshots");
        const std::uint64_t hash = editor.run().simulation().hash();
        editor.type("Snapshot name", "before the boom\n");
        editor.run().seek(10);
        editor.press(Qt::Key_Escape);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        QCOMPARE(editor.run().length(), 0);
        clickCell(editor.table("Snapshots"), 0);
        editor.trigger("Restore Snapshot");
        editor.settle();
        QCOMPARE(editor.run().simulation().hash(), hash);
        editor.trigger("Remove Snapshot");
        editor.settle();
        QCOMPARE(editor.column("Snapshots"), "");
    }

    void snapshotsAreInOrderOfTimeAndKeepTheirSelection() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.raiseDock("snapshots");
        for (const int tick : {100, 20, 3}) {
            editor.run().seek(tick);
            editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
            if (tick == 100) clickCell(editor.table("Snapshots"), 0);
        }
        QCOMPARE(editor.column("Snapshots"), "tick 3|tick 20|tick 100");
        editor.trigger("Restore Snapshot");
        editor.settle();
        QCOMPARE(editor.run().position(), 100);
    }

    void anotherFileClearsTheForms() {
        const Home home;
        ScheduleEditor editor(home, "message-cache");
        const QStringList fields{"Message name", "Payload", "Filter", "Console"};
        for (const QString& field : fields)
            editor.part<QLineEdit>(field)->setText("old");
        editor.trigger("easing");
        for (const QString& field : fields)
            QCOMPARE(editor.part<QLineEdit>(field)->text(), "");
    }

    void aClickOnAFiringGoesToItsTick() {
        const Home home;
        ScheduleEditor editor(home, R"("tasks": [{"name": "bell", "delay": 2}])");
        editor.run().seek(400);
        editor.settle();
        QTest::qWait(30);
        auto* plot = editor.part<Plot>("Firings");
        const QPoint point = plot->positionOf({2, 0});
        QWidget* canvas = plot->childAt(point);
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->mapFromParent(point));
        editor.settle();
        QCOMPARE(editor.run().position(), 120);
    }

    void aSlowFrameMakesAFixedFrameRateFallBehind() {
        const Home home;
        ScheduleEditor editor(home, "game-loop");
        editor.part<QTabWidget>("Loop pages")->setCurrentIndex(1);
        QTest::keyClick(editor.part<QComboBox>("Policy"), Qt::Key_Home);
        QCOMPARE(editor.part<QSpinBox>("Rate")->value(), 25);
        QTest::keyClick(editor.part<QSlider>("Slow drawing"), Qt::Key_End);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(!editor.run().frame().loopSamples.empty());
        const LoopSample sample = editor.run().frame().loopSamples.front();
        QVERIFY(sample.frameRate <= 4 && sample.drift < -oneSecond / 4);
        QTRY_VERIFY(editor.part<QLabel>("Readings")->text().contains("drift -"));
    }

    void theLanesRewindWithTheTransportBar() {
        const Home home;
        ScheduleEditor editor(home, "game-loop");
        QTest::keyClick(editor.part<QSlider>("Slow drawing"), Qt::Key_End);
        const auto pictureAt = [&](int tick) {
            editor.run().seek(tick);
            editor.settle();
            return pictureOf(*editor.part<LoopLanes>());
        };
        const QImage first = pictureAt(40);
        QVERIFY(pictureAt(41) != first);
        QCOMPARE(pictureAt(40), first);
        QCOMPARE(pictureAt(140), first); // A lap later, at 25 ticks a second.
        editor.trigger("easing");
        QCOMPARE(editor.part<QSlider>("Slow drawing")->value(), 0);
    }

    void aPictureShowsGlidingTasksWhereTheyLand() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        const auto* cards = editor.part<GlidingCards>();
        QWidget& view = *editor.workspace().centralWidget();
        QVERIFY(cards->isHidden());
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(cards->cards().size(), 7U);
        QTRY_VERIFY(cards->isHidden() && cards->cards().empty());
        const QImage settled = pictureOf(view);
        // The front buffer's columns are fitted to its tasks, and must not stay so in a picture without them.
        const QTableView* front = editor.table("Front");
        const int emptyWidth = front->columnWidth(1);
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F10);
        QTRY_VERIFY(front->columnWidth(1) > emptyWidth);
        editor.pressAndSettle(Qt::Key_F10);
        QVERIFY(!cards->isHidden());
        QCOMPARE(pictureOf(view), settled);
        editor.pressAndSettle(Qt::Key_F10); // No task changes its buffer.
        QVERIFY(cards->isHidden());
    }

    void aVariableStepReplays() {
        const Home home;
        ScheduleEditor editor(home, "game-loop");
        editor.part<QTabWidget>("Loop pages")->setCurrentIndex(1);
        editor.part<QComboBox>("Policy")->setFocus();
        editor.press(Qt::Key_Home);
        editor.press(Qt::Key_Down);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.run().position() > 10);
        editor.pressAndSettle(Qt::Key_F5);
        const std::uint64_t hash = editor.run().simulation().hash();
        editor.run().seek(0);
        editor.settle();
        editor.trigger("To End");
        editor.settle();
        QCOMPARE(editor.run().simulation().hash(), hash);
    }

    void theEasingMarkerFollowsTheRunAndAFormulaItsText() {
        const Home home;
        ScheduleEditor editor(home, "easing");
        editor.run().seek(30);
        QTRY_COMPARE(editor.column("Easings", 1), "0.25|0.06|0.44|0.33|0.40|0.16|0.79");
        editor.trigger("Add Easing");
        editor.type("Formula", "Math.sqrt(u)");
        QTRY_COMPARE(cellText(editor.table("Easings"), 7, 1), "0.50");
        editor.trigger("Remove Easing");
        QCOMPARE(editor.schedule().easings.size(), 2U);
    }

    void aHundredThousandTasksAreListed() {
        const Home home;
        ScheduleEditor editor(home, R"js("scripts": [{"name": "many", "source":
            "function f() {} for (let i = 0; i < 100000; i++) every(1 + i / 10000, f)"}])js");
        QCOMPARE(editor.table("Front")->model()->rowCount(), 100'000);
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(cellText(editor.table("Back"), 99'999, 1), "10.983");
        const std::size_t cards = editor.part<GlidingCards>()->cards().size();
        QVERIFY(cards > 0 && cards < 50); // Only for the rows in sight.
    }

    void anotherFileOpensWhileTheWorkerIsStuck() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        // Each of these runs to its limit, and nothing can cut that tick short.
        editor.run().send(command::Act{std::vector<Input>(10, RunCode{"for (;;);"}), true});
        editor.run().seek(1'000'000'000);
        QTest::qWait(20);
        editor.trigger("message-cache");
        editor.settle();
        QCOMPARE(editor.column("Front"), "loot|open backpack");
    }

    void aSeekTakesThePlaceOfOneUnderWay() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        editor.run().seek(1'000'000'000'000);
        QTest::qWait(20);
        editor.run().seek(5);
        editor.settle();
        QCOMPARE(editor.run().position(), 5);
    }

    void aSeekCancelsOtherWorkAndItsError() {
        const Home home;
        ScheduleEditor editor(home, "");
        const RunCode slowLoop{"every(0, () => { for (let i = 0; i < 1e6; i++); })"};
        editor.run().act(slowLoop);
        editor.run().send(command::StepToFiring{}); // It would search for two seconds, and then fail.
        QTest::qWait(50);
        editor.run().setSpeed(2);
        editor.run().seek(5);
        editor.settle();
        QCOMPARE(editor.run().position(), 5);
        QCOMPARE(editor.bannerText(), "");
    }

    void theAgentsSystemsAreSteppedAndReorderedLikeTheOthers() {
        const Home home;
        ScheduleEditor editor(home, "");
        QVERIFY(editor.document().submit("", putItem(AgentType{{1}, "guard"})));
        for (int phase = 0; phase < 8; ++phase)
            editor.pressAndSettle(Qt::Key_F6);
        QCOMPARE(editor.run().describePosition(), "tick 1, before move");
        editor.raiseDock("systems");
        QTRY_COMPARE(editor.table("Systems")->model()->rowCount(), 11);
        editor.table("Systems")->selectRow(9);
        editor.trigger("Run System Earlier");
        QCOMPARE(editor.document().scenario().schedule.systems[8], System::Senses);
        editor.document().history().undo();
        QVERIFY(editor.document().scenario().schedule.systems == defaultSystemOrder());
    }
};

GRIDWRIGHT_TEST("scheduling_test", SchedulingTest)

} // namespace scheduling_test

#include "scheduling_test.moc"
