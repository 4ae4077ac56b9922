// Follows the lessons of the Schedule workspace in the window, and checks what each step says will be seen.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "widgets/schedule/scripts/stack_picture.h"
#include "widgets/schedule/tasks/gliding_cards.h"
#include "widgets/schedule/time/loop_lanes.h"

#include <QLabel>
#include <QToolButton>

namespace schedule_lessons_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The instructions that are tinted at least this strongly.
QString tinted(const QTableView* listing, int alpha) {
    QStringList rows;
    for (int row = 0; row < listing->model()->rowCount(); ++row)
        if (listing->model()->index(row, 2).data(Qt::BackgroundRole).value<QColor>().alpha() >= alpha)
            rows << cellText(listing, row, 2);
    return rows.join('|');
}

/// As "Front>Back" for each card that glides.
QString moves(GalleryEditor& editor) {
    const auto tableAt = [&](const GlidingCards::Place& place) {
        for (const char* name : {"Front", "Back", "Garbage"}) {
            const QTableView* table = editor.table(name);
            if (table->rect().contains(
                    table->mapFrom(editor.workspace().centralWidget(), place.rect.center().toPoint())))
                return QString(name);
        }
        return QString("nowhere");
    };
    QStringList found;
    for (const auto& [serial, card] : editor.part<GlidingCards>()->cards())
        found << tableAt(card.from) + '>' + tableAt(card.to());
    return found.join(' ');
}

std::vector<double> heightsOf(const std::vector<LoopLap::Work>& works, std::size_t count) {
    std::vector<double> heights;
    for (std::size_t i = 0; i < count; ++i)
        heights.push_back(works.at(i).ball.height);
    return heights;
}

double highestOf(const LoopLap& lap) {
    return std::ranges::max(heightsOf(lap.updates, lap.updates.size()));
}

/// Each number of updates that came before a frame, once the loop had settled.
std::set<std::ptrdiff_t> updatesPerFrame(const LoopLap& lap) {
    std::set<std::ptrdiff_t> counts;
    for (std::size_t i = lap.frames.size() / 2; i < lap.frames.size(); ++i)
        counts.insert(std::ranges::count_if(lap.updates, [&](const LoopLap::Work& update) {
            return update.end > lap.frames[i - 1].end && update.end <= lap.frames[i].end;
        }));
    return counts;
}

void doubleClickRow(QTableView* table, int row) {
    clickCell(table, row);
    QTest::mouseDClick(table->viewport(), Qt::LeftButton, {},
                       table->visualRect(table->model()->index(row, 0)).center());
}

} // namespace

class ScheduleLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void bytecode() {
        GalleryEditor editor("bytecode");
        const auto* stack = editor.part<StackPicture>();
        const auto* line = editor.part<QLabel>("Source line");
        const auto* sentence = editor.part<QLabel>("Next instruction");
        const QTableView* listing = editor.table("Bytecode");
        const auto pressUntil = [&](Qt::Key key, const QLabel* label, const QString& start) {
            for (int i = 0; i < 20 && !label->text().startsWith(start); ++i)
                editor.pressAndSettle(key);
        };
        QVERIFY(editor.workspace().centralWidget()->isAncestorOf(stack));

        QVERIFY(editor.instructions().contains("line 6"));
        pressUntil(Qt::Key_F8, line, "Line 6:");
        QCOMPARE(line->text(), "Line 6:  setHealth(0, 45);");
        QCOMPARE(tinted(listing, 1), "get_global setHealth|push 0|push 45|call 2|pop");

        QVERIFY(editor.nextStep().contains("three times"));
        for (int i = 0; i < 3; ++i)
            QTest::mouseClick(editor.part<QToolButton>("Step Instruction"), Qt::LeftButton);
        editor.settle();
        QCOMPARE(stack->now().join('|'), "function setHealth|0|45");
        QVERIFY(sentence->text().startsWith("call pops function setHealth, 0 and 45,"));

        const QString third = editor.nextStep();
        pressUntil(Qt::Key_F8, line, "Line 17:");
        pressUntil(Qt::Key_F7, sentence, "add ");
        QCOMPARE(tinted(listing, 100), "add");
        QCOMPARE(sentence->text(), "add pops 11 and 7, and pushes 18.");
        QVERIFY(third.contains(sentence->text()));
        QCOMPARE(stack->after(), {"18"});

        QVERIFY(editor.nextStep().contains("three more"));
        editor.pressAndSettle(Qt::Key_F7, 2);
        QCOMPARE(stack->now().join('|'), "18|2");
        QCOMPARE(tinted(listing, 100), "divide");
        editor.pressAndSettle(Qt::Key_F7);
        QCOMPARE(sentence->text(), "set_global pops 9, and stores it in power.");

        QVERIFY(editor.nextStep().contains("Shift+F7"));
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F7, 3);
        QCOMPARE(stack->now().join('|'), "11|7");
        QVERIFY(!editor.isInFront("debugger"));
    }

    void gameLoop() {
        using enum LoopPolicy;
        GalleryEditor editor("game-loop");
        const auto* lanes = editor.part<LoopLanes>();
        const auto drift = [&](LoopPolicy policy) { return lanes->readingsOf(policy).section(' ', -2, -2).toDouble(); };
        QVERIFY(editor.workspace().centralWidget()->isAncestorOf(lanes));

        QVERIFY(editor.instructions().contains("All four stay"));
        editor.runFor(4);
        for (const LoopPolicy policy : {FixedFrameRate, VariableStep, FixedUpdates, Interpolated})
            QVERIFY(std::abs(drift(policy)) <= 0.1);
        const LoopLap unloaded = lanes->lapOf(FixedUpdates);
        QVERIFY(highestOf(lanes->lapOf(VariableStep)) <= 1);

        QVERIFY(editor.nextStep().contains("20 updates and 60 frames"));
        for (const auto& [policy, repeats] : {std::pair(FixedUpdates, 3), {Interpolated, 1}}) {
            QVERIFY(lanes->readingsOf(policy).startsWith("60 frames/s   20 updates/s"));
            const auto& frames = lanes->lapOf(policy).frames;
            QCOMPARE(
                std::ranges::count(frames, frames.at(100).ball.time, [](const auto& frame) { return frame.ball.time; }),
                repeats);
        }

        QVERIFY(editor.nextStep().contains("100 ms"));
        QVERIFY(drift(FixedFrameRate) < -2);
        QVERIFY(drift(VariableStep) >= -0.2);
        QVERIFY(highestOf(lanes->lapOf(VariableStep)) > 1.2);

        QVERIFY(editor.nextStep().contains("two or three updates"));
        for (const LoopPolicy policy : {FixedUpdates, Interpolated}) {
            const LoopLap& lap = lanes->lapOf(policy);
            QCOMPARE(updatesPerFrame(lap), (std::set<std::ptrdiff_t>{2, 3}));
            QVERIFY(lap.frameRate < 10 && drift(policy) >= -0.2);
            QCOMPARE(heightsOf(lap.updates, 70), heightsOf(unloaded.updates, 70));
        }

        QVERIFY(editor.nextStep().contains("five updates a frame"));
        for (const LoopPolicy policy : {FixedUpdates, Interpolated}) {
            QCOMPARE(updatesPerFrame(lanes->lapOf(policy)), std::set<std::ptrdiff_t>{5});
            QCOMPARE(qRound(lanes->lapOf(policy).frameRate), 2);
            QVERIFY(drift(policy) < -1);
        }
    }

    void doubleBuffer() {
        GalleryEditor editor("double-buffer");
        const auto rows = [&](const char* table) { return editor.table(table)->model()->rowCount(); };
        const auto pressOnceSettled = [&](QKeyCombination key) {
            QTRY_COMPARE(moves(editor), "");
            editor.pressAndSettle(key);
        };

        QVERIFY(editor.instructions().contains("All seven"));
        editor.pressAndSettle(Qt::Key_F6, 2);
        QVERIFY(rows("Front") == 7 && editor.now().phase() == System::Merge);
        pressOnceSettled(Qt::Key_F6);
        QCOMPARE(moves(editor), QStringList(7, "Front>Back").join(' '));
        QVERIFY(rows("Front") == 0 && rows("Back") == 7);

        QVERIFY(editor.nextStep().contains("twice"));
        const QString back = editor.column("Back");
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6, 2);
        QVERIFY(editor.logged().contains("beat 1"));
        QVERIFY(rows("Front") == 1 && editor.column("Back") == back);
        const QString added = editor.column("Front");

        QVERIFY(editor.nextStep().contains("five times"));
        editor.pressAndSettle(Qt::Key_F6, 4);
        QCOMPARE(editor.column("Front"), added);
        pressOnceSettled(Qt::Key_F6);
        QCOMPARE(moves(editor), "Front>Back");
        QVERIFY(editor.now().tick() == 61 && editor.column("Back").contains(added));

        QVERIFY(editor.nextStep().contains("echo"));
        pressOnceSettled(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(moves(editor), "Back>Garbage");
        QCOMPARE(editor.logged().back(), "echo 1");
        editor.pressAndSettle(Qt::Key_F6);
        QVERIFY(editor.column("Garbage") == added && editor.now().phase() == System::Sweep);
        editor.pressAndSettle(Qt::Key_F6);
        QCOMPARE(rows("Garbage"), 0);

        QVERIFY(editor.nextStep().contains("Shift+F10"));
        pressOnceSettled(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(moves(editor), "Garbage>Back");
        QVERIFY(editor.column("Back").contains(added) && !editor.column("Log", 2).contains("echo"));
    }

    void memento() {
        GalleryEditor editor("memento");
        const auto seen = [&] { return editor.column("Back") + editor.column("Back", 1) + editor.column("Log", 2); };

        QVERIFY(editor.instructions().contains("Ctrl+K"));
        editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
        QCOMPARE(editor.column("Snapshots"), "tick 0");

        QVERIFY(editor.nextStep().contains("boom"));
        editor.runFor(2.7);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
        const QString later = seen();
        QVERIFY(later.contains("boom") && !later.contains("countdown") && !later.contains("explosion"));

        QVERIFY(editor.nextStep().contains("first snapshot"));
        doubleClickRow(editor.table("Snapshots"), 0);
        editor.settle();
        QCOMPARE(editor.table("Front")->model()->rowCount(), 7);
        QCOMPARE(seen(), "");

        QVERIFY(editor.nextStep().contains("Ctrl+R"));
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        doubleClickRow(editor.table("Snapshots"), 1);
        editor.settle();
        QCOMPARE(seen(), later);
    }
};

GRIDWRIGHT_TEST("schedule_lessons_test", ScheduleLessonsTest)

} // namespace schedule_lessons_test

#include "schedule_lessons_test.moc"
