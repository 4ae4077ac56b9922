// The searches in the window: stops, the timeline, the docks, the benchmark and the exports.
#include "support/editor/paths_editor.h"

#include "app/files/disk.h"
#include "widgets/benchmark/benchmark_dock.h"
#include "widgets/common/picture.h"
#include "widgets/common/text.h"
#include "widgets/search/frontier_plot.h"
#include "widgets/search/open_list_dock.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QSlider>
#include <QSvgRenderer>
#include <QTest>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr int noteColumn = 7;

QColor colourAt(PathsEditor& editor, Cell cell) {
    const QPointF nearCorner = editor.view()->projection().rectOf(cell).bottomLeft() + QPointF(7, -7);
    return editor.view()->grab().toImage().pixelColor(nearCorner.toPoint());
}

QString legendOf(PathsEditor& editor) {
    return editor.findChild<QLabel*>("legend")->text().replace("&nbsp;", " ");
}

} // namespace

class RacingTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstStartShowsTheTrap() {
        const Home home;
        PathsEditor editor(home);
        auto* table = editor.part<QTableView>("Searches");
        const QAbstractItemModelTester tester(table->model());
        QCOMPARE(cellText(table, 0, 0), "recursive");
        QCOMPARE(cellText(table, 1, 2), "0.0%");
        const double excess = 100 * (editor.results()[0].route->cost / editor.results()[1].route->cost - 1);
        QVERIFY(excess > 100);
        QCOMPARE(cellText(table, 0, 2), QString::number(excess, 'f', 1) + '%');
        QCOMPARE(cellText(table, 0, 5).toInt(), cellText(table, 0, 3).toInt() + 1); // Its stack is its path.
        QVERIFY(cellText(table, 1, 6).endsWith('s'));
        editor.trigger("dijkstra");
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
        QVERIFY(legendOf(editor).contains("the start can reach"));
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
        QCOMPARE(editor.view()->hoverText(), QStringList("astar: open, g 1.41, h 2.41, f 3.83, parent 0,0"));
        const auto lists = editor.part<OpenListDock>()->findChildren<QTableView*>();
        QTRY_COMPARE(lists[1]->model()->rowCount(), 3);
        QCOMPARE(cellText(lists[1], 2, 0), "0,1");
        editor.press(Qt::Key_F10);
        QCOMPARE(editor.view()->hoverText().front(), "recursive: on the stack, g 1.41, h 3.00, f 4.41, parent 0,0");
        QTRY_COMPARE(cellText(lists[0], 0, 0) + ' ' + cellText(lists[0], 1, 0), "1,1 0,0");
        editor.press(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(editor.race().position(), 1);

        auto* slider = editor.findChild<QSlider*>();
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
        editor.trigger("jps-landmarks");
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
        QTRY_VERIFY(legendOf(editor).contains("regions: 2"));
        QComboBox* profile = editor.part<QCheckBox>()->parentWidget()->findChild<QComboBox*>();
        QTest::keyClicks(profile, "j");
        QCOMPARE(editor.results()[1].route->cost, 5.0);
        QTRY_VERIFY(legendOf(editor).contains("regions: 1"));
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
        QTRY_VERIFY(!dock->run().job().isBusy());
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

    void exportsPicturesAndFrames() {
        const Home home;
        PathsEditor editor(home);
        QTest::qWait(150);
        const Answers answers{choose(home.path("map.svg")), choose(home.path("plot.svg")), choose(home.path("table")),
                              fill({{"Frames", 3}}), choose(home.path("run"))};
        for (const char* command :
             {"Picture of the Main View", "Picture of Frontier", "Picture of Searches", "Run as Frames"})
            editor.trigger(command);
        QVERIFY(QSvgRenderer(home.path("map.svg")).isValid() && QSvgRenderer(home.path("plot.svg")).isValid());
        QVERIFY(readFile(home.path("plot.svg"))->contains("stack or open"));
        QVERIFY(!QImage(home.path("table.png")).isNull());
        QCOMPARE(QDir(home.path({})).entryList({"run-*"}),
                 (QStringList{"run-0001.png", "run-0002.png", "run-0003.png"}));
        QVERIFY(QImage(home.path("run-0001.png")) != QImage(home.path("run-0003.png")));
        QCOMPARE(QImage(home.path("run-0003.png")), pictureOf(*editor.workspace().centralWidget()));
    }
};

QTEST_MAIN(RacingTest)
#include "racing_test.moc"
