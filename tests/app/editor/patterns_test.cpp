// The lessons outside the World workspace, each followed step by step, and the patterns at work in the engine itself.
#include "support/data.h"
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "app/editor/paths_workspace.h"
#include "app/files/examples.h"
#include "widgets/kit/app_log.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/map/view/minimap.h"

#include <gridwright/world/charts/chart_inspection.h>

#include <QDockWidget>
#include <QPlainTextEdit>

namespace patterns_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const std::vector<Runner>& results(GalleryEditor& editor) {
    const Race& race = static_cast<PathsWorkspace&>(editor.workspace()).playback();
    if (!QTest::qWaitFor([&] { return !race.job().isBusy(); }, 60'000)) qFatal("The race did not end");
    return race.runners();
}

void paintWall(GalleryEditor& editor, Rect area) {
    const Grid before = editor.scenario().map.grid;
    Grid after = before;
    after.fill(area, wallTerrain);
    QVERIFY(editor.document().submit("Paint", PaintCells{after.patchSince(before)}));
}

QString activeState(const Simulation& simulation, const Chart& chart) {
    return toQt(viewChart(simulation, {chart.id}).atomicNames.back());
}

} // namespace

class PatternsTest : public QObject {
    Q_OBJECT

private slots:
    void spawnersSearchesAndThemesAreFactories() {
        GalleryEditor editor;
        editor.openExample("spawners");
        editor.runFor(20);
        const World& world = editor.scenario().world;
        std::set<std::string> made;
        for (const AgentView& agent : editor.agents())
            made.insert(findById(world.spawners, agent.spawner)->name + ' ' + findById(world.types, agent.type)->name);
        QCOMPARE(toQtList(made).join('|'), "cave goblin|cave orc|crypt ghost|crypt skeleton|nest dragon");
        editor.press(Qt::CTRL | Qt::Key_1);
        editor.trigger("Dijkstra");
        QCOMPARE(results(editor).back().name, "Dijkstra");
        QCOMPARE(results(editor).back().route->outcome, Outcome::Found);
        const auto family = [] { return std::pair(QPalette().base().color(), problemColour()); };
        const auto light = family();
        editor.trigger("Dark Theme");
        QVERIFY(family().first != light.first && family().second != light.second);
    }

    void theApplicationLogOutlastsARewind() {
        GalleryEditor editor;
        editor.openExample("subscribers");
        editor.runFor(2);
        QVERIFY(!editor.logged().isEmpty());
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        QVERIFY(editor.logged().isEmpty());
        editor.trigger("Application Log");
        clickCell(editor.table("Systems"), 1);
        editor.trigger("Run System Earlier");
        const QString shown =
            editor.findChild<QDockWidget*>("application-log")->findChild<QPlainTextEdit*>()->toPlainText();
        QCOMPARE(shown, AppLog::instance().lines().join('\n'));
        QVERIFY2(shown.contains(QRegularExpression(R"(Opened subscribers.\n[-\d]+ [:.\d]+  Problem: )")),
                 qPrintable(shown));
    }

    void everyViewFollowsTheMap() {
        GalleryEditor editor;
        editor.openExample("recursive-vs-astar");
        const auto views = [&] {
            results(editor);
            editor.settle();
            return std::tuple(editor.part<MapView>("Map")->grab().toImage(), editor.part<Minimap>()->grab().toImage(),
                              editor.column("Searches", 1));
        };
        const auto [map, minimap, costs] = views();
        paintWall(editor, {8, 0, 1, 16});
        const auto [newMap, newMinimap, newCosts] = views();
        QVERIFY(newMap != map && newMinimap != minimap && newCosts != costs);
    }

    void autoStandsInForTheBestSearch() {
        GalleryEditor editor;
        editor.openExample("catacombs");
        const Runner standIn = results(editor).front();
        QCOMPARE(standIn.remark, "chose Jump point search");
        for (const char* step : {"JPS with landmarks", "Undo Add JPS with landmarks"}) {
            editor.trigger(step);
            QCOMPARE(results(editor).front().remark, "chose JPS with landmarks");
        }
        QCOMPARE(results(editor).front().route->cost, standIn.route->cost);
        QVERIFY(results(editor).front().route->expanded < standIn.route->expanded);
        paintWall(editor, {40, 40, 2, 2});
        QCOMPARE(results(editor).front().remark, "chose Jump point search");
    }

    void aSearchGivesACellAtATime() {
        GalleryEditor editor;
        editor.openExample("best-first");
        const Trace& trace = *results(editor).back().trace;
        editor.press(Qt::CTRL | Qt::Key_Home);
        const SearchMap map(editor.scenario().map);
        Pathfinder pathfinder(map, {Algorithm::AStar});
        pathfinder.begin(*editor.document().query().request());
        for (int step = 1; step <= 5; ++step) {
            editor.press(Qt::Key_F10);
            QCOMPARE(editor.workspace().playback().position(), step);
            QCOMPARE(trace.state(*trace.current(step), step - 1), Trace::State::Open);
            QCOMPARE(pathfinder.advance(1), Outcome::Running);
            QCOMPARE(pathfinder.result().expanded, step);
        }
    }

    void observer() {
        GalleryEditor editor("observer");
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6);
        editor.verifySays("The " + editor.column("Subscribers", 1) + " observers");
        QCOMPARE(editor.logged().size(), 3);
        editor.verifyQuotes(editor.logged().front());

        editor.nextStep();
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6, 2);
        QCOMPARE(editor.logged().at(6), "health bar: 40");
        editor.verifyQuotes(editor.logged().at(7));
        QTRY_COMPARE(editor.column("Subscribers", 1), "2");
        editor.verifySays("falls to 2");

        editor.nextStep();
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(editor.logged().size(), 11);
        for (const QString& line : editor.logged().last(2))
            editor.verifyQuotes(line);
    }

    void theLightSwitchGoesRoundItsStates() {
        GalleryEditor editor;
        editor.openExample("light-switch");
        for (const char* expected : {"Warm", "WarmWhite", "White", "Off"}) {
            editor.run().act(SendEvent{{editor.scenario().charts[0].id}, "press"});
            editor.runFor(0.01);
            QCOMPARE(activeState(editor.now(), editor.scenario().charts[0]), expected);
        }
    }

    void stateTimers() {
        GalleryEditor editor;
        editor.search("state");
        editor.trigger("Try the Second Example");
        editor.settle();
        const Chart& chart = editor.scenario().charts[0];
        const auto state = [&] { return activeState(editor.now(), chart); };
        const auto lamps = [&] {
            QStringList lit;
            for (const ChartVariable& variable : viewChart(editor.now(), {chart.id}).variables)
                if (variable.value == "true") lit << toQt(variable.name);
            return lit.join('|');
        };
        const auto seconds = [&] { return editor.now().tick() / 60.0; };
        editor.verifySays("was in " + state());
        editor.pressAndSettle(Qt::Key_F10);
        editor.verifySays("on to " + state());
        editor.verifySays(QString("after %1 seconds").arg(qRound(seconds())));
        QCOMPARE(lamps(), "");

        editor.nextStep();
        editor.pressAndSettle(Qt::Key_F10);
        editor.verifySays("It is in " + state());
        QCOMPARE(lamps(), "green");

        editor.nextStep();
        for (int presses = 0; presses < 10 && state() != "Wait"; ++presses)
            editor.pressAndSettle(Qt::Key_F10);
        editor.verifySays(QString("At %1 seconds").arg(qRound(seconds())));
        editor.verifySays("the " + lamps() + " lamp");

        editor.nextStep();
        editor.runFor(1.5);
        editor.verifySays("on to " + state());
        editor.runFor(1);
        editor.verifySays("round to " + state());
    }

    void threeSearchesShareOneLoop() {
        GalleryEditor editor;
        editor.openExample("best-first");
        const auto route = [&](int runner) { return *results(editor)[runner].route; };
        QCOMPARE(route(2).cost, route(0).cost);
        QVERIFY(route(1).cost > route(2).cost);
        QVERIFY(route(1).expanded < route(2).expanded && route(2).expanded < route(0).expanded);
    }

    void anEditDirtiesOnlyItsChunk() {
        GalleryEditor editor;
        editor.openExample("catacombs");
        const Grid before = editor.scenario().map.grid;
        paintWall(editor, {70, 70, 3, 3});
        QVERIFY(editor.isWindowModified());
        const std::vector<Rect> dirty = editor.scenario().map.grid.changesSince(before);
        QVERIFY(dirty.size() == 1 && dirty[0].contains(Cell{71, 71}) && dirty[0].width <= 64 && dirty[0].height <= 64);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!editor.isWindowModified());
    }

    void cachedMessages() {
        GalleryEditor editor("cached-messages");
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6, 3);
        QTRY_COMPARE(editor.column("Cache"), "new item|new item|new item");

        editor.nextStep();
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6);
        QTRY_COMPARE(editor.column("Cache"), "");
        QCOMPARE(editor.logged().filter("shows").size(), 3);
        editor.verifyQuotes(editor.logged().back());

        editor.nextStep();
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F6);
        QTRY_VERIFY(editor.column("Cache", 1).contains("map"));

        editor.nextStep();
        clickCell(editor.table("Subscribers"), editor.row("Subscribers", "open backpack"));
        editor.trigger("Send Message");
        editor.runFor(0.1);
        editor.verifyQuotes(editor.logged().filter("shows").back());
    }

    void easing() {
        GalleryEditor editor("easing");
        editor.runFor(1);
        editor.verifyQuotes(editor.logged().back().section(", ", 0, 2));

        editor.nextStep();
        editor.clickRow("Easings", "overshoot", 0);
        QCOMPARE(editor.part<QPlainTextEdit>("Formula")->toPlainText(), toQt(editor.schedule().easings.back().source));
        QVERIFY(editor.logged().back().section(' ', -1).toDouble() > 100);

        editor.nextStep();
        editor.clickRow("Easings", "smoothstep", 0);
        editor.type("Formula", "u * u * u");
        QTRY_VERIFY(!editor.logged().back().contains("smoothstep 50.0"));
        editor.verifyQuotes(editor.logged().back().section(", ", 5, 5));
    }

    void updateOrder() {
        GalleryEditor editor("update-order");
        const auto middle = [&] { return editor.workspace().centralWidget()->grab().toImage(); };
        const QImage before = middle();
        editor.pressAndSettle(Qt::Key_F6, 3);
        QTRY_VERIFY(middle() != before);

        const QString order = "inputs|clocks|merge|messages|fire|sweep|spawn|paths|move|senses|effects";
        for (const char* system : {"messages", "sweep"}) {
            QVERIFY(editor.nextStep().contains(system));
            editor.clickRow("Systems", system, 0);
            editor.trigger("Run System Earlier");
            QCOMPARE(editor.column("Systems"), order);
        }
        QVERIFY(editor.bannerText().contains("fire"));
    }

    void recursiveVsAstar() {
        GalleryEditor editor("recursive-vs-astar");
        const auto route = [&](int runner) { return *results(editor)[runner].route; };
        QVERIFY(editor.action("Side by Side")->isChecked());
        QCOMPARE(route(0).outcome, Outcome::Found);

        editor.nextStep();
        editor.press(Qt::CTRL | Qt::Key_End);
        editor.verifySays(QString("costs %1.").arg(route(0).cost, 0, 'f', 2));
        editor.verifySays(QString("for %1.").arg(route(1).cost, 0, 'f', 2));

        editor.nextStep();
        editor.verifySays(
            QString("%1 cells, and the recursive search at only %2.").arg(route(1).expanded).arg(route(0).expanded));

        editor.nextStep();
        const QList<MapView*> views = editor.workspace().findChildren<MapView*>();
        MapView* view = *std::ranges::find_if(views, &QWidget::isVisible);
        const auto at = [&](Cell cell) { return view->projection().centreOf(cell).toPoint(); };
        dragThrough(view, {at(*editor.document().query().goal), at({20, 11}), at({10, 11})});
        QTRY_COMPARE(route(1).cost, 6);
        QCOMPARE(route(0).cost, 6);
    }
};

GRIDWRIGHT_TEST("patterns_test", PatternsTest)

} // namespace patterns_test

#include "patterns_test.moc"
