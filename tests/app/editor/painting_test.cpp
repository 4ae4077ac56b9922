// The map's tools, through real mouse and key events.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>
#include <QTableView>
#include <QUndoView>

namespace painting_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The stops are out of the way in the last row.
constexpr std::string_view blank = "......\n......\n......\n......\nS....G\n";

} // namespace

class PaintingTest : public QObject {
    Q_OBJECT

private slots:
    void paintingAWallMovesBothPathsAndSurvivesUndoSaveAndReopen() {
        const Home home;
        PathsEditor editor(home, ".......\n.......\nS.....G\n.......\n.......\n");
        const std::vector<Cell> direct{{0, 2}, {6, 2}};
        QVERIFY(editor.results()[0].route->turns == direct && editor.results()[1].route->turns == direct);
        const Scenario before = editor.document().scenario();

        editor.drag({{3, 1}, {3, 4}});
        QVERIFY(editor.results()[0].route->turns != direct && editor.results()[1].route->turns != direct);
        QCOMPARE(editor.results()[1].route->cost, 2 + 4 * std::sqrt(2.0));
        QVERIFY(editor.isWindowModified());
        const Scenario painted = editor.document().scenario();

        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor.document().scenario() == before && !editor.isWindowModified());
        QVERIFY(editor.results()[0].route->turns == direct && editor.results()[1].route->turns == direct);
        editor.press(Qt::CTRL | Qt::Key_Y);
        {
            const Answers answers{choose(home.path("wall"))};
            editor.press(Qt::CTRL | Qt::Key_S);
        }
        QVERIFY(!editor.isWindowModified());
        QVERIFY(editor.windowTitle().startsWith("wall.gridwright") && editor.windowTitle().endsWith("Gridwright"));

        PathsEditor reopened(home);
        QVERIFY(reopened.file().open(home.path("wall.gridwright")));
        QVERIFY(reopened.document().scenario() == painted);
        QCOMPARE(reopened.results()[1].route->cost, 2 + 4 * std::sqrt(2.0));
    }

    void pathsFollowTheBrushBeforeItIsReleased() {
        const Home home;
        PathsEditor editor(home, "...\nS.G\n...\n");
        QTest::mousePress(editor.view(), Qt::LeftButton, {}, editor.at({1, 1}));
        QCOMPARE(editor.results()[1].route->cost, 4.0);
        QTest::mouseRelease(editor.view(), Qt::LeftButton, {}, editor.at({1, 1}));
    }

    void eachToolPaintsItsShapeAsOneStep_data() {
        QTest::addColumn<Qt::Key>("tool");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a fast brush leaves no gap") << Qt::Key_B << "######\n.....#\n....##\n...##.\n......\n";
        QTest::newRow("line") << Qt::Key_L << "#.....\n##....\n.##...\n..##..\n......\n";
        QTest::newRow("rectangle") << Qt::Key_P << "####..\n####..\n####..\n####..\n......\n";
        QTest::newRow("outline") << Qt::Key_O << "####..\n#..#..\n#..#..\n####..\n......\n";
        QTest::newRow("fill") << Qt::Key_F << "######\n######\n######\n######\n######\n";
    }

    void eachToolPaintsItsShapeAsOneStep() {
        QFETCH(Qt::Key, tool);
        QFETCH(QString, expected);
        const Home home;
        PathsEditor editor(home, blank);
        editor.press(tool);
        editor.drag({{0, 0}, {5, 0}, {5, 1}, {5, 2}, {4, 2}, {4, 3}, {3, 3}});
        QCOMPARE(QString::fromStdString(editor.rows()), expected);
        QCOMPARE(editor.document().history().count(), 1);
        clickCell(editor.part<QUndoView>(), 0);
        QCOMPARE(editor.document().map().blockedCells(), 0);
    }

    void keepsTiledsHabits() {
        const Home home;
        PathsEditor editor(home, "......\n......\n.....5\nS....G\n");
        dragThrough(editor.view(), {editor.at({5, 2})}, Qt::RightButton);
        editor.drag({{0, 0}});
        editor.drag({{3, 0}}, Qt::ShiftModifier);
        editor.press(Qt::Key_E);
        editor.press(Qt::Key_BracketRight);
        editor.drag({{1, 0}});
        QCOMPARE(editor.rows(), "5..5..\n......\n.....5\n......\n");

        hover(editor.view(), editor.at({5, 2}));
        const QString status = editor.findChild<QLabel*>("status")->text();
        QVERIFY2(status.contains("5, 2") && status.contains("cost 5") && status.contains('%'), qPrintable(status));
    }

    void paintsByKeyboardAlone() {
        const Home home;
        PathsEditor editor(home, blank);
        editor.press(Qt::CTRL | Qt::Key_Up);
        editor.press(Qt::CTRL | Qt::Key_Left);
        QTest::keyPress(editor.view(), Qt::Key_Return);
        editor.press(Qt::Key_Right);
        editor.press(Qt::Key_Down);
        QTest::keyRelease(editor.view(), Qt::Key_Return);
        QCOMPARE(editor.rows(), "##....\n.#....\n......\n......\n......\n");
    }

    void aDragStaysWithTheToolThatBeganIt() {
        const Home home;
        PathsEditor editor(home, blank);
        QTest::mousePress(editor.view(), Qt::LeftButton, {}, editor.at({0, 0}));
        editor.press(Qt::Key_P);
        QTest::mouseRelease(editor.view(), Qt::LeftButton, {}, editor.at({1, 1}));
        QCOMPARE(editor.document().map().blockedCells(), 3);
    }

    void markersArePlacedRenamedMovedAndRemoved() {
        const Home home;
        PathsEditor editor(home, blank);
        const auto markers = [&] { return *editor.document().map().markers; };
        editor.press(Qt::Key_M);
        editor.drag({{1, 1}, {2, 1}});
        editor.drag({{4, 0}});
        editor.drag({{2, 1}, {2, 2}, {-3, 2}});
        QVERIFY(markers() == (Markers{{"marker 1", {0, 2}}, {"marker 2", {4, 0}}}));
        QCOMPARE(editor.document().history().count(), 3);

        auto* table = editor.part<QTableView>("Markers");
        typeInCell(table, 0, 0, "door");
        typeInCell(table, 1, 0, "door");
        QVERIFY(editor.bannerText().contains("a name of its own"));
        typeInCell(table, 1, 1, "9,9");
        QVERIFY(editor.bannerText().contains("outside"));
        typeInCell(table, 1, 1, "3,3");
        typeInCell(editor.part<QTableView>("Queries"), 0, 2, "door");
        QVERIFY(markers() == (Markers{{"door", {0, 2}}, {"marker 2", {3, 3}}}));
        QVERIFY(editor.document().query().goal == (Cell{0, 2}));

        dragThrough(editor.view(), {editor.at({3, 3})}, Qt::RightButton);
        clickCell(table, 0);
        editor.trigger("Remove Marker");
        QVERIFY(markers().empty() && !editor.action("Remove Marker")->isEnabled());
        editor.document().history().undo();
        QCOMPARE(cellText(table, 0, 0), "door");
    }

    void pansAndZoomsAtTheCursor() {
        const Home home;
        PathsEditor editor(home);
        MapView* view = editor.view();
        const QPoint spot = editor.at({30, 7});
        QWheelEvent wheel(spot, view->mapToGlobal(spot), {}, {0, 360}, {}, Qt::ControlModifier, Qt::NoScrollPhase,
                          false);
        const double fitted = view->projection().zoom;
        QApplication::sendEvent(view, &wheel);
        QVERIFY(view->projection().zoom > 1.5 * fitted && (editor.at({30, 7}) - spot).manhattanLength() <= 4);

        const QPoint zoomed = editor.at({30, 7});
        dragThrough(view, {{100, 100}, {130, 80}}, Qt::MiddleButton);
        QTest::keyPress(view, Qt::Key_Space);
        dragThrough(view, {{100, 100}, {110, 100}});
        QTest::keyRelease(view, Qt::Key_Space);
        QCOMPARE(editor.at({30, 7}), zoomed + QPoint(40, -20));
        QVERIFY(!editor.document().isModified());

        auto* minimap = editor.part<MapView>("Minimap");
        dragThrough(minimap, {minimap->projection().centreOf({10, 10}).toPoint()});
        QVERIFY(view->projection().cellAt(view->rect().center()) == (Cell{10, 10}));
        editor.press(Qt::CTRL | Qt::Key_0);
        QCOMPARE(view->projection().zoom, Camera::naturalZoom);
        editor.press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(view->projection().zoom, fitted);
    }

    void movesASelectionWithoutHarmingWhatItPassesOver() {
        const Home home;
        PathsEditor editor(home, "#2....\n...3..\n......\nS....G\n");
        editor.press(Qt::Key_R);
        editor.drag({{0, 0}, {1, 0}});
        editor.drag({{0, 0}, {2, 1}});
        QCOMPARE(editor.rows(), "......\n..#2..\n......\n......\n");
        editor.drag({{2, 1}, {4, 2}});
        QCOMPARE(editor.rows(), "......\n...3..\n....#2\n......\n");

        editor.press(Qt::CTRL | Qt::Key_X);
        hover(editor.view(), editor.at({1, 0}));
        editor.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor.rows(), ".#2...\n...3..\n......\n......\n");
        QCOMPARE(QGuiApplication::clipboard()->text(), "#2\n");
        editor.document().history().setIndex(0);
        QCOMPARE(editor.rows(), "#2....\n...3..\n......\n......\n");
    }

    void pastedTextBringsItsTerrains() {
        const Home home;
        PathsEditor editor(home, blank);
        QGuiApplication::clipboard()->setText("7#\r\n#7\r\n");
        hover(editor.view(), editor.at({5, 0}));
        editor.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(editor.rows(), "....7#\n....#7\n......\n......\n......\n");
        QCOMPARE(editor.document().map().terrainAt({4, 0}).cost, 700);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor.document().map().terrains == defaultTerrains());

        QGuiApplication::clipboard()->setText(".x.");
        editor.press(Qt::CTRL | Qt::Key_V);
        QVERIFY2(editor.bannerText().contains("line 1:2"), qPrintable(editor.bannerText()));
    }

    void editsTheTerrainTable() {
        const Home home;
        PathsEditor editor(home, "S..G\n");
        auto* table = editor.part<QTableView>("Terrains");
        editor.trigger("Add Terrain");
        typeInCell(table, 5, 0, "<b>ice</b>");
        typeInCell(table, 5, 1, "0,25");
        editor.drag({{1, 0}, {2, 0}});
        QCOMPARE(editor.results()[1].route->cost, 1.5);
        QVERIFY(table->model()->index(5, 0).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;ice"));

        for (const char* bad : {"0", "1000.01", "0.125", "1,000", "dear"}) {
            typeInCell(table, 5, 1, bad);
            QVERIFY2(editor.bannerText().contains("0.01 to 1000") && cellText(table, 5, 1) == "0.25", bad);
        }
        QTest::mouseClick(table->viewport(), Qt::LeftButton, Qt::ControlModifier,
                          table->visualRect(table->model()->index(5, 0)).center());
        QVERIFY(table->selectionModel()->isRowSelected(5));
        table->clearSelection(); // The commands act on the brush's terrain all the same.
        const Answers answers{[](QDialog& dialog) {
            static_cast<QColorDialog&>(dialog).setCurrentColor(0x102030);
            dialog.accept();
        }};
        editor.trigger("Terrain Colour");
        QCOMPARE(editor.document().map().terrains[5].colour, 0x102030);
        typeInCell(table, 5, 1, "Blocked");
        QCOMPARE(editor.results()[1].route->outcome, Outcome::Unreachable);
        editor.trigger("Remove Terrain");
        QCOMPARE(editor.rows(), "....\n");
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.document().map().terrainAt({1, 0}).name, "<b>ice</b>");
    }

    void changesTheRules() {
        const Home home;
        PathsEditor editor(home, "S#\n#G\n");
        QCOMPARE(editor.results()[1].route->outcome, Outcome::Unreachable);
        const auto buttons = editor.workspace().findChildren<QRadioButton*>();
        QTest::mouseClick(buttons[3], Qt::LeftButton, {}, {8, buttons[3]->height() / 2});
        QCOMPARE(editor.results()[1].route->cost, std::sqrt(2.0));
        editor.trigger("Use Godot's Rules");
        QCOMPARE(editor.document().map().rules.stepCost, StepCost::Enter);
        editor.document().history().setIndex(0);
        QVERIFY(buttons[1]->isChecked());
    }

    void agentsKeepTheirGroundWhenTheMapIsResized() {
        const Home home;
        PathsEditor editor(home, blank);
        World world{.types = {{.id = {1}, .name = "ant"}}};
        world.placements.push_back(
            {.id = {1}, .name = "scout", .prototype = {.type = {1}, .waypoints = {{0, 0}}}, .area = {4, 1, 1, 1}});
        QVERIFY(editor.document().submit("Add", SetWorld{world}));
        const Answers answers{fill({{"Width", 4}, {"Height", 7}, {"Keep across", 2}, {"Keep down", 2}})};
        editor.trigger("Resize");
        const Placement& scout = editor.document().scenario().world.placements.front();
        QVERIFY(scout.area == (Rect{2, 3, 1, 1}) && scout.prototype.waypoints.front() == (Cell{0, 2}));
    }

    void anUntouchedCellEditorChangesNothing() {
        const Home home;
        PathsEditor editor(home, blank);
        auto* table = editor.part<QTableView>("Terrains");
        clickCell(table, 2);
        editor.trigger("Remove Terrain");
        table->edit(table->model()->index(3, 0));
        editor.document().history().undo(); // Now that row holds another terrain.
        QTest::keyClick(table->indexWidget(table->model()->index(3, 0)), Qt::Key_Return);
        QCoreApplication::processEvents();
        QVERIFY(editor.document().map().terrains == defaultTerrains());
    }

    void resizesAndGenerates() {
        const Home home;
        PathsEditor editor(home, "S#.\n..G\n");
        const Answers answers{
            fill({{"Width", 5}, {"Height", 1}, {"Keep across", 2}}),
            fill({{"Width", 41}, {"Height", 21}, {"Kind", 1}, {"Seed", 7}}), [](QDialog& dialog) {
                for (const char* side : {"Width", "Height"})
                    dialog.findChild<QSpinBox*>(side)->setValue(maxMapSide);
                QVERIFY(!dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
                dialog.reject();
            }};
        editor.trigger("Resize");
        QCOMPARE(editor.rows(), "...#.\n");
        QVERIFY(editor.document().query().start == (Cell{2, 0}) && editor.document().query().goal == (Cell{4, 0}));
        editor.trigger("Generate");
        QVERIFY(editor.document().map().grid == generate({Generator::Maze, {41, 21}, 7}));
        QCOMPARE(editor.results()[0].route->cost, editor.results()[1].route->cost); // A maze has one way.
        editor.trigger("Resize");
        editor.document().history().setIndex(0);
        QCOMPARE(editor.rows(), ".#.\n...\n");
    }
};

GRIDWRIGHT_TEST("painting_test", PaintingTest)

} // namespace painting_test

#include "painting_test.moc"
