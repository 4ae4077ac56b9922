// The gallery's entries: each tried from the window, run, and held to the effect that it promises.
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
#include <gridwright/world/state/world_state.h>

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
    void factory() {
        GalleryEditor editor("factory");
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

    void singleton() {
        GalleryEditor editor("singleton");
        editor.runFor(2);
        QVERIFY(!editor.logged().isEmpty());
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        QVERIFY(editor.logged().isEmpty());
        clickCell(editor.table("Systems"), 1);
        editor.trigger("Run System Earlier");
        const QString shown =
            editor.findChild<QDockWidget*>("application-log")->findChild<QPlainTextEdit*>()->toPlainText();
        QCOMPARE(shown, AppLog::instance().lines().join('\n'));
        QVERIFY2(shown.contains(QRegularExpression(R"(Opened subscribers.\n[-\d]+ [:.\d]+  Problem: )")),
                 qPrintable(shown));
    }

    void mvc() {
        GalleryEditor editor("mvc");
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

    void proxy() {
        GalleryEditor editor("proxy");
        const Runner standIn = results(editor).front();
        QCOMPARE(standIn.remark, "chose Jump point search");
        for (const char* step : {"jps-landmarks", "Undo Add jps-landmarks"}) {
            editor.trigger(step);
            QCOMPARE(results(editor).front().remark, "chose JPS with landmarks");
        }
        QCOMPARE(results(editor).front().route->cost, standIn.route->cost);
        QVERIFY(results(editor).front().route->expanded < standIn.route->expanded);
        paintWall(editor, {40, 40, 2, 2});
        QCOMPARE(results(editor).front().remark, "chose Jump point search");
    }

    void command() {
        GalleryEditor editor("command");
        std::vector<std::pair<Tick, Cell>> trail;
        for (const char* key : {"right", "down", "left"}) {
            trail.emplace_back(editor.now().tick(), editor.cellOf("courier"));
            editor.act(PlayerKey{key});
            editor.act(PlayerKey{key, false});
            editor.runFor(1);
        }
        QCOMPARE(editor.historyOf("courier", AgentEntryKind::Order).join('|'), "step 1,0|step 0,1|step -1,0");
        for (; !trail.empty(); trail.pop_back()) {
            QVERIFY(editor.cellOf("courier") != trail.back().second);
            editor.run().seek(trail.back().first);
            editor.settle();
            QVERIFY(editor.cellOf("courier") == trail.back().second);
        }
        paintWall(editor, {2, 2, 1, 1});
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.scenario().map.grid.at({2, 2}), floorTerrain);
    }

    void iterator() {
        GalleryEditor editor("iterator");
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
        QCOMPARE(editor.column("Subscribers", 1), "3");
        editor.runFor(4);
        QCOMPARE(editor.logged().last(5).join('|'),
                 "health bar: 40|tutorial: drink a potion!|heartbeat: fast|health bar: 20|heartbeat: fast");
        QTRY_COMPARE(editor.column("Subscribers", 1), "2");
    }

    void state() {
        GalleryEditor editor("state");
        for (const char* expected : {"Warm", "WarmWhite", "White", "Off"}) {
            editor.run().act(SendEvent{{editor.scenario().charts[0].id}, "press"});
            editor.runFor(0.01);
            QCOMPARE(activeState(editor.now(), editor.scenario().charts[0]), expected);
        }
        editor.press(Qt::CTRL | Qt::Key_5);
        editor.trigger("Try the Second Example");
        editor.runFor(3.5);
        QCOMPARE(activeState(editor.now(), editor.scenario().charts[0]), "Wait");
    }

    void templateMethod() {
        GalleryEditor editor("template-method");
        const auto route = [&](int runner) { return *results(editor)[runner].route; };
        QCOMPARE(route(2).cost, route(0).cost);
        QVERIFY(route(1).cost > route(2).cost);
        QVERIFY(route(1).expanded < route(2).expanded && route(2).expanded < route(0).expanded);
    }

    void dirtyFlag() {
        GalleryEditor editor("dirty-flag");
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
        editor.runFor(3.2);
        QCOMPARE(stateOf(editor.now()).bus.cached().size(), 3);
        editor.runFor(0.5);
        QCOMPARE(editor.logged().back(), "3 new, 3 in all");
    }

    void easing() {
        GalleryEditor editor("easing");
        editor.runFor(1);
        QVERIFY(editor.logged().back().startsWith("linear 50.0, in 25.0, out 75.0"));
    }

    void updateOrder() {
        GalleryEditor editor("update-order");
        clickCell(editor.table("Systems"), 4);
        editor.trigger("Run System Earlier");
        clickCell(editor.table("Systems"), 5);
        editor.trigger("Run System Earlier");
        QCOMPARE(editor.column("Systems"), "inputs|clocks|merge|messages|fire|sweep|spawn|paths|move|senses|effects");
        QVERIFY(editor.bannerText().contains("fire"));
    }

    void recursiveVsAstar() {
        GalleryEditor editor("recursive-vs-astar");
        QVERIFY(results(editor)[0].route->cost > 1.2 * results(editor)[1].route->cost);
    }
};

GRIDWRIGHT_TEST("patterns_test", PatternsTest)

} // namespace patterns_test

#include "patterns_test.moc"
