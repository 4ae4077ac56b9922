// The World workspace, driven with the mouse and the keys.
#include "support/editor/schedule_editor.h"

#include "app/editor/world_workspace.h"
#include "widgets/agent/world_plots.h"
#include "widgets/blocks/block_canvas.h"
#include "widgets/views/chart_canvas.h"
#include "widgets/world/world_layer.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QTest>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QString properties = "Properties";
const QString inspector = "Inspector";

class WorldEditor : public ScheduleEditor {
public:
    /// With no example, an empty world.
    explicit WorldEditor(const Home& home, const QString& example = {}) : ScheduleEditor(home, example) {
        pressAndSettle(Qt::CTRL | Qt::Key_4);
    }

    const World& world() { return document().scenario().world; }
    WorldSelection& selection() { return static_cast<WorldWorkspace&>(workspace()).selection(); }
    MapView* map() { return part<MapView>(); }
    QPoint at(Cell cell) { return map()->projection().centreOf(cell).toPoint(); }
    AgentView agent() { return viewAgent(run().simulation(), selection().agent()).value_or(AgentView()); }
    AgentView agent(std::string_view name) {
        return viewAgent(run().simulation(), agentNamed(run().simulation(), name)).value_or(AgentView());
    }
    std::size_t living() { return run().simulation().state().agents.living; }

    void drag(const QList<Cell>& cells, Qt::MouseButton button = Qt::LeftButton) {
        QList<QPoint> points;
        for (const Cell cell : cells)
            points << at(cell);
        dragThrough(map(), points, button);
        settle();
    }
    void runTo(Tick tick) {
        run().seek(tick);
        settle();
    }

    /// The last row of that name.
    int row(const QString& sheet, const QString& name) {
        return static_cast<int>(column(sheet).split('|').lastIndexOf(name));
    }
    QString value(const QString& sheet, const QString& name) { return cellText(table(sheet), row(sheet, name), 1); }
    void clickRow(const QString& sheet, const QString& name, int column = 1) {
        QVERIFY2(row(sheet, name) >= 0, qPrintable(name));
        clickCell(table(sheet), row(sheet, name), column);
        settle();
    }
    /// Types the text, or picks it from the row's list.
    void set(const QString& sheet, const QString& name, const QString& text) {
        clickRow(sheet, name);
        QWidget* editor = table(sheet)->indexWidget(table(sheet)->currentIndex());
        QVERIFY2(editor, qPrintable(name));
        if (auto* box = qobject_cast<QComboBox*>(editor)) {
            QVERIFY2(box->findText(text) >= 0, qPrintable(text));
            box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
            QTest::keyClick(box->view(), Qt::Key_Return);
        } else {
            QTest::keyClicks(editor, text);
            QTest::keyClick(editor, Qt::Key_Return);
        }
        QTest::qWait(1);
        settle();
    }
};

/// The kinds of the blocks, with those that each holds in brackets.
QString outline(const std::vector<CodeBlock>& blocks) {
    QStringList names;
    for (const CodeBlock& block : blocks) {
        names << QString::fromStdString(std::string(blockNames[static_cast<std::size_t>(block.kind)]));
        if (isNesting(block.kind)) names.back() += '[' + outline(block.body) + ']';
        if (!block.otherwise.empty()) names.back() += "else[" + outline(block.otherwise) + ']';
    }
    return names.join(' ');
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

    Home home_;

private slots:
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
        QCOMPARE(editor.run().length(), 0); // While paused, it is no command.
        editor.press(Qt::Key_F5);
        QTest::keyPress(editor.map(), Qt::Key_Right);
        QTRY_VERIFY(editor.agent("thief").position.x > start.x + 1.5);
        QTest::keyRelease(editor.map(), Qt::Key_Right);
        QTRY_COMPARE(editor.run().simulation().state().agents.heldKeys, 0);
        editor.pressAndSettle(Qt::Key_F5);
        const Point end = editor.agent("thief").position;
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        QCOMPARE(editor.agent("thief").position, start);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_End);
        QCOMPARE(editor.agent("thief").position, end);
        QVERIFY(!editor.document().isModified());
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

    void blocksAreDraggedNestedAndRun() {
        using enum BlockKind;
        using enum BlockStep::List;
        WorldEditor editor(home_);
        editor.raiseDock("blocks");
        auto* canvas = editor.part<BlockCanvas>();
        const auto drag = [&](QRect from, QPoint to) {
            dragThrough(canvas->viewport(), {from.topLeft() + QPoint(3, 9), to});
        };
        const auto blocks = [&] { return editor.world().programs.at(0).blocks; };
        const QPoint below(60, canvas->height() - 30);
        drag(canvas->paletteRect(Repeat), below);
        drag(canvas->paletteRect(Move), canvas->rectOf({{}}).bottomLeft() + QPoint(30, 3));
        drag(canvas->paletteRect(Turn), canvas->rectOf({{}}).topLeft() + QPoint(30, 0));
        drag(canvas->paletteRect(Say), below);
        QCOMPARE(outline(blocks()), "turn repeat[move] say");
        drag(canvas->rectOf({{Body, 0}}), canvas->rectOf({{Body, 1}, {}}).bottomLeft());
        QCOMPARE(outline(blocks()), "repeat[move turn] say");
        drag(canvas->rectOf({{}}), canvas->rectOf({{}, {}}).bottomLeft()); // Not into itself.
        drag(canvas->rectOf({{Body, 1}}), canvas->paletteRect(Wait).center());
        QCOMPARE(outline(blocks()), "repeat[move turn]");

        drag(canvas->paletteRect(Calculate), canvas->rectOf({{}, {Operands, 0}}).center());
        QTest::mouseClick(canvas->viewport(), Qt::LeftButton, {},
                          canvas->rectOf({{}, {Operands, 0}, {Operands, 1}}).center());
        QTest::keyClicks(canvas->findChild<QLineEdit*>(), "2");
        QTest::keyClick(canvas->findChild<QLineEdit*>(), Qt::Key_Return);
        QCOMPARE(blocks()[0].operands[0].operands.at(1).text, "2");
        editor.type("Delay", "0.5\n");
        QCOMPARE(editor.world().programs[0].delay, oneSecond / 2);

        editor.trigger("Place Agents");
        editor.drag({{10, 10}});
        editor.raiseDock("cast");
        editor.set(properties, "Brain", "block program 'block program 1'");
        editor.raiseDock("blocks");
        editor.runTo(10);
        QCOMPARE(canvas->running(), (BlockAddress{{Body, 0}, {Body, 0}}));
        editor.runTo(65);
        QCOMPARE(canvas->running(), (BlockAddress{{Body, 0}, {Body, 1}}));
        editor.runTo(600);
        QCOMPARE(toString(cellAt(editor.agent("agent 1").position)), "10,9"); // Three sides of a square.
    }

    void movingBlocksLosesNone() {
        Random random(7);
        BlockProgram program;
        for (const BlockKind kind : {BlockKind::If, BlockKind::Move, BlockKind::While, BlockKind::If, BlockKind::Say})
            program.blocks.push_back(makeBlock(kind));
        const auto any = [&](const auto& items) {
            return items[static_cast<std::size_t>(random.unit() * items.size())].address;
        };
        const QFontMetrics metrics((QFont()));
        const std::size_t count = BlockLayout(program.blocks, metrics, {}).shapes().size();
        for (int round = 0; round < 300; ++round) {
            const BlockLayout layout(program.blocks, metrics, {});
            QCOMPARE(layout.shapes().size(), count);
            const BlockAddress from = any(layout.shapes());
            const BlockAddress to = any(layout.gaps());
            if (from.back().list == BlockStep::List::Operands || isWithin(to, from)) continue;
            const CodeBlock moved = blockAt(program, from);
            QVERIFY(blockAt(program, moveBlock(program, from, to)) == moved);
        }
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
                (pixelOf(editor.map()->projection(), dot.position) - QPointF(dot.facing.x, dot.facing.y)).toPoint();
            QCOMPARE(picture.pixelColor(behind), QColor(dot.colour));
        }
        QCOMPARE(pictureOf(*editor.workspace().centralWidget()).copy(picture.rect()).convertToFormat(picture.format()),
                 picture);
        const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
        for (const QRgb gate : {WorldLayer::openColour, WorldLayer::closedColour})
            QVERIFY(std::count(pixels, pixels + picture.width() * picture.height(), gate) > 20);
    }
};

QTEST_MAIN(WorldTest)
#include "world_test.moc"
