// Recordings in the window: opening, explaining, following and saving them.
#include "support/data.h"
#include "support/editor/world_editor.h"
#include "support/sample_game.h"
#include "support/test_main.h"

#include "widgets/kit/banner.h"

#include <gridwright/io/save_game.h>

#include <QDropEvent>
#include <QFile>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QSlider>
#include <QToolButton>

#define TRY_BANNER_SAYS(editor, text)                                                                                  \
    QTRY_VERIFY2((editor).bannerText().contains(text), qPrintable((editor).bannerText()))

namespace replaying_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

class Replay : public WorldEditor {
public:
    Replay(const Home& home, const std::string& bytes, const QString& name = "game.gwrun")
        : WorldEditor(home), path(home.put(name, bytes)) {
        showWorkspace("paths");
        const Answers answers{choose(path)};
        trigger("Open");
        settle();
    }

    /// As a game does: in place, and not by replacing the file.
    void write(std::string_view bytes, QIODevice::OpenMode mode) const {
        QFile game(path);
        QVERIFY(game.open(mode));
        QCOMPARE(game.write(bytes.data(), std::ssize(bytes)), std::ssize(bytes));
    }
    /// Adds what the file lacks of the text.
    void grow(std::string_view whole) const { write(whole.substr(QFileInfo(path).size()), QIODevice::Append); }

    Tick tick() { return run().simulation().tick(); }
    std::uint64_t hash() { return run().simulation().hash(); }
    QSlider* timeline() { return findChild<QWidget*>("transport")->findChild<QSlider*>(); }
    void select(std::string_view name) { drag({agent(name).cell}); }
    void clickOffer() {
        for (QToolButton* button : findChild<Banner*>()->findChildren<QToolButton*>())
            if (button->isVisible() && button->defaultAction()) return QTest::mouseClick(button, Qt::LeftButton);
        QFAIL("The banner offers nothing");
    }

    const QString path;
};

/// 150 ticks, with bookmarks at 40 and 120.
std::unique_ptr<SampleGame> playedGame() {
    auto game = std::make_unique<SampleGame>();
    game->record();
    game->playTo(40);
    game->bookmark("creeping & <b>");
    game->playTo(120);
    game->bookmark("chased");
    game->playTo(150);
    return game;
}

} // namespace

class ReplayingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SampleGame> game_ = playedGame();

private slots:
    void aGuardsTurnIsExplained() {
        const Home home;
        Replay editor(home, game_->recording);
        QCOMPARE(editor.workspace().objectName(), "world");
        QVERIFY(editor.document().scenario() == SampleGame::scenario() && !editor.isWindowModified());
        QCOMPARE(DocumentFile::recentFiles().front(), editor.path);
        QCOMPARE(editor.timeline()->maximum(), 150);
        QCOMPARE(editor.hash(), game_->hash());

        editor.select("thief");
        QCOMPARE(editor.value("Inspector", "Moved by"), "the game");
        editor.select("Ada");
        QCOMPARE(editor.value("Inspector", "waits for"), "shout(\"Halt\")");
        const QStringList history = editor.column("Agent history", 1).split('|');
        const auto turn = static_cast<int>(history.indexOf(QRegularExpression(".*Watch.*Chase.*")));
        QVERIFY2(turn >= 0, qPrintable(history.join('|')));
        QCOMPARE(cellText(editor.table("Agent history"), turn, 2), "event seen");
        QVERIFY2(editor.column("Agent history", 2).contains("thief"), qPrintable(editor.column("Agent history", 2)));
        clickCell(editor.table("Agent history"), turn);
        editor.settle();
        QVERIFY(editor.tick() > 85 && editor.tick() < 95);
        QCOMPARE(editor.value("Inspector", "State"), "Chase");
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(editor.value("Inspector", "State"), "Watch");

        editor.pressAndSettle(Qt::CTRL | Qt::Key_3);
        editor.runTo(130);
        QCOMPARE(editor.part<QLabel>("Next tick")->text(), "In the next tick: move thief to 14,4");
        QVERIFY2(editor.column("Back", 1).contains("for the game"), qPrintable(editor.column("Back", 1)));
    }

    void lookingKeepsTheFutureAndPlayStopsAtTheEnd() {
        const Home home;
        Replay editor(home, game_->recording);
        editor.runTo(100);
        editor.select("Ada");
        editor.drag({{22, 7}});
        editor.pressAndSettle(Qt::Key_Escape);
        QVERIFY(editor.document().submit("", SetNotes{"no part of the run"}));
        editor.press(Qt::Key_F5);
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Shift, Qt::Key_Space})
            editor.press(key);
        editor.table("Agent history")->setFocus();
        QTRY_VERIFY(!editor.run().isPlaying());
        QCOMPARE(editor.tick(), 150);
        QCOMPARE(editor.run().length(), 150);
        QCOMPARE(editor.hash(), game_->hash());

        editor.pressAndSettle(Qt::Key_F5);
        QVERIFY(editor.run().isPlaying() && editor.tick() < 150);
        editor.document().history().undo();
        const Answers none{};
        QVERIFY(editor.close());
    }

    void playKeepsTheGamesPace() {
        SampleGame game;
        game.record();
        game.playTo(100, oneSecond / 240);
        RunDebugger debugger(readRecording(game.recording)->timeline, true);
        QVERIFY(debugger.playTick(oneSecond / 60));
        QCOMPARE(debugger.timeline().current().tick(), 4);
        QVERIFY(debugger.playTick(oneSecond / 1000));
        QCOMPARE(debugger.timeline().current().tick(), 4);
    }

    void takingOverPlaysOnWithTheStandIns() {
        const Home home;
        Replay editor(home, game_->recording);
        editor.trigger("Take Over");
        TRY_BANNER_SAYS(editor, "no longer follows game.gwrun");
        editor.raiseDock("log");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.tick() > 185);
        QTRY_VERIFY(editor.column("Log", 2).endsWith("level 7|level 1"));
    }

    void bookmarksAreOnTheTransportBar() {
        const Home home;
        Replay editor(home, game_->recording);
        for (const Tick expected : {120, 40, 40}) {
            editor.pressAndSettle(Qt::CTRL | Qt::Key_PageUp);
            QCOMPARE(editor.tick(), expected);
        }
        editor.pressAndSettle(Qt::CTRL | Qt::Key_PageDown);
        QCOMPARE(editor.tick(), 120);

        const auto buttons = editor.findChild<QWidget*>("transport")->findChildren<QToolButton*>();
        QToolButton* button = *std::ranges::find(buttons, QString("Go to Snapshot"), &QWidget::accessibleName);
        QVERIFY(button->isVisible());
        QTimer::singleShot(0, button, [menu = button->menu()] {
            const QString first = menu->actions().front()->text();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
            QCOMPARE(first, "creeping && <b>\t0.67 s");
        });
        QTest::mouseClick(button, Qt::LeftButton);
        editor.settle();
        QCOMPARE(editor.tick(), 40);
        QVERIFY(editor.run().isReplaying() && editor.run().length() == 150);
    }

    void saveNeverOverwritesTheRecording() {
        const Home home;
        Replay editor(home, game_->recording);
        const Answers answers{choose(editor.path)};
        editor.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readBytes(editor.path), game_->recording);
        QCOMPARE(editor.file().displayName(), "game.gwrun.gridwright");
        QVERIFY(readScenario(readBytes(editor.file().path()))->world == editor.world());
    }

    void aDepartureIsShownWithAWayThere() {
        const Home home;
        Replay editor(home, game_->withWrongHash(77));
        TRY_BANNER_SAYS(editor, "departs from its recording at tick 77");
        editor.clickOffer();
        editor.settle();
        QCOMPARE(editor.tick(), 77);
    }

    void anEditShowsWhereItWouldHaveChangedTheGame() {
        const Home home;
        Replay editor(home, game_->recording);
        editor.raiseDock("scripts");
        editor.type("Source", "every(1, () => alarmLevel()); after(2, () => after(9, () => {}))");
        TRY_BANNER_SAYS(editor, "departs from its recording");
        QVERIFY(editor.run().isReplaying() && editor.tick() == 150);
    }

    void aBrokenFileOpensAsFarAsItGoes() {
        const Home home;
        Replay editor(home, game_->recording.substr(0, game_->recording.size() - 9));
        QCOMPARE(editor.tick(), 149);
        TRY_BANNER_SAYS(editor, "cut short");

        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(home.put("damaged.gwrun", game_->recording + "{oops\n"))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&editor, &enter);
        QApplication::sendEvent(&editor, &drop);
        TRY_BANNER_SAYS(editor, QString("damaged.gwrun:%1:").arg(std::ranges::count(game_->recording, '\n') + 1));
        QTRY_COMPARE(editor.tick(), 150);

        const Answers answers{click("OK", "other.gwrun:1:")};
        QVERIFY(!editor.file().open(home.put("other.gwrun", "hello\n")));
        QCOMPARE(editor.file().displayName(), "damaged.gwrun");
    }

    void aGrowingRecordingIsFollowedUntilTheUserActs() {
        const Home home;
        SampleGame game;
        game.record();
        Replay editor(home, game.recording);
        game.playTo(30);
        editor.grow(std::string_view(game.recording).substr(0, game.recording.size() - 9));
        QTRY_COMPARE(editor.tick(), 29);
        editor.grow(game.recording);
        QTRY_COMPARE(editor.hash(), game.hash());
        TRY_BANNER_SAYS(editor, "Following game.gwrun");

        editor.runTo(10);
        const HostedRun earlier = game.run;
        game.playTo(100);
        editor.grow(game.recording);
        QTRY_COMPARE(editor.timeline()->maximum(), 100);
        QCOMPARE(editor.tick(), 10);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_End);
        QVERIFY(game.run.restore(earlier));
        game.playTo(50);
        editor.grow(game.recording);
        QTRY_COMPARE(editor.tick(), 50);
        QCOMPARE(editor.hash(), game.hash());

        editor.select("Ada");
        editor.drag({{22, 7}}, Qt::RightButton);
        TRY_BANNER_SAYS(editor, "no longer follows");
        game.playTo(70);
        editor.grow(game.recording);
        QTest::qWait(300);
        QCOMPARE(editor.run().length(), 51);
        const Answers answers{click("Discard", "the run that you played")};
        editor.clickOffer();
        QTRY_COMPARE(editor.tick(), 70);
    }

    void aNewGameOpensUnlessTheOldOneIsBeingStudied() {
        const Home home;
        Replay editor(home, game_->recording);
        const auto seed = [&] { return editor.schedule().seed; };
        SampleGame second(2);
        second.record();
        second.playTo(200);
        editor.write("", QIODevice::WriteOnly);
        QTest::qWait(250);
        QCOMPARE(editor.tick(), 150);
        editor.grow(second.recording);
        QTRY_COMPARE(editor.hash(), second.hash());
        QCOMPARE(seed(), 2U);

        editor.runTo(20);
        SampleGame third(3);
        third.record();
        third.playTo(260);
        home.put("game.gwrun", third.recording);
        TRY_BANNER_SAYS(editor, "now holds a new recording");
        QVERIFY(editor.tick() == 20 && seed() == 2);
        {
            const Answers answers{click("Discard", "its file no longer holds")};
            editor.clickOffer();
        }
        QTRY_COMPARE(editor.hash(), third.hash());

        QVERIFY(QFile::remove(editor.path));
        TRY_BANNER_SAYS(editor, "no longer on disk");
        const Answers answers{click("Cancel", "its file no longer holds")};
        QVERIFY(!editor.close());
    }

    void aLongReplayShowsItsProgressAndStops() {
        std::string text;
        const Recorder write = recordTo([&](std::string_view line) { text += line; });
        write(recorded::Start{Timeline(SampleGame::scenario()).recording().origin()});
        write(recorded::Ticks{40'000'000, oneSecond / 60});
        const Home home;
        Editor editor;
        editor.start(home.put("long.gwrun", text));
        const LiveRun& run = LiveRun::of(editor.document());
        QTRY_VERIFY(editor.findChild<QWidget*>("transport")->findChild<QProgressBar*>()->isVisible());
        editor.trigger("Stop Seeking");
        QTRY_VERIFY(!run.isBusy() && !editor.action("Stop Seeking")->isEnabled());
        QVERIFY(run.position() > 0 && run.position() < run.length() && run.length() == 40'000'000);
    }

    void aPlayedRunIsOfferedAndSavedWithItsSnapshots() {
        const Home home;
        std::uint64_t played = 0;
        {
            WorldEditor editor(home, "guards");
            editor.runTo(30);
            editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
            {
                const Answers answers{click("Cancel", "Keep the run's snapshots")};
                QVERIFY(!editor.close());
            }
            editor.runTo(10);
            editor.selection().act({GiveOrder{livingAgents(editor.run().simulation()), {}, true}});
            editor.runTo(60);
            editor.run().act(RunCode{"var pending = 1"});
            editor.settle();
            {
                const Answers answers{click("Save Recording", "played, and its snapshots"),
                                      choose(home.path("played"))};
                editor.trigger("heist");
            }
            QCOMPARE(editor.file().displayName(), "heist");
            auto saved = readRecording(readBytes(home.path("played.gwrun")));
            saved->timeline.seek(61);
            played = saved->timeline.current().hash();
            QCOMPARE(saved->timeline.recording().inputs(11).size(), 1U);
            QCOMPARE(saved->timeline.recording().inputs(61).size(), 1U);
        }
        Replay editor(home, readBytes(home.path("played.gwrun")));
        QVERIFY(editor.hash() == played && !editor.run().frame().departure);
        editor.trigger("tick 30\t0.50 s, on another branch");
        editor.settle();
        QVERIFY(editor.tick() == 30 && !editor.run().isReplaying());
    }

    void savingOrResettingLeavesNothingToOffer() {
        const Home home;
        WorldEditor editor(home, "guards");
        editor.pressAndSettle(Qt::Key_Escape);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        {
            const Answers none{};
            editor.trigger("guards");
        }
        editor.pressAndSettle(Qt::CTRL | Qt::Key_K);
        QVERIFY(QFile::link(home.path("no/where"), home.path("dangling.gwrun")));
        const Answers answers{choose(home.path("dangling.gwrun")), click("OK", "your run is still open"),
                              choose(home.path("kept.gwrun"))};
        editor.trigger("Save Recording");
        editor.settle();
        QVERIFY(editor.run().frame().unsaved.snapshots);
        editor.trigger("Save Recording");
        editor.settle();
        QCOMPARE(editor.bannerText(), "Saved the recording as kept.gwrun.");
        QVERIFY(editor.close());
    }

    void everyViewShowsARunThatBeginsInTheMiddle_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("recording") << "later.gwrun";
        QTest::newRow("save game") << "slot.gwsave";
    }

    void everyViewShowsARunThatBeginsInTheMiddle() {
        QFETCH(QString, name);
        SampleGame game;
        game.playTo(100);
        const std::uint64_t first = game.hash();
        const std::string save = *writeSave(game.run);
        game.record();
        game.playTo(130);
        const Home home;
        Replay editor(home, name.endsWith("gwrun") ? game.recording : save, name);
        QCOMPARE(editor.timeline()->minimum(), 100);
        editor.select("Ada");
        for (const char* workspace : {"machines", "schedule", "world"}) {
            editor.showWorkspace(workspace);
            editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
            editor.pressAndSettle(Qt::SHIFT | Qt::Key_F10);
            for (const QDockWidget* dock : editor.workspace().docks()) {
                editor.workspace().raiseDocks({dock->objectName()});
                editor.settle();
            }
            QCOMPARE(editor.hash(), first);
        }
        editor.raiseDock("inspector");
        QCOMPARE(editor.value("Inspector", "State"), "Chase");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.tick() >= 130);
        QCOMPARE(editor.run().isPlaying(), name.endsWith("gwsave"));
    }
};

GRIDWRIGHT_TEST("replaying_test", ReplayingTest)

} // namespace replaying_test

#include "replaying_test.moc"
