// How the window explains a search: sentences, pseudo-code, questions, marks, numbers, titles and colours.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "widgets/kit/picture.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"
#include "widgets/paths/ask_tool.h"
#include "widgets/paths/explanation_dock.h"
#include "widgets/paths/marks.h"
#include "widgets/paths/race_colours.h"
#include "widgets/paths/search_docks.h"
#include "widgets/paths/search_title.h"

#include <QApplication>
#include <QColorSpace>
#include <QDockWidget>
#include <QScopeGuard>
#include <QScrollBar>
#include <QSettings>
#include <QTextEdit>

#include <random>

namespace explaining_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr std::string_view pocket = "..............\n.....####.....\n........#.....\n........#.....\n.S......#...G.\n"
                                    "........#.....\n........#.....\n.....####.....\n..............\n";

std::vector<SearchOptions> everySearch() {
    std::vector<SearchOptions> searches(algorithmNames.size());
    for (std::size_t i = 0; i < searches.size(); ++i)
        searches[i].algorithm = static_cast<Algorithm>(i);
    return searches;
}

void goToStep(PathsEditor& editor, int step) {
    editor.press(Qt::CTRL | Qt::Key_Home);
    for (int i = 0; i < step; ++i)
        editor.press(Qt::Key_F10);
}

QString said(PathsEditor& editor) {
    return editor.part<ExplanationDock>()->text();
}

QString answerOf(const Runner& runner, Cell cell) {
    return toQt(explainCell(*runner.trace, *runner.context, cell).text);
}

/// The pixels of a cell, as an export has them.
QImage cellPicture(PathsEditor& editor, Cell cell) {
    const QRect box = editor.view()->projection().rectOf(cell).toRect();
    return pictureOf(*editor.workspace().centralWidget()).copy(box.translated(editor.view()->pos()));
}

int countOf(const QImage& picture, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            count += picture.pixel(x, y) == colour.rgb();
    return count;
}

/// CIE 1976, by way of Qt's own linear sRGB.
double colourDistance(const QColor& a, const QColor& b) {
    const auto lab = [](const QColor& colour) {
        const QColor rgb =
            QColorSpace(QColorSpace::SRgb).transformationToColorSpace(QColorSpace::SRgbLinear).map(colour);
        const auto part = [&](double red, double green, double blue) {
            const double t = (red * rgb.redF() + green * rgb.greenF() + blue * rgb.blueF()) / (red + green + blue);
            return t > 216.0 / 24389 ? std::cbrt(t) : (24389.0 / 27 * t + 16) / 116;
        };
        const double y = part(0.2126, 0.7152, 0.0722);
        return std::array{116 * y, 500 * (part(0.4124, 0.3576, 0.1805) - y), 200 * (y - part(0.0193, 0.1192, 0.9505))};
    };
    const auto first = lab(a);
    const auto second = lab(b);
    return std::hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2]);
}

void restore(PathsEditor& editor, const QJsonObject& state) {
    editor.document().session().open(state);
    editor.document().session().restore();
}

} // namespace

class ExplainingTest : public QObject {
    Q_OBJECT

private slots:
    void everyStepHasItsSentenceAndItsLineAndNothingMoves() {
        const Home home;
        PathsEditor editor(home, pocket);
        const std::vector<Runner> runners = editor.raceOnly(everySearch());
        const auto* code = editor.part<PseudoCodeView>();
        for (int row = 0; row < std::ssize(runners); ++row) {
            const Runner& runner = runners[row];
            auto* table = editor.part<QTableView>("Searches");
            table->scrollTo(table->model()->index(row, 0));
            clickCell(table, row);
            QCoreApplication::processEvents();
            QCOMPARE(editor.part<ExplanationDock>()->findChild<SearchTitle*>()->name(), runner.name);
            QCOMPARE(code->code().data(), pseudoCodeOf(*runner.context).data());
            const QList<QRect> places{code->geometry(), editor.view()->geometry()};
            editor.press(Qt::CTRL | Qt::Key_Home);
            for (int step = 0; step <= std::min(runner.trace->lastStep(), 6); ++step) {
                const StepExplanation expected = explainStep(*runner.trace, *runner.context, step);
                QVERIFY2(!expected.text.empty() && said(editor).contains(toQt(expected.text)), qPrintable(runner.name));
                QCOMPARE(code->litLine(), expected.mainLine);
                QCOMPARE((QList{code->geometry(), editor.view()->geometry()}), places);
                editor.press(Qt::Key_F10);
            }
        }
    }

    void aSearchThatHasEndedGivesItsResult() {
        const Home home;
        PathsEditor editor(home, "S....\n.###.\n....G\n");
        editor.raceOnly({{Algorithm::Dijkstra}, {Algorithm::Greedy}});
        QVERIFY2(said(editor).startsWith("Result. The path costs 6.00, the cheapest there is."),
                 qPrintable(said(editor)));
        editor.drag({{4, 1}});
        editor.results();
        editor.drag({{3, 2}});
        editor.results();
        QVERIFY(said(editor).contains("The goal is sealed off from the start."));
        editor.trigger("Restart");
        QVERIFY(said(editor).startsWith("Place a start and a goal"));
        editor.raceOnly({});
        QVERIFY(said(editor).startsWith("Add a search"));
    }

    void theTextAndTheCodeFitAtTwiceTheSize() {
        const Home home;
        PathsEditor editor(home, pocket);
        const auto usualSize = qScopeGuard([] { setTextZoom(1); });
        goToStep(editor, 10);
        const auto* text = editor.part<QTextEdit>();
        const auto* code = editor.part<PseudoCodeView>();
        const int usualHeight = code->height();
        QCOMPARE(code->size().expandedTo(code->sizeHint()), code->size());
        QCOMPARE(text->verticalScrollBar()->maximum(), 0);
        setTextZoom(2);
        QCoreApplication::processEvents();
        editor.workspace().setSpotlight({{.docks = {"explanation"}, .toolBars = false}});
        QTRY_VERIFY(code->height() > usualHeight && !code->geometry().intersects(text->geometry()));
        QTRY_COMPARE(text->verticalScrollBar()->maximum(), 0);
    }

    void theNextCellIsMarkedInTheListAndOnTheMap() {
        const Home home;
        PathsEditor editor(home, pocket);
        const Runner astar = editor.raceOnly({{Algorithm::AStar}}).back();
        const auto* list = editor.part<OpenListDock>()->findChild<QTableView*>();
        const auto isMarked = [&](int row) { return list->model()->index(row, 0).data(Qt::BackgroundRole).isValid(); };
        goToStep(editor, 9);
        QTRY_COMPARE(cellText(list, 0, 0), "6,5");
        QVERIFY(isMarked(0) && !isMarked(1));
        QVERIFY(countOf(cellPicture(editor, {6, 5}), mapInk) > 10);
        editor.press(Qt::Key_F10);
        QCOMPARE(countOf(cellPicture(editor, {6, 5}), mapInk), 0);
        editor.press(Qt::CTRL | Qt::Key_End);
        QTRY_VERIFY(!isMarked(0));
    }

    void aClickAsksWhyAndGoesToThatStep() {
        const Home home;
        PathsEditor editor(home, pocket);
        const Runner astar = editor.results()[1];
        editor.press(Qt::Key_W);
        editor.drag({{6, 5}});
        QTRY_COMPARE(editor.race().position(), 10);
        QVERIFY(said(editor).startsWith("Why was 6,5 expanded? " + answerOf(astar, {6, 5})));
        QCOMPARE(countOf(cellPicture(editor, {12, 0}), mapInk), 0);

        editor.drag({{13, 0}});
        QTRY_VERIFY(said(editor).startsWith("Why was 13,0 never expanded? " + answerOf(astar, {13, 0})));
        QVERIFY(countOf(cellPicture(editor, {12, 0}), mapInk) > 0); // The ring reaches into the next cell.
        editor.drag({{1, 4}});                                      // The start is asked about, unless it is dragged.
        QTRY_COMPARE(editor.race().position(), 1);
        QVERIFY(!editor.document().isModified());
        editor.drag({{1, 4}, {0, 4}});
        QVERIFY(editor.document().query().start == (Cell{0, 4}));

        dragThrough(editor.view(), {editor.at({3, 3})}, Qt::RightButton);
        QVERIFY(!said(editor).contains("Why") && !editor.action("Forget the Asked Cell")->isEnabled());
    }

    void theKeyboardTheModifiersAndTheListAskToo() {
        const Home home;
        PathsEditor editor(home, pocket);
        editor.trigger("Explanation");
        editor.drag({{6, 5}}, AskTool::modifiers);
        QTRY_VERIFY(said(editor).startsWith("Why was 6,5 expanded?"));
        QVERIFY(editor.part<ExplanationDock>()->isVisible() && !editor.document().isModified());

        QCoreApplication::processEvents();
        hover(editor.view(), editor.at({6, 5}));
        editor.view()->setFocus();
        for (const Qt::Key key : {Qt::Key_W, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return})
            editor.press(key);
        QTRY_VERIFY(said(editor).startsWith("Why was 8,5 never expanded?"));

        goToStep(editor, 9);
        auto* list = editor.part<OpenListDock>()->findChildren<QTableView*>()[1];
        QTRY_COMPARE(cellText(list, 0, 0), "6,5");
        clickCell(list, 0);
        QTest::mouseDClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());
        QTRY_COMPARE(editor.race().position(), 10);
        editor.trigger("Forget the Asked Cell");
        QVERIFY(!said(editor).contains("Why"));
    }

    void theAnswerFollowsTheSelectedSearchAndTheMap() {
        const Home home;
        PathsEditor editor(home, pocket);
        editor.drag({{6, 5}}, AskTool::modifiers);
        QTRY_COMPARE(editor.race().position(), 10);
        clickCell(editor.part<QTableView>("Searches"), 0);
        QTRY_VERIFY(said(editor).contains(answerOf(editor.results()[0], {6, 5})));
        editor.drag({{6, 5}});
        QTRY_VERIFY(editor.paths().question().answer() &&
                    editor.paths().question().answer()->reason == CellExplanation::Reason::Wall);
        QCOMPARE(editor.race().position(), 10);
        editor.document().history().setClean();
        editor.trigger("random-8x8");
        QVERIFY(!editor.paths().question().cell());
    }

    void aSessionIsRestoredWhileTheRaceRuns() {
        const Home home;
        PathsEditor editor(home, pocket);
        editor.trigger("Search Again");
        QVERIFY(editor.race().job().isBusy());
        restore(editor, {{"search", 0}, {"side-by-side", true}, {"cell-numbers", false}, {"asked-cell", "6,5"}});
        const QString expected = answerOf(editor.results()[0], {6, 5});
        QTRY_VERIFY(said(editor).contains(expected));
        QCOMPARE(editor.race().position(), editor.race().length());
        const QJsonObject kept = editor.document().session().state();
        QVERIFY(kept["asked-cell"] == "6,5" && kept["cell-numbers"] == false);
        for (const QJsonValue& none :
             {QJsonValue(), QJsonValue("14,0"), QJsonValue("-1,0"), QJsonValue("x"), QJsonValue(3)}) {
            restore(editor, kept);
            restore(editor, {{"asked-cell", none}});
            QVERIFY(editor.document().session().state()["asked-cell"].isNull());
        }
    }

    void numbersAreAToggleAndNoPathCrossesThem() {
        const Home home;
        PathsEditor editor(home, "S...\n....\n....\n...G\n");
        const Runner astar = editor.raceOnly({{Algorithm::AStar}}).back();
        QVERIFY(editor.legend().contains("g h f"));
        for (const double zoom : {36.0, 72.0}) {
            editor.paths().camera().setZoom(zoom);
            QCoreApplication::processEvents();
            // The path runs along the diagonal, through the middle and the top left corner.
            const QRect number = zoom < 54 ? QRect(13, 15, 10, 6) : QRect(8, 8, 14, 7);
            const QImage numbered = cellPicture(editor, {1, 1});
            QCOMPARE(countOf(numbered.copy(number), astar.colour), 0);
            QVERIFY(countOf(numbered, astar.colour) > 0);
            const QImage offThePath = cellPicture(editor, {1, 0});
            editor.press(Qt::Key_N);
            QCoreApplication::processEvents();
            QVERIFY(countOf(cellPicture(editor, {1, 1}).copy(number), astar.colour) > 0);
            QVERIFY(cellPicture(editor, {1, 0}) != offThePath && !editor.legend().contains("g h f"));
            editor.press(Qt::Key_N);
        }
        editor.press(Qt::CTRL | Qt::Key_0);
        QTRY_VERIFY(editor.legend().contains("zoom in for numbers"));
    }

    void jumpPointSearchShowsItsScansAndForcedNeighbours() {
        const Home home;
        PathsEditor editor(home, pocket);
        const Runner jps = editor.raceOnly({{Algorithm::Jps}}).back();
        QVERIFY(editor.legend().contains("forced neighbour") && editor.legend().contains("scan to a dead end"));
        editor.press(Qt::CTRL | Qt::Key_Home);
        const QImage unscanned = cellPicture(editor, {3, 4});
        editor.press(Qt::Key_F10);
        QVERIFY(cellPicture(editor, {3, 4}) != unscanned);
        const auto forced = explainStep(*jps.trace, *jps.context, 1).forced;
        QVERIFY(!forced.empty());
        for (const ForcedNeighbour& each : forced)
            QVERIFY(countOf(cellPicture(editor, each.cell), 0xffd23f) > 0 &&
                    countOf(cellPicture(editor, each.wall), 0xffd23f) > 0);
        editor.press(Qt::Key_F10);
        QCOMPARE(cellPicture(editor, {3, 4}), unscanned);
    }

    void aBidirectionalSearchShowsItsTwoSides() {
        const Home home;
        PathsEditor editor(home, pocket);
        const Runner both = editor.raceOnly({{Algorithm::Bidirectional}}).back();
        QVERIFY(colourDistance(both.colour, both.backwardColour) > 50 &&
                editor.legend().contains("open from the goal"));
        goToStep(editor, 2);
        const QImage nearStart = cellPicture(editor, {0, 3});
        const QImage nearGoal = cellPicture(editor, {13, 3});
        QVERIFY(countOf(nearStart, both.colour) > 0 && countOf(nearStart, both.backwardColour) == 0);
        QVERIFY(countOf(nearGoal, both.colour) == 0 && countOf(nearGoal, both.backwardColour) > 0);
    }

    void titlesStandAboveTheirViewsAndCount() {
        const Home home;
        PathsEditor editor(home, pocket);
        const std::vector<Runner> runners =
            editor.raceOnly({{Algorithm::Recursive}, {Algorithm::AStar}, {Algorithm::AStar, Heuristic::Manhattan, 2}});
        editor.press(Qt::CTRL | Qt::Key_D);
        QCoreApplication::processEvents();
        QWidget* stage = editor.workspace().centralWidget();
        const auto titles = stage->findChildren<SearchTitle*>();
        const auto views = stage->findChildren<MapView*>();
        QCOMPARE(titles.size(), 3);
        QCOMPARE(titles[2]->name(), "A* (Manhattan, weight 2)");
        const QImage doubled = pictureOf(*stage, 2);
        for (int i = 0; i < 3; ++i) {
            QCOMPARE(titles[i]->geometry().bottomLeft() + QPoint(0, 1), views[i]->pos());
            QCOMPARE(doubled.pixel(2 * titles[i]->pos() + QPoint(2, 2)), runners[i].colour.rgb());
        }
        QCOMPARE(
            titles[1]->counts(),
            QString("cost %1, %2 expanded").arg(runners[1].route->cost, 0, 'f', 2).arg(runners[1].route->expanded));
        goToStep(editor, 5);
        QCOMPARE(titles[1]->counts(), "5 expanded");

        QTest::mouseClick(titles[2], Qt::LeftButton);
        QCOMPARE(editor.race().focus(), 2);
        dragThrough(views[0], {views[0]->projection().centreOf({3, 4}).toPoint()}, Qt::LeftButton, AskTool::modifiers);
        QTRY_VERIFY(editor.race().focus() == 0 && said(editor).contains(answerOf(runners[0], {3, 4})));
    }

    void theLiveCountEndsAtTheSearchsOwn() {
        const Home home;
        PathsEditor editor(home, "S.#...\n..#.#.\n....#G\n.##...\n");
        editor.press(Qt::Key_S);
        editor.drag({{0, 3}}, Qt::ControlModifier);
        for (const Runner& runner : editor.raceOnly(everySearch()))
            QCOMPARE(editor.race().expandedBy(runner), runner.route->expanded);
    }

    void anyTwoSearchesDifferInColour() {
        const auto lightAgain = qScopeGuard([] { applyTheme(Theme::Light); });
        QList<QColor> grounds;
        for (const Terrain& terrain : defaultTerrains())
            grounds << QColor(terrain.colour);
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            grounds << QApplication::palette().window().color() << QApplication::palette().base().color();
        }
        std::mt19937 random(15);
        for (unsigned race = 0; race < 24; ++race) {
            std::vector<SearchOptions> searches(maxSearches);
            for (SearchOptions& search : searches)
                search.algorithm =
                    race == 0 ? Algorithm::AStar : static_cast<Algorithm>(random() % algorithmNames.size());
            const QList<QColor> colours = coloursOf(searches);
            for (qsizetype i = 0; i < colours.size(); ++i)
                for (const QColor& other : colours.first(i) + grounds)
                    QVERIFY2(colourDistance(colours[i], other) >= 25, qPrintable(colours[i].name() + other.name()));
            searches.resize(1 + race % maxSearches);
            QCOMPARE(coloursOf(searches), colours.first(std::ssize(searches)));
        }
    }

    void theMapHasTheMiddleAndAnOlderLayoutGainsTheExplanation() {
        const Home home;
        {
            PathsEditor editor(home);
            QVERIFY(editor.view()->width() > editor.width() / 2 && editor.view()->height() > editor.height() / 2);
            QVERIFY(editor.view()->rect().contains(editor.view()->mapFrom(&editor, editor.rect().center())));
            QVERIFY(!editor.part<PseudoCodeView>()->visibleRegion().isEmpty());
        }
        QMainWindow older;
        older.resize(1366, 620);
        older.setCentralWidget(new QWidget);
        for (const auto& [name, area] : {std::pair{"terrain", Qt::LeftDockWidgetArea},
                                         {"rules", Qt::LeftDockWidgetArea},
                                         {"minimap", Qt::LeftDockWidgetArea},
                                         {"queries", Qt::RightDockWidgetArea},
                                         {"open-list", Qt::RightDockWidgetArea},
                                         {"searches", Qt::BottomDockWidgetArea},
                                         {"frontier", Qt::BottomDockWidgetArea}}) {
            auto* dock = new QDockWidget;
            dock->setObjectName(name);
            dock->setWidget(new QTextEdit);
            older.addDockWidget(area, dock);
        }
        older.show();
        QSettings().setValue("layout/paths", older.saveState());
        older.hide();
        PathsEditor editor(home);
        const auto* code = editor.part<PseudoCodeView>();
        QCOMPARE(code->visibleRegion().boundingRect(), code->rect());
        QCOMPARE(code->size().expandedTo(code->sizeHint()), code->size());
    }
};

GRIDWRIGHT_TEST("explaining_test", ExplainingTest)

} // namespace explaining_test

#include "explaining_test.moc"
