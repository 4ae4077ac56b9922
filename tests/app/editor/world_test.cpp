// The World workspace, driven with the mouse and the keys.
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "widgets/charts/view/chart_canvas.h"
#include "widgets/world/inspector/agent_docks.h"
#include "widgets/world/stage/ground_layer.h"
#include "widgets/world/stage/world_layer.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/verify/check.h>

#include <QAbstractItemModelTester>
#include <QLabel>

namespace world_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QString properties = "Properties";
const QString inspector = "Inspector";

/// A Tiled map of 30 x 12 tiles, with a short wall at x = 20.
std::string tiledLevel() {
    std::string tiles;
    for (int index = 0; index < 30 * 12; ++index)
        tiles += concat(index == 0 ? "" : ",", index % 30 == 20 && index / 30 < 4 ? 1 : 0);
    return "<map width='30' height='12' tilewidth='8' tileheight='8'><layer name='Walls'><data encoding='csv'>" +
           tiles + "</data></layer></map>";
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

    Home home_;

private slots:
    void whatIsBeingTypedStaysWithItsItemWhenAnotherIsAdded() {
        const Home home;
        WorldEditor editor(home);
        editor.trigger("Add Type");
        editor.clickRow("Properties", "Name");
        QTest::keyClicks(editor.focusWidget(), "wolf");
        editor.trigger("Add Type");
        editor.settle();
        QCOMPARE(editor.column("Items"), "wolf|type 2");
    }

    void rowsWithoutAHeadingComeFirstAndShowTheirHelp() {
        const Home home;
        WorldEditor editor(home);
        editor.trigger("Add Spawner");
        editor.clickRow(properties, "Variations");
        QCOMPARE(editor.column(properties),
                 "Name|Place|Interval|Most "
                 "alive|Variations|Prototype|Type|Team|Brain|Waypoints|Route|Facing|Components|mover|brain|"
                 "senses|stats|abilities|Stats|maxHealth|speed|Add stat|Modifiers|Add modifier|Variation 1|Weight|Type|"
                 "Add stat|Add modifier");
        const QModelIndex interval = editor.table(properties)->model()->index(editor.row(properties, "Interval"), 1);
        QVERIFY(interval.data(Qt::ToolTipRole).toString().contains("The time between two clones"));
        editor.trigger("World Settings");
        QCOMPARE(editor.column(properties), "Sound service|Path budget|Projectile pool|Initial size|Maximum");
    }

    void aGuardGoesFromATiledLevelToAGame() {
        WorldEditor editor(home_);
        const Answers answers{choose(home_.put("level.tmx", tiledLevel())), choose(home_.path("level.gridwright"))};
        editor.trigger("Open");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_4);
        editor.trigger("Add the Guard and the Thief");
        editor.settle();
        editor.drag({{2, 6}});
        editor.set(properties, "Name", "Bram");
        editor.trigger("Place Waypoints");
        for (const Cell cell : {Cell{11, 7}, Cell{5, 10}, Cell{2, 6}})
            editor.drag({cell});
        editor.drag({{11, 7}, {12, 6}});
        editor.drag({{5, 10}}, Qt::RightButton);
        QCOMPARE(editor.value(properties, "Waypoints"), "12,6  2,6");
        editor.trigger("Place Agents");
        editor.drag({{17, 6}});
        editor.set(properties, "Type", "thief");
        QCOMPARE(checkScenario(editor.document().scenario()).size(), 0U);
        const QString legend = editor.part<QLabel>("Legend")->text();
        QVERIFY(legend.contains("thief") && legend.contains("wall") && !legend.contains("mud"));

        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketRight);
        QCOMPARE(editor.value(properties, "Name"), "Bram");
        editor.press(Qt::Key_F5);
        editor.run().setSpeed(10);
        QTRY_VERIFY_WITH_TIMEOUT(editor.run().length() > 400, 60'000);
        editor.pressAndSettle(Qt::Key_F5);
        QCOMPARE(editor.agent().label, "Bram");
        QCOMPARE(editor.value(inspector, "State"), "Chase");
        const auto transition = editor.column("Agent history", 1).split('|').indexOf("took Calm → Chase");
        clickCell(editor.table("Agent history"), static_cast<int>(transition));
        editor.settle();
        QVERIFY(editor.run().position() < 220 && editor.run().length() > 400);

        editor.trigger("Select");
        editor.drag({{19, 0}, {21, 3}});
        editor.drag({{20, 1}, {14, 5}}); // Between the two.
        QVERIFY(editor.document().map().terrainAt({14, 6}).blocked());
        editor.runTo(editor.run().position() + 20);
        QCOMPARE(editor.value(inspector, "State"), "Search");

        editor.trigger("Save");
        editor.trigger("Reset Run");
        editor.runTo(300);
        Simulation game(*parseFile(home_.path("level.gridwright"), [](auto text) { return readScenario(text); }));
        while (game.tick() < 300)
            game.runTick();
        QCOMPARE(game.hash(), editor.run().simulation().hash());
    }

    void aPlacedAgentStaysSelectedWhenItIsPlacedAnew() {
        WorldEditor editor(home_, "guards");
        editor.runTo(30);
        editor.trigger("Place Waypoints");
        editor.drag({{8, 5}});
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(editor.agent().label, "north guard");
        QCOMPARE(editor.agent().orderTexts.back(), "move to 8,5");
        editor.runTo(10);
        QCOMPARE(editor.agent().orders.size(), 4U);
    }

    void placesMovesAndRemovesAgentsAndSpawners() {
        WorldEditor editor(home_);
        editor.press(Qt::Key_A);
        editor.drag({{3, 3}});
        QCOMPARE(editor.world().types.size(), 1U);
        QCOMPARE(editor.living(), 1U);
        editor.drag({{3, 3}, {8, 5}});
        QCOMPARE(toString(cellAt(editor.agent("agent 1").position)), "8,5");
        editor.drag({{10, 10}, {13, 13}});
        QCOMPARE(editor.living(), 5U);
        editor.drag({{11, 11}}, Qt::RightButton);
        QCOMPARE(editor.living(), 1U);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.living(), 5U);

        editor.press(Qt::Key_S);
        editor.drag({{20, 20}});
        editor.set(properties, "Interval", "0.5");
        editor.set(properties, "Most alive", "3");
        editor.clickRow(properties, "Variations");
        editor.set(properties, "Add stat", "fire = 7");
        editor.runTo(300);
        QCOMPARE(editor.living(), 8U);
        editor.press(Qt::Key_V);
        editor.drag({{18, 18}, {22, 22}});
        QCOMPARE(editor.selection().agents().size(), 3U);
        QCOMPARE(editor.value(inspector, "fire"), "7");

        editor.drag({{6, 3}, {14, 14}});
        editor.map()->setFocus();
        editor.pressAndSettle(Qt::Key_Delete);
        QCOMPARE(editor.living(), 3U);
        QCOMPARE(editor.world().placements.size(), 1U); // The crowd stays in the scenario.
    }

    void clicksQueueDestinationsAndAPaintedWallIsAvoided() {
        WorldEditor editor(home_);
        editor.press(Qt::Key_A);
        editor.drag({{3, 5}});
        editor.press(Qt::Key_V);
        editor.drag({{3, 5}});
        editor.drag({{15, 5}});
        editor.drag({{15, 9}});
        QCOMPARE(editor.agent().orders.size(), 2U);
        QVERIFY(editor.value(inspector, "then").contains("15,9"));

        editor.press(Qt::Key_B);
        editor.drag({{9, 1}, {9, 8}});
        for (Tick tick = 10; tick < 600; tick += 10) {
            editor.runTo(tick);
            QVERIFY(!editor.document().map().terrainAt(cellAt(editor.agent().position)).blocked());
        }
        QVERIFY(editor.document().map().terrainAt({9, 5}).blocked());
        QCOMPARE(toString(cellAt(editor.agent().position)), "15,9");

        editor.press(Qt::Key_V);
        editor.drag({{30, 9}});
        editor.drag({{15, 20}}, Qt::RightButton);
        QCOMPARE(editor.agent().orders, (std::vector<Order>{{OrderKind::MoveTo, {15, 20}}}));
    }

    void keysDriveThePlayerAndRewindUndoesThem() {
        WorldEditor editor(home_, "guards");
        const Point start = editor.agent("thief").position;
        QTest::keyClick(editor.map(), Qt::Key_Right);
        editor.settle();
        QCOMPARE(editor.run().length(), 0);          // While paused, it is no command.
        editor.pressAndSettle(Qt::CTRL | Qt::Key_6); // Its map must not release the keys that this one holds.
        editor.pressAndSettle(Qt::CTRL | Qt::Key_4);
        editor.press(Qt::Key_F5);
        QTest::keyPress(editor.map(), Qt::Key_Right);
        QTRY_VERIFY(editor.agent("thief").position.x > start.x + 1.5);
        QTest::keyRelease(editor.map(), Qt::Key_Right);
        QTRY_COMPARE(holdsKeys(editor.run().simulation()), false);
        editor.pressAndSettle(Qt::Key_F5);
        const Point end = editor.agent("thief").position;
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        QCOMPARE(editor.agent("thief").position, start);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_End);
        QCOMPARE(editor.agent("thief").position, end);
        QVERIFY(!editor.document().isModified());

        for (Tick tick = 0; !holdsKeys(editor.run().simulation()); tick += 5)
            editor.runTo(tick);
        editor.trigger("Brush");
        editor.drag({{30, 14}}); // That cuts off the key's release.
        editor.press(Qt::Key_F5);
        QTRY_COMPARE(holdsKeys(editor.run().simulation()), false);
    }

    void typesInheritAndOverrideDuringARun() {
        WorldEditor editor(home_, "guards");
        const QAbstractItemModelTester tester(editor.table(properties)->model());
        const World opened = editor.world();
        editor.runTo(30);
        editor.raiseDock("cast");
        clickCell(editor.table("Items"), 2);
        QCOMPARE(editor.value(properties, "Inherits from"), "guard");
        editor.clickRow(properties, "Speed", 2);
        QCOMPARE(editor.value(properties, "Speed"), "3");
        clickCell(editor.table("Items"), 1);
        editor.set(properties, "Speed", "7");
        editor.set(properties, "Movement", "fly");
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(editor.agent("captain").stats.at("speed"), 7);

        editor.set(properties, "Speed", "fast");
        QVERIFY(editor.bannerText().contains("'fast' is not a number"));
        editor.set(properties, "Inherits from", "captain");
        QVERIFY(editor.bannerText().contains("inherits from itself"));
        QCOMPARE(editor.document().history().count(), 3);
        editor.document().history().setIndex(0);
        QVERIFY(editor.world() == opened);
    }

    void anUndoWhileTypingStaysUndone() {
        WorldEditor editor(home_, "guards");
        editor.set(properties, "Speed", "9");
        editor.clickRow(properties, "Size");
        QWidget* line = editor.table(properties)->indexWidget(editor.table(properties)->currentIndex());
        QTest::keyClicks(line, "2");
        editor.document().history().undo();
        QTest::keyClick(line, Qt::Key_Return);
        QTRY_COMPARE(editor.world().types[0].size, 2);
        QCOMPARE(editor.world().types[0].speed, 5);
    }

    void editsEveryOtherKindOfItem() {
        WorldEditor editor(home_, "traffic");
        editor.trigger("Add Modifier");
        editor.set(properties, "Add effect", "price");
        editor.set(properties, "Plus", "250");
        QCOMPARE(editor.world().modifiers.back().effects.at("price").add, 250);
        editor.trigger("Add Gate");
        editor.set(properties, "Chart", "lights");
        editor.set(properties, "Open in", "EastWestGo");
        QCOMPARE(editor.world().gates.back().openIn, editor.world().gates.front().openIn);
        editor.trigger("World Settings");
        editor.set(properties, "Sound service", "silent");
        editor.set(properties, "Maximum", "64");
        QCOMPARE(editor.world().settings, (WorldSettings{.maxProjectiles = 64, .sound = SoundChoice::Silent}));

        editor.trigger("Add Ability");
        QTRY_VERIFY(editor.isInFront("code"));
        editor.type("Agent source", "setStat('honks', 1)");
        editor.trigger("Add Type");
        QTRY_VERIFY(editor.isInFront("cast"));
        editor.set(properties, "Add ability", "ability 1");
        editor.trigger("Add Agent");
        editor.set(properties, "Place", "5, 13");
        editor.drag({{5, 13}});
        editor.raiseDock("inspector");
        editor.clickRow(inspector, "Request");
        QCOMPARE(editor.value(inspector, "honks"), "1");
        editor.set(inspector, "Put on", "turbo");
        QVERIFY(editor.value(inspector, "Description").endsWith("with a turbo"));
        QCOMPARE(editor.value(inspector, "speed"), "3.75");
        editor.clickRow(inspector, "wears", 2);
        QCOMPARE(editor.value(inspector, "speed"), "3");
        editor.clickRow(inspector, "mover");
        QVERIFY(!editor.agent().components.has(Component::Mover));
    }

    void aClickClosesAPrompt() {
        WorldEditor editor(home_);
        editor.trigger("Add Brain Script");
        editor.type("Agent source", "prompt('One'); prompt('Two')");
        editor.press(Qt::CTRL | Qt::Key_4);
        editor.trigger("Place Agents");
        editor.drag({{20, 20}});
        editor.raiseDock("cast");
        editor.set(properties, "Brain", "brain script 'brain script 1'");
        editor.trigger("Select and Order");
        editor.runTo(5);
        editor.map()->repaint();
        const int above = qRound(editor.map()->projection().zoom / 2) + 12;
        dragThrough(editor.map(), {editor.at({20, 20}) - QPoint(0, above)});
        editor.settle();
        QCOMPARE(editor.agent("agent 1").orders.size(), 1U);
        QCOMPARE(editor.agent("agent 1").orders[0].text, "Two");
    }

    void aBreakpointPausesAndTheHistorySeeks() {
        WorldEditor editor(home_, "battle");
        const Chart& chart = editor.document().scenario().charts.at(0);
        const ChartState& last = chart.states.back();
        editor.raiseDock("breakpoints");
        editor.clickRow("State breakpoints", QString::fromStdString(last.name));
        editor.run().setSpeed(20);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(editor.run().simulation().chartPause() && !editor.run().isPlaying(), 60'000);
        editor.settle();
        QCOMPARE(editor.selection().agent(), editor.run().simulation().chartPause()->chart.agent);
        QTRY_VERIFY(editor.part<ChartCanvas>()->marks().activity.active.contains(last.id));

        const QString history = "Agent history";
        editor.trigger("Path Entries");
        const auto entries = agentHistory(editor.run().simulation(), editor.selection().agent());
        const int rows = static_cast<int>(entries.size());
        QTRY_COMPARE(editor.table(history)->model()->rowCount(), rows);
        QVERIFY(!editor.column(history, 2).split('|').contains(""));
        for (const int row : {0, rows - 1}) { // The later entries stay after the first click.
            clickCell(editor.table(history), row);
            editor.settle();
            QCOMPARE(editor.run().simulation().tick(), entries[row].moment.tick);
        }
    }

    void examplesOpenWithTheirPlots_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("dock");
        QTest::addColumn<QString>("series");
        QTest::newRow("villager") << "villager"
                                  << "variables"
                                  << "satiety";
        QTest::newRow("battle") << "battle"
                                << "states"
                                << "Fight";
        QTest::newRow("crowd") << "crowd"
                               << "times"
                               << "move";
    }

    void examplesOpenWithTheirPlots() {
        QFETCH(QString, example);
        QFETCH(QString, dock);
        QFETCH(QString, series);
        WorldEditor editor(home_, example);
        QTRY_VERIFY(editor.isInFront(dock));
        editor.runTo(example == "crowd" ? 3 : 600);
        const auto* plot = editor.workspace().findChild<QWidget*>(dock)->findChild<WorldPlot*>();
        QTRY_COMPARE(std::ranges::count(plot->series(), series, &Plot::Series::name), 1);
        QVERIFY(!plot->series().front().points.isEmpty());
    }

    void drawsAgentsAndGates() {
        WorldEditor editor(home_, "traffic");
        editor.runTo(150);
        const QImage picture = editor.map()->grab().toImage();
        const auto dots = agentDots(editor.run().simulation(), editor.document().map().grid.bounds());
        QVERIFY(!dots.empty());
        for (const AgentDot& dot : dots) {
            const QPoint behind =
                (editor.map()->projection().pixelOf(dot.position) - QPointF(dot.facing.x, dot.facing.y)).toPoint();
            QCOMPARE(picture.pixelColor(behind), QColor(dot.colour));
        }
        QCOMPARE(pictureOf(*editor.workspace().centralWidget()).copy(picture.rect()).convertToFormat(picture.format()),
                 picture);
        const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
        for (const QRgb gate : {GroundLayer::openColour, GroundLayer::closedColour})
            QVERIFY(std::count(pixels, pixels + picture.width() * picture.height(), gate) > 20);
    }
};

GRIDWRIGHT_TEST("world_test", WorldTest)

} // namespace world_test

#include "world_test.moc"
