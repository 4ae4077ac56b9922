// A game in the World workspace: its keys, its ending, and what the map shows of its senses and doors.
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "widgets/document/pause_notice.h"
#include "widgets/map/view/document_art.h"

#include <QLabel>
#include <QToolButton>

namespace playing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// A hero with that brain, a watcher who faces right, a door at 10,5 and a key at 2,7.
std::string gameWith(const QString& brain) {
    return QString("{`gridwright`: 2, `workspace`: `world`, `world`: {"
                   "`scripts`: [{`name`: `hero`, `source`: `%1`}],"
                   "`types`: [{`name`: `hero`, `brain`: {`script`: `hero`}},"
                   "{`name`: `guard`, `components`: [`senses`], `senses`: {`radius`: 7, `angle`: 90, `interval`: 0}}],"
                   "`zones`: [{`name`: `way`, `at`: `10,5`}], `objects`: [{`name`: `key`, `at`: `2,7`}],"
                   "`gates`: [{`name`: `front`, `zone`: `way`, `door`: true, `locked`: true}],"
                   "`agents`: [{`name`: `hero`, `at`: `0,0`, `type`: `hero`, `player`: true},"
                   "{`name`: `Ada`, `at`: `6,5`, `type`: `guard`}]},"
                   "`map`: {`width`: 14, `height`: 9, `rows`: [%2`..........#...`]}}")
        .arg(brain,
             QString("`..........#...`,").repeated(5) + "`..............`," + QString("`..........#...`,").repeated(2))
        .replace('`', '"')
        .toStdString();
}

class Game : public WorldEditor {
public:
    Game(const Home& home, const QString& brain) : WorldEditor(home) {
        file().open(home.put("game.gridwright", gameWith(brain)));
        settle();
        map()->setFocus();
    }

    /// Away from the cell's middle, where marks are.
    QRgb colourAt(Cell cell) {
        const int offset = static_cast<int>(map()->projection().zoom * 0.2);
        return map()->grab().toImage().pixel(at(cell) + QPoint(-offset, offset));
    }
    QString hoverAt(Cell cell) {
        hover(map(), at(cell));
        return map()->hoverText().join('|');
    }
    QString notes() { return QString::fromStdString(agent("hero").variables.at(0).value); }
};

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void theGameHasTheKeysOnlyWhileItPlays() {
        const Home home;
        Game game(home, "var notes = ''; for (const e of ['key', 'keyup']) when(e, (_, name) => notes += name + ' ')");
        game.press(Qt::Key_F5);
        for (const Qt::Key key : {Qt::Key_B, Qt::Key_Space, Qt::Key_Shift})
            game.press(key);
        QTRY_VERIFY(game.notes().contains("key.b keyup.b key.space keyup.space key.shift keyup.shift"));
        game.press(Qt::SHIFT | Qt::Key_Z);
        QTRY_VERIFY(game.notes().contains("key.z"));
        QVERIFY(game.action("Select and Order")->isChecked());

        QTest::keyPress(game.map(), Qt::Key_W);
        game.map()->clearFocus();
        QTRY_VERIFY(game.notes().contains("key.w keyup.w"));

        game.map()->setFocus();
        game.pressAndSettle(Qt::Key_F5);
        const QString heard = game.notes();
        game.pressAndSettle(Qt::Key_B);
        QVERIFY(game.action("Brush")->isChecked());
        QCOMPARE(game.notes(), heard);
    }

    void playingTakesTheKeysAndAClickGivesThemBack() {
        const Home home;
        Game game(home, "var notes = ''; when('key', (_, name) => notes += name)");
        game.raiseDock("cast");
        QWidget* sheet = game.table("Properties");
        sheet->setFocus();
        game.press(Qt::Key_F5);
        game.press(Qt::Key_E);
        QTRY_VERIFY(game.notes().contains("key.e"));

        sheet->setFocus();
        game.map()->setFocus(Qt::MouseFocusReason); // Qt does this before it delivers a real click.
        QTest::mouseClick(game.map(), Qt::LeftButton, {}, game.at({5, 8}));
        game.press(Qt::Key_R);
        QTRY_VERIFY(game.notes().contains("key.r"));
        QVERIFY(game.agent("hero").orders.empty());
    }

    void aKeyWhoseReleaseIsCutOffIsStillReleased() {
        const Home home;
        Game game(home, "var down = 0; when('key.w', () => down++); when('keyup.w', () => down--)");
        game.press(Qt::Key_F5);
        QTest::keyPress(game.map(), Qt::Key_W);
        QTRY_COMPARE(game.notes(), "1");
        const Tick whileDown = game.run().position();
        QTRY_VERIFY(game.run().position() > whileDown + 2);
        QTest::keyRelease(game.map(), Qt::Key_W);
        QTRY_COMPARE(game.notes(), "0");
        game.pressAndSettle(Qt::Key_F5);
        game.runTo(whileDown);
        QCOMPARE(game.notes(), "1");
        game.drag({{5, 8}}); // An order in the past.
        QTRY_COMPARE(game.notes(), "0");
    }

    void theEndStopsTheRunAndCanBeRewound() {
        const Home home;
        Game game(home, "when('key.q', () => lose('<b>Caught</b>'))");
        auto* notice = game.part<PauseNotice>();
        const QImage before = game.map()->grab().toImage();
        game.press(Qt::Key_F5);
        game.press(Qt::Key_Q);
        QTRY_VERIFY(!game.run().isPlaying());
        QVERIFY(notice->isVisible());
        QVERIFY(notice->findChild<QLabel*>()->text().startsWith("Game over, called by hero"));
        QVERIFY(game.map()->grab().toImage() != before);

        game.runTo(0);
        QVERIFY(!notice->isVisible());
        QCOMPARE(game.map()->grab().toImage(), before);

        game.pressAndSettle(Qt::CTRL | Qt::Key_End);
        for (QToolButton* button : notice->findChildren<QToolButton*>())
            if (button->isVisible()) QTest::mouseClick(button, Qt::LeftButton);
        QTRY_VERIFY(game.run().isPlaying() && game.run().position() > 10);
        QVERIFY(!game.run().simulation().result());
    }

    void aConeCoversWhatIsSeenAndFollowsTheDoor() {
        const Home home;
        Game game(home, "wait(0.5); unlockDoor('front'); openDoor('front')");
        const QRgb floor = game.colourAt({8, 5});
        game.trigger("All Cones");
        QVERIFY(game.colourAt({8, 5}) != floor);
        for (const Cell unseen : {Cell{4, 5}, Cell{7, 1}, Cell{12, 5}})
            QCOMPARE(game.colourAt(unseen), floor);
        QVERIFY(game.hoverAt({10, 5}).contains("door 'front': locked"));

        game.runTo(60);
        QVERIFY(game.hoverAt({10, 5}).contains("door 'front': open"));
        QVERIFY(game.colourAt({12, 5}) != floor);
        QCOMPARE(game.colourAt({12, 1}), floor);
        game.trigger("All Cones");
        QCOMPARE(game.colourAt({12, 5}), floor);
    }

    void whatScriptsDoToTheLevelShowsAndRewinds() {
        const Home home;
        Game game(home, "wait(0.5); setTerrain(4, 2, 'water'); removeObject('key')");
        const auto centre = [&](Cell cell) { return game.map()->grab().toImage().pixel(game.at(cell)); };
        const QRgb floor = centre({4, 2});
        const QRgb key = centre({2, 7});
        QVERIFY(key != floor);
        game.runTo(60);
        const Map& map = game.document().map();
        QCOMPARE(centre({4, 2}) & 0xffffff, std::ranges::find(map.terrains, "water", &Terrain::name)->colour);
        QCOMPARE(centre({2, 7}), floor);
        game.runTo(10);
        QCOMPARE(centre({4, 2}), floor);
        QCOMPARE(centre({2, 7}), key);
        QVERIFY(!game.document().isModified());
    }

    void theHeistKeepsItsArtWhereverItIsSaved() {
        const Home home;
        const auto hasArt = [](WorldEditor& editor) {
            return DocumentArt::of(editor.document()).shown().art != nullptr;
        };
        {
            WorldEditor editor(home, "heist");
            QTRY_VERIFY(hasArt(editor));
            hover(editor.map(), editor.at({9, 2}));
            QVERIFY(!editor.map()->hoverText().join('|').contains("marker"));
            const Answers answers{choose(home.path("mine.gridwright"))};
            editor.trigger("Save As");
        }
        WorldEditor editor(home);
        QVERIFY(editor.file().open(home.path("mine.gridwright")));
        QTRY_VERIFY(hasArt(editor));
    }

    void namesAndStatesAreDrawnOnRequest() {
        const Home home;
        WorldEditor editor(home, "guards");
        editor.runTo(1);
        const QImage plain = editor.map()->grab().toImage();
        editor.trigger("Agent Names");
        QVERIFY(editor.map()->grab().toImage() != plain);
        hover(editor.map(), editor.at({23, 3}));
        QCOMPARE(editor.map()->hoverText(), QStringList{"east guard · Patrol"});
    }
};

GRIDWRIGHT_TEST("playing_test", PlayingTest)

} // namespace playing_test

#include "playing_test.moc"
