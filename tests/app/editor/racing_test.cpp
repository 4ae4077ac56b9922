// The searches in the window: stops, the timeline, the docks, the benchmark and traces.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "widgets/kit/text.h"
#include "widgets/kit/transport_bar.h"
#include "widgets/paths/benchmark_dock.h"
#include "widgets/paths/search_docks.h"

#include <gridwright/search/lines.h>

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QSlider>

namespace racing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr int noteColumn = 7;

QColor colourAt(PathsEditor& editor, Cell cell) {
    const QPointF nearCorner = editor.view()->projection().rectOf(cell).bottomLeft() + QPointF(7, -7);
    return editor.view()->grab().toImage().pixelColor(nearCorner.toPoint());
}

/// What the columns in sight show in a row, or for -1 their titles.
QString rowOf(const QTableView* table, int row) {
    QStringList texts;
    const QAbstractItemModel& model = *table->model();
    for (int column = 0; column < model.columnCount(); ++column)
        if (!table->isColumnHidden(column))
            texts << (row < 0 ? model.headerData(column, Qt::Horizontal) : model.index(row, column).data())
                         .toString()
                         .trimmed();
    return texts.join(' ');
}

/// A wall that is open towards the start, so that many cells tie.
constexpr std::string_view pocket = "..............\n.....####.....\n........#.....\n........#.....\n.S......#...G.\n"
                                    "........#.....\n........#.....\n.....####.....\n..............\n";

} // namespace

class RacingTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstStartShowsTheTrap() {
        const Home home;
        PathsEditor editor(home);
        auto* table = editor.part<QTableView>("Searches");
        const QAbstractItemModelTester tester(table->model());
        QCOMPARE(cellText(table, 0, 0), "Recursive depth-first");
        QCOMPARE(cellText(table, 1, 2), "0.0%");
        const double excess = 100 * (editor.results()[0].route->cost / editor.results()[1].route->cost - 1);
        QVERIFY(excess > 100);
        QCOMPARE(cellText(table, 0, 2), QString::number(excess, 'f', 1) + '%');
        QCOMPARE(cellText(table, 0, 5).toInt(), cellText(table, 0, 3).toInt() + 1); // Its stack is its path.
        QVERIFY(cellText(table, 1, 6).endsWith('s'));
        editor.trigger("Dijkstra");
        editor.trigger("Remove Search");
        QCOMPARE(editor.results().size(), 2);
    }

    void twoClicksPlaceTheEndsAndRestartClearsThem() {
        const Home home;
        PathsEditor editor(home);
        editor.trigger("random-8x8");
        editor.results();
        QCOMPARE(editor.document().map().blockedCells(), 13);
        QCOMPARE(editor.document().map().rules.diagonal, Diagonal::Always);
        editor.drag({{0, 0}});
        editor.drag({{7, 7}});
        QVERIFY(editor.results()[1].route->turns.front() == (Cell{0, 0}) &&
                editor.results()[1].route->turns.back() == (Cell{7, 7}));
        editor.drag({{7, 0}}, Qt::ControlModifier);
        QCOMPARE(std::ranges::count(editor.results()[1].route->turns, Cell{7, 0}), 1);
        dragThrough(editor.view(), {editor.at({7, 0})}, Qt::RightButton);
        QVERIFY(editor.document().query().via.empty());
        editor.trigger("Restart");
        QVERIFY(!editor.document().query().start && !editor.document().query().goal && !editor.results()[1].route);
    }

    void aStopIsDraggedWithAnyToolAsOneStep() {
        const Home home;
        PathsEditor editor(home, "S...G\n.....\n");
        editor.drag({{4, 0}, {3, 0}, {2, 0}, {0, 0}});
        QCOMPARE(editor.results()[1].route->outcome, Outcome::Found);
        QCOMPARE(editor.results()[1].route->cost, 0.0);
        QCOMPARE(editor.document().history().count(), 1);
        QCOMPARE(editor.document().map().blockedCells(), 0);
    }

    void noPathSaysWhy() {
        const Home home;
        PathsEditor editor(home, "S.#..\n..#.G\n");
        auto* table = editor.part<QTableView>("Searches");
        QCOMPARE(cellText(table, 0, noteColumn), "no path: the goal is sealed off from the start");
        QVERIFY(editor.legend().contains("the start can reach"));
        QCOMPARE(colourAt(editor, {3, 0}), QColor(defaultTerrains()[0].colour));
        QVERIFY(colourAt(editor, {1, 1}) != colourAt(editor, {3, 0}));
        editor.drag({{4, 1}, {2, 1}});
        editor.results();
        QCOMPARE(cellText(table, 1, noteColumn), "no path: the goal is in a wall");
        QTest::mouseClick(editor.part<QCheckBox>(), Qt::LeftButton, {}, {6, 8});
        QVERIFY(editor.results()[1].route->turns.back() == (Cell{1, 1}));
        QVERIFY(cellText(table, 1, noteColumn).startsWith("partial"));
    }

    void cancelledIsNotUnreachable() {
        const Home home;
        PathsEditor editor(home, "S.G\n");
        editor.trigger("Search Again");
        editor.trigger("Cancel Searching");
        QTest::qWait(30);
        QCOMPARE(cellText(editor.part<QTableView>("Searches"), 1, noteColumn), "cancelled");
    }

    void theTimelineStepsScrubsAndPlays() {
        const Home home;
        PathsEditor editor(home, "S...\n....\n...G\n");
        QCOMPARE(editor.race().length(), 4);
        editor.press(Qt::CTRL | Qt::Key_Home);
        hover(editor.view(), editor.at({1, 1}));
        QVERIFY(editor.view()->hoverText().isEmpty());
        editor.press(Qt::Key_F10);
        QCOMPARE(editor.view()->hoverText(), QStringList("A*: open, g 1.41, h 2.41, f 3.83, parent 0,0"));
        const auto lists = editor.part<OpenListDock>()->findChildren<QTableView*>();
        QTRY_COMPARE(lists[1]->model()->rowCount(), 3);
        QCOMPARE(cellText(lists[1], 2, 0), "0,1");
        editor.press(Qt::Key_F10);
        QCOMPARE(editor.view()->hoverText().front(), "Recursive depth-first: on the stack, g 1.41, h 3.00, parent 0,0");
        QTRY_COMPARE(cellText(lists[0], 0, 0) + ' ' + cellText(lists[0], 1, 0) + ' ' + cellText(lists[0], 2, 0),
                     "2,2 1,1 0,0");
        QCOMPARE(rowOf(lists[0], 0), "2,2 1 next");
        QCOMPARE(rowOf(lists[0], 1), "1,1 3 2");
        editor.press(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(editor.race().position(), 1);

        auto* slider = editor.findChild<TransportBar*>()->findChild<QSlider*>();
        dragThrough(slider, {slider->rect().center()});
        QCOMPARE(editor.race().position(), 2);
        auto* plot = editor.part<FrontierPlot>();
        QTRY_VERIFY(plot->childAt(plot->positionOf({3, 2})) &&
                    plot->childAt(plot->positionOf({3, 2}))->inherits("QCustomPlot"));
        QTest::qWait(150);
        dragThrough(plot->childAt(plot->rect().center()), {plot->positionOf({3, 2})});
        QCOMPARE(editor.race().position(), 3);
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.race().position() == 4 && !editor.race().isPlaying());
    }

    void theTopRowIsExpandedNextAndThePathFollowsTheParents() {
        const Home home;
        PathsEditor editor(home, pocket);
        const auto* list = editor.part<OpenListDock>()->findChildren<QTableView*>()[1];
        const Runner astar = editor.results()[1];
        editor.press(Qt::CTRL | Qt::Key_Home);
        for (int step = 0; step < astar.trace->lastStep(); ++step) {
            QTRY_COMPARE(rowOf(list, 0).section(' ', 0, 0), toQt(toString(*astar.trace->current(step + 1))));
            if (step == 9) QVERIFY(rowOf(list, 0).startsWith("6,5 5.41 6.41 11.83 "));
            editor.press(Qt::Key_F10);
        }

        std::vector<Cell> chain{{12, 4}};
        while (chain.back() != Cell{1, 4} && chain.size() < 100) {
            hover(editor.view(), editor.at(chain.back()));
            const QString shown = editor.view()->hoverText().filter("A*").value(0);
            QVERIFY2(shown.startsWith("A*: closed"), qPrintable(shown));
            const QString parent = shown.section("parent ", 1);
            chain.push_back({parent.section(',', 0, 0).toInt(), parent.section(',', 1).toInt()});
        }
        std::ranges::reverse(chain);
        QVERIFY(turnsOf(chain) == astar.route->turns);
    }

    void aJumpIsDrawnThroughItsBend() {
        const Home home;
        PathsEditor editor(home, pocket);
        const Runner jps = editor.raceOnly({{Algorithm::Jps}}).back();
        editor.press(Qt::Key_N);
        editor.press(Qt::CTRL | Qt::Key_Home);
        int bends = 0;
        for (int step = 1; step < jps.trace->lastStep(); ++step) {
            editor.press(Qt::Key_F10);
            const Trace::Node node = *jps.trace->node(*jps.trace->current(step), step);
            if (!node.bend) continue;
            ++bends;
            QCOMPARE(editor.view()->grab().toImage().pixel(editor.at(*node.bend)), jps.colour.rgb());
            hover(editor.view(), editor.at(node.cell));
            QVERIFY(editor.view()->hoverText().front().endsWith("by way of " + toQt(toString(*node.bend))));
        }
        QVERIFY(bends > 0);
    }

    void eachListShowsItsOwnKeys() {
        const Home home;
        PathsEditor editor(home, pocket);
        const auto lists = editor.part<OpenListDock>()->findChildren<QTableView*>();
        for (const auto& [name, titles, top] : {std::tuple{"Breadth-first", "Cell steps #", "2,5 1 9"},
                                                {"Dijkstra", "Cell g Bucket #", "1,5 1.00 0.999 8"},
                                                {"Greedy best-first", "Cell g h #", "2,4 1.00 10.00 6"},
                                                {"Bidirectional A*", "Cell g p g+p # End", "12,4 0.00 5.50 5.50 2 G"},
                                                {"IDA*", "Cell g h f Depth", "2,4 1.00 10.00 11.00 next"}}) {
            editor.trigger(name);
            editor.race().setFocus(static_cast<int>(editor.results().size()) - 1);
            editor.press(Qt::CTRL | Qt::Key_Home);
            editor.press(Qt::Key_F10);
            QTRY_COMPARE(rowOf(lists[1], -1) + " / " + rowOf(lists[1], 0), QString(titles) + " / " + top);
        }
        QTRY_COMPARE(rowOf(lists[0], -1), "Cell h Depth");
    }

    void sideBySideViewsPanTogether() {
        const Home home;
        PathsEditor editor(home);
        editor.trigger("Side by Side");
        editor.results();
        const auto views = editor.workspace().centralWidget()->findChildren<MapView*>();
        QCOMPARE(views.size(), 2);
        const QPointF before = views[1]->projection().origin;
        dragThrough(views[0], {{50, 50}, {70, 60}}, Qt::MiddleButton);
        QCOMPARE(views[1]->projection().origin, before + QPointF(20, 10));
    }

    void marksAndRefusesSearches() {
        const Home home;
        PathsEditor editor(home, "S.5.G\n.....\n");
        auto* table = editor.part<QTableView>("Searches");
        {
            const Answers answers{fill({{"Heuristic", static_cast<int>(Heuristic::Manhattan)}})};
            editor.trigger("Search Options");
        }
        editor.trigger("JPS with landmarks");
        editor.results();
        QVERIFY(cellText(table, 1, noteColumn).startsWith("not admissible"));
        QVERIFY(cellText(table, 2, noteColumn).contains("ignores weighted terrain"));
        QCOMPARE(cellText(table, 2, 1), "8.00"); // Straight through the costly cell, which it pays for.
        QVERIFY(editor.results()[2].trace->lastStep() > 0);
        editor.press(Qt::Key_E);
        editor.drag({{2, 0}});
        QCOMPARE(editor.results()[2].route->cost, 4.0);
        editor.press(Qt::Key_B);
        editor.drag({{2, 0}}); // The tables that were just prepared must not be used again.
        QCOMPARE(editor.results()[2].route->cost, 2 + 2 * std::sqrt(2.0));
        QTest::keyClicks(editor.part<QCheckBox>()->parentWidget()->findChild<QComboBox*>(), "j");
        editor.results();
        QVERIFY(cellText(table, 2, noteColumn).contains("cannot leap") && cellText(table, 2, 1).isEmpty());
    }

    void profilesAndOverlays() {
        const Home home;
        PathsEditor editor(home, "S.##.G\n..##..\n");
        editor.trigger("Regions");
        QTRY_VERIFY(editor.legend().contains("regions: 2"));
        QComboBox* profile = editor.part<QCheckBox>()->parentWidget()->findChild<QComboBox*>();
        QTest::keyClicks(profile, "j");
        QCOMPARE(editor.results()[1].route->cost, 5.0);
        QTRY_VERIFY(editor.legend().contains("regions: 1"));
        editor.trigger("Distance and Flow");
        hover(editor.view(), editor.at({1, 0}));
        QTRY_VERIFY(editor.view()->hoverText().contains("4.00 from the nearest goal"));
        editor.trigger("Clearance");
        hover(editor.view(), editor.at({4, 0}));
        QTRY_VERIFY(editor.view()->hoverText().contains("clearance 2"));

        const Answers answers{[](QDialog& dialog) {
            const auto tables = dialog.findChildren<QTableView*>();
            clickCell(tables[0], 2);
            typeInCell(tables[1], 0, 1, "2");
            dialog.accept();
        }};
        editor.trigger("Movement Profiles");
        QCOMPARE(editor.results()[1].route->cost, 10.0);
    }

    void benchmarksAScenFileAndReplaysARow() {
        const Home home;
        PathsEditor editor(home);
        home.put("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n....\n");
        const QString scen = home.put(
            "a.map.scen", "version 1\n0 a.map 4 2 0 0 3 0 3\n0 a.map 4 2 0 1 2 1 1.5\n0 a.map 4 2 0 0 1 1 1.41421\n");
        const Answers answers{choose(scen), choose(home.path("rows")), fill({{"Count", 5}})};
        editor.trigger("Open Queries");
        typeInCell(editor.part<QTableView>("Queries"), 0, 0, "=1+\"1\"");
        editor.trigger("Run Benchmark");
        auto* dock = editor.part<BenchmarkDock>();
        QTRY_VERIFY(!dock->job().isBusy());
        QCOMPARE(cellText(editor.part<QTableView>("Benchmark totals"), 1, 2), "1");

        auto* rows = editor.part<QTableView>("Benchmark rows");
        QCOMPARE(cellText(rows, 0, 6), "mismatch");
        rows->selectRow(0);
        QCOMPARE(editor.document().query().name, "query 2");
        rows->horizontalHeader()->setSortIndicator(2, Qt::DescendingOrder);
        QCOMPARE(cellText(rows, 0, 2), "3.00");

        Plot* expansions = editor.part<Plot>("expanded");
        QTest::qWait(50);
        dragThrough(expansions->childAt(expansions->rect().center()), {expansions->positionOf({1.41421, 2})});
        QCOMPARE(editor.document().query().name, "query 3");

        editor.trigger("Show the Slowest Query");
        for (int row = 1; row < 6; ++row)
            QVERIFY(cellText(rows, row, 5).toDouble() <= cellText(rows, 0, 5).toDouble());
        QCOMPARE(toQt(editor.document().query().name), cellText(rows, 0, 1));

        editor.trigger("Export Benchmark as CSV");
        const QStringList lines =
            QString::fromStdString(*readText(home.path("rows.csv"))).split("\r\n", Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 7);
        QVERIFY2(lines[4].startsWith("\"astar\",\"'=1+\"\"1\"\"\",0,0,3,0,3,3,4,"), qPrintable(lines[4]));
        editor.trigger("Generate Queries");
        QCOMPARE(editor.document().scenario().paths.queries.size(), 8);
    }

    void anExportedTraceRacesAgainAndIsJudgedOnTheMap() {
        const Home home;
        PathsEditor editor(home);
        const Answers answers{choose(home.path("ours")), choose(home.path("ours.trace.json"))};
        editor.trigger("Trace of the Selected Search");
        editor.trigger("Import Trace");
        QCOMPARE(editor.results().size(), 3);
        QCOMPARE(editor.results()[2].route->cost, editor.results()[1].route->cost);
        QCOMPARE(editor.results()[2].route->expanded, editor.results()[1].route->expanded);
        QCOMPARE(editor.results()[2].route->steps, editor.results()[1].route->steps);
        editor.drag({{20, 2}});
        QVERIFY(editor.results()[2].route->reason.ends_with("is not legal here"));
    }
};

GRIDWRIGHT_TEST("racing_test", RacingTest)

} // namespace racing_test

#include "racing_test.moc"
