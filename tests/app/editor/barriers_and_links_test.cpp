// The Barrier and Link tools, and the editing of maps that have barriers, links or hexagons, through real events.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMimeData>
#include <QRadioButton>
#include <QSpinBox>
#include <QTableView>
#include <QToolBar>

#include <map>

namespace barriers_and_links_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Shape hexRows{Shape::Kind::HexRows};
constexpr std::array<Shape, 5> allShapes{{{},
                                          hexRows,
                                          {Shape::Kind::HexRows, Shape::Stagger::Even},
                                          {Shape::Kind::HexColumns},
                                          {Shape::Kind::HexColumns, Shape::Stagger::Even}}};

Barriers barriersOf(const std::vector<Barrier>& list) {
    Barriers barriers;
    for (const Barrier& barrier : list)
        barriers.add(barrier);
    return barriers;
}

/// Has a map with no stops, which would be dragged instead of what is beneath them.
class MapEditor : public PathsEditor {
public:
    MapEditor(const Home& home, Map map) : PathsEditor(home, "S.G\n") {
        document().replace({.map = std::move(map)});
        QCoreApplication::processEvents();
    }

    const Map& map() { return document().map(); }
    int steps() { return document().history().count(); }
    QPoint pixel(Point point) { return view()->projection().pixelOf(point).toPoint(); }

    /// Just inside `own`, by its side with `beyond`.
    QPoint by(Cell own, Cell beyond) { return at(own) + (at(beyond) - at(own)) * 0.4; }

    QString barriers() {
        QStringList list;
        for (const auto& [from, to, oneWay, low] : map().barriers.all())
            list << QString::fromStdString(toString(from) + (oneWay ? '>' : low ? ':' : '|') + toString(to));
        return list.join(' ');
    }
};

/// The corners at which just one barrier ends, or nothing if three meet at any.
std::optional<std::vector<Point>> looseEnds(const Map& map) {
    std::map<std::pair<long, long>, std::vector<Point>> corners;
    for (const Barrier& barrier : map.barriers.all())
        for (const Point end : map.shape.sideBetween(barrier.from, barrier.to))
            corners[{std::lround(end.x * 10 + 0.123), std::lround(end.y * 10 + 0.123)}].push_back(end);
    std::vector<Point> ends;
    for (const auto& [place, meeting] : corners) {
        if (meeting.size() > 2) return std::nullopt;
        if (meeting.size() == 1) ends.push_back(meeting.front());
    }
    return ends;
}

} // namespace

class BarriersAndLinksTest : public QObject {
    Q_OBJECT

private slots:
    void aWallAndALinkMoveThePathAndSurviveUndoSaveAndReopen() {
        const Home home;
        PathsEditor editor(home, "......\nS....G\n......\n");
        const auto pixel = [&](Point point) { return editor.view()->projection().pixelOf(point).toPoint(); };
        editor.press(Qt::Key_T);
        dragThrough(editor.view(), {pixel({2.5F, -0.5F}), pixel({2.5F, 2.5F})});
        QCOMPARE(editor.results()[1].route->outcome, Outcome::Unreachable);
        editor.press(Qt::Key_K);
        editor.drag({{1, 1}, {3, 1}, {4, 1}});
        QCOMPARE(editor.results()[1].route->cost, 3.0);
        QCOMPARE(editor.document().history().count(), 2);
        const Map drawn = editor.document().map();

        editor.press(Qt::CTRL | Qt::Key_Z);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.results()[1].route->cost, 5.0);
        editor.press(Qt::CTRL | Qt::Key_Y);
        editor.press(Qt::CTRL | Qt::Key_Y);
        {
            const Answers answers{choose(home.path("stairs"))};
            editor.press(Qt::CTRL | Qt::Key_S);
        }
        PathsEditor reopened(home);
        QVERIFY(reopened.file().open(home.path("stairs.gridwright")));
        QVERIFY(reopened.document().map() == drawn);
    }

    void aClickDrawsTheChosenKindOnOneSide() {
        const Home home;
        MapEditor editor(home, {Grid({6, 5})});
        editor.press(Qt::Key_T);
        dragThrough(editor.view(), {editor.by({1, 1}, {2, 1})});
        QCOMPARE(editor.barriers(), "1,1|2,1");
        QTest::keyClick(editor.part<QComboBox>("Kind of barrier"), Qt::Key_Down);
        dragThrough(editor.view(), {editor.by({1, 1}, {2, 1})});
        QCOMPARE(editor.barriers(), "1,1:2,1");

        editor.press(Qt::SHIFT | Qt::Key_T);
        dragThrough(editor.view(), {editor.by({1, 1}, {2, 1})});
        QCOMPARE(editor.barriers(), "2,1>1,1"); // The step that is barred.
        dragThrough(editor.view(), {editor.by({2, 1}, {1, 1})});
        QCOMPARE(editor.barriers(), "1,1>2,1");
        editor.press(Qt::Key_X);
        dragThrough(editor.view(), {editor.by({2, 1}, {1, 1})});
        QCOMPARE(editor.barriers(), "2,1>1,1");

        dragThrough(editor.view(), {editor.by({2, 1}, {1, 1})}, Qt::RightButton);
        dragThrough(editor.view(), {editor.by({0, 0}, {-1, 0})});
        QCOMPARE(editor.barriers(), "");
        QCOMPARE(editor.steps(), 6);
        QCOMPARE(editor.bannerText(), "");
    }

    void aLedgeKeepsItsHandRoundACorner() {
        const Home home;
        MapEditor editor(home, {Grid({6, 5})});
        editor.press(Qt::SHIFT | Qt::Key_T);
        editor.press(Qt::SHIFT | Qt::Key_T);
        // It overshoots the corner and comes back, and ends on the far side of the line.
        dragThrough(editor.view(), {editor.by({1, 1}, {1, 2}), editor.pixel({3.4F, 1.5F}), editor.pixel({2.5F, 1.5F}),
                                    editor.by({3, 0}, {2, 0})});
        QCOMPARE(editor.barriers(), "3,0>2,0 3,1>2,1 1,2>1,1 2,2>2,1");
    }

    void aShakyDragDrawsOneUnbrokenWall() {
        const Home home;
        Random random(16);
        for (const Shape shape : allShapes) {
            MapEditor editor(home, {.grid = Grid({20, 20}), .shape = shape});
            editor.press(Qt::Key_T);
            for (int round = 0; round < 30; ++round) {
                const auto between = [&](int low, int high) {
                    return static_cast<float>(random.between(low, high)) / 100;
                };
                const Point from{between(200, 600), between(200, 1500)};
                const Point to{between(1000, 1500), between(200, 1500)};
                const auto turned = [&](Point point) { return round % 2 == 0 ? point : Point{point.y, point.x}; };
                const int moves = round % 3 == 0 ? 1 : 40;
                QList<QPoint> points;
                for (int i = 0; i <= moves; ++i)
                    points << editor.pixel(turned(from + (to - from) * (static_cast<float>(i) / moves) +
                                                  Point{between(-12, 12), between(-12, 12)}));
                dragThrough(editor.view(), points);

                const auto ends = looseEnds(editor.map());
                QVERIFY2(ends && ends->size() == 2, qPrintable(editor.barriers()));
                for (const Point end : {turned(from), turned(to)})
                    QVERIFY(
                        std::ranges::any_of(*ends, [&](Point loose) { return (loose - end).squaredLength() < 1.5; }));
                QCOMPARE(editor.document().history().index(), 1);
                editor.press(Qt::CTRL | Qt::Key_Z);
                QVERIFY(editor.map().barriers.empty());
            }
        }
    }

    void erasingAWallSparesThoseThatMeetIt_data() {
        QTest::addColumn<Qt::MouseButton>("button");
        QTest::addColumn<Qt::KeyboardModifier>("modifier");
        QTest::newRow("right button") << Qt::RightButton << Qt::NoModifier;
        QTest::newRow("shift") << Qt::LeftButton << Qt::ShiftModifier;
    }

    void erasingAWallSparesThoseThatMeetIt() {
        QFETCH(Qt::MouseButton, button);
        QFETCH(Qt::KeyboardModifier, modifier);
        const Home home;
        MapEditor editor(
            home, {.grid = Grid({6, 5}),
                   .barriers = barriersOf({{{1, 1}, {1, 2}}, {{2, 1}, {2, 2}}, {{3, 1}, {3, 2}}, {{1, 1}, {2, 1}}})});
        editor.press(Qt::Key_T);
        const QPoint start = editor.by({1, 1}, {1, 2});
        dragThrough(editor.view(), {start, editor.pixel({3.5F, 1.4F}), start}, button, modifier);
        hover(editor.view(), editor.by({1, 0}, {2, 0}));
        hover(editor.view(), editor.by({1, 2}, {2, 2}));
        QCOMPARE(editor.barriers(), "1,1|2,1");
        QCOMPARE(editor.steps(), 1);
    }

    void bothToolsWorkByKeyboardAlone() {
        const Home home;
        MapEditor editor(home, {Grid({6, 5})});
        editor.press(Qt::Key_T);
        for (const QKeyCombination key :
             QList<QKeyCombination>{Qt::CTRL | Qt::Key_Up, Qt::CTRL | Qt::Key_Left, Qt::Key_Down})
            editor.press(key);
        QTest::keyPress(editor.view(), Qt::Key_Return);
        editor.press(Qt::Key_Right);
        editor.press(Qt::Key_Right);
        QTest::keyRelease(editor.view(), Qt::Key_Return);
        editor.press(Qt::Key_Z);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.barriers(), "0,0|0,1 1,0|1,1 2,0|2,1 2,1|3,1");
        editor.press(Qt::Key_Menu);
        QCOMPARE(editor.barriers(), "0,0|0,1 1,0|1,1 2,0|2,1");

        for (const Qt::Key key : {Qt::Key_K, Qt::Key_Return, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            editor.press(key);
        QVERIFY(*editor.map().links == (Links{{{2, 1}, {2, 3}}}));
    }

    void linksAreClickedOutMovedAndRemoved() {
        const Home home;
        MapEditor editor(home, {Grid({8, 6})});
        editor.press(Qt::Key_K);
        editor.part<QDoubleSpinBox>("Cost of new links")->setValue(2.5);
        editor.trigger("Draw One-Way Links");
        editor.drag({{1, 1}});
        dragThrough(editor.view(), {{100, 100}, {110, 90}}, Qt::MiddleButton);
        editor.drag({{5, 2}});
        QVERIFY(*editor.map().links == (Links{{{1, 1}, {5, 2}, 2.5, true}}));

        editor.drag({{1, 1}, {5, 2}, {-2, 3}});
        editor.drag({{5, 2}, {6, 4}}, Qt::ShiftModifier);
        QVERIFY(*editor.map().links == (Links{{{0, 3}, {5, 2}, 2.5, true}, {{5, 2}, {6, 4}, 2.5, true}}));
        dragThrough(editor.view(), {editor.at({0, 3})}, Qt::RightButton);
        QCOMPARE(editor.steps(), 4);

        // None of these leaves a link, or half of one.
        editor.drag({{2, 2}});
        editor.press(Qt::Key_Escape);
        editor.drag({{3, 3}});
        dragThrough(editor.view(), {editor.at({6, 4})}, Qt::RightButton);
        editor.drag({{2, 2}, {3, 2}, {2, 2}});
        editor.drag({{4, 4}});
        editor.press(Qt::Key_B);
        editor.press(Qt::Key_K);
        editor.drag({{1, 4}});
        QVERIFY(*editor.map().links == (Links{{{5, 2}, {6, 4}, 2.5, true}}));
        QCOMPARE(editor.steps(), 4);
    }

    void theMapHoldsStillWhenItsViewChangesDuringAStroke() {
        const Home home;
        MapEditor editor(home, {Grid({8, 12})});
        const QPoint first = editor.at({1, 9});
        const QPoint last = editor.at({6, 9});
        QTest::mousePress(editor.view(), Qt::LeftButton, {}, first);
        editor.resize(editor.width(), editor.height() - 60);
        QCoreApplication::processEvents();
        QCOMPARE(editor.at({6, 9}), last);
        QTest::mouseRelease(editor.view(), Qt::LeftButton, {}, first);
        QVERIFY(editor.at({6, 9}).y() < last.y());
    }

    void aLinkEndsOnTheGoalAndTheDockKeepsItsSelection() {
        const Home home;
        PathsEditor editor(home, "S.....\n......\n.....G\n");
        editor.press(Qt::Key_K);
        editor.drag({{1, 1}, {2, 1}});
        editor.drag({{3, 0}});
        editor.drag({{5, 2}});
        editor.drag({{1, 2}, {2, 2}});
        QVERIFY(editor.document().map().links->at(1) == (Link{{3, 0}, {5, 2}}));

        editor.workspace().raiseDocks({"links"});
        clickCell(editor.part<QTableView>("Links"), 1);
        dragThrough(editor.view(), {editor.at({1, 1})}, Qt::RightButton);
        editor.trigger("Remove Link");
        QVERIFY(*editor.document().map().links == (Links{{{1, 2}, {2, 2}}}));
    }

    void theDockRevealsAndEditsOneOfManyLinks() {
        const Home home;
        Links links;
        for (int i = 0; i < 100'000; ++i)
            links.push_back({{i % 400, i / 400}, {i % 400 + 1, i / 400 + 2}});
        MapEditor editor(home, {.grid = Grid({420, 260}), .links = links});
        editor.press(Qt::CTRL | Qt::Key_0);
        editor.workspace().raiseDocks({"links"});
        auto* table = editor.part<QTableView>("Links");
        const auto problem = [&] { return editor.workspace().findChild<QLabel*>("link problem")->text(); };
        constexpr int last = 99'999;
        clickCell(table, last);
        QVERIFY(editor.view()->rect().contains(editor.at({399, 249})));

        for (const auto& [column, text, reason] : {std::tuple{0, "400,251", "to itself"},
                                                   {1, "999,0", "outside"},
                                                   {1, "there", "x,y"},
                                                   {2, "-1", "from 0 to"},
                                                   {2, "nan", "from 0 to"},
                                                   {2, "dear", "a number"}}) {
            typeInCell(table, last, column, text);
            QVERIFY2(problem().contains(reason), qPrintable(problem()));
        }
        QCOMPARE(editor.steps(), 0);
        typeInCell(table, last, 1, "3,4");
        typeInCell(table, last, 2, "0.125");
        clickCell(table, last, 3);
        QTest::mouseDClick(table->viewport(), Qt::LeftButton, {},
                           table->visualRect(table->model()->index(last, 3)).center());
        editor.trigger("Reverse Link");
        QVERIFY(editor.map().links->back() == (Link{{3, 4}, {399, 249}, 0.125, true}) && problem().isEmpty());
        editor.trigger("Remove Link");
        QCOMPARE(table->model()->rowCount(), last);
        editor.document().history().setIndex(0);
        QVERIFY(*editor.map().links == links);
    }

    void theEraserTakesWhatItCovers() {
        const Home home;
        MapEditor editor(home, {.grid = Grid({6, 5}),
                                .barriers = barriersOf({{{1, 1}, {2, 1}}, {{1, 1}, {1, 2}}}),
                                .links = Links{{{5, 4}, {3, 1}}, {{0, 0}, {4, 4}}}});
        editor.press(Qt::Key_E);
        editor.drag({{0, 1}, {1, 1}, {2, 1}, {4, 1}});
        QCOMPARE(editor.barriers(), "1,1|1,2");
        QVERIFY(*editor.map().links == (Links{{{0, 0}, {4, 4}}}));
        QCOMPARE(editor.steps(), 1);
    }

    void aSelectionCarriesItsBarriersAndLinks() {
        const Home home;
        const Map first{.grid = Grid({8, 6}),
                        .barriers = barriersOf({{{0, 0}, {1, 0}, true}}),
                        .links = Links{{{0, 0}, {1, 1}, 3}, {{0, 1}, {7, 5}}}};
        MapEditor editor(home, first);
        editor.press(Qt::Key_R);
        editor.drag({{0, 0}, {1, 1}});
        editor.drag({{0, 0}, {1, 1}, {3, 2}});
        QCOMPARE(editor.barriers(), "3,2>4,2");
        QVERIFY(*editor.map().links == (Links{{{3, 2}, {4, 3}, 3}, {{3, 3}, {7, 5}}}));
        editor.drag({{3, 2}, {7, 2}});
        QVERIFY2(editor.bannerText().contains("1 barrier and 1 link"), qPrintable(editor.bannerText()));
        editor.drag({{7, 2}, {3, 2}});
        editor.press(Qt::CTRL | Qt::Key_X);
        QVERIFY(editor.map().barriers.empty() && editor.map().links->size() == 1);
        QCOMPARE(editor.steps(), 4);
        editor.document().history().setIndex(0);
        QVERIFY(editor.map() == first);

        // Another process gets only the bytes.
        const QString type = "application/x-gridwright";
        auto* bytes = new QMimeData;
        bytes->setData(type, QGuiApplication::clipboard()->mimeData()->data(type));
        QGuiApplication::clipboard()->setMimeData(bytes);
        MapEditor other(home, {Grid({5, 5})});
        hover(other.view(), other.at({2, 1}));
        other.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(other.barriers(), "2,1>3,1");
        QVERIFY(*other.map().links == (Links{{{2, 1}, {3, 2}, 3}}) && other.steps() == 1);
    }

    void aSelectionOfManyBarriersMovesWhenItIsReleased() {
        const Home home;
        const Map maze = generateMap({.generator = Generator::ThinMaze, .size = {120, 120}});
        MapEditor editor(home, maze);
        editor.press(Qt::Key_R);
        editor.drag({{0, 0}, {99, 99}});
        editor.drag({{5, 5}, {8, 8}, {15, 25}});
        for (const Barrier& barrier : maze.barriers.from({0, 0, 99, 99}))
            QVERIFY(editor.map().barriers.between(barrier.from + Cell{10, 20}, barrier.to + Cell{10, 20}));
        QCOMPARE(editor.steps(), 1);
    }

    void paintFollowsTheShapeAndStopsAtWalls() {
        const Home home;
        MapEditor editor(home, {.grid = Grid({5, 4}), .shape = hexRows});
        editor.part<QSpinBox>("Brush size")->setValue(3);
        editor.press(Qt::Key_B);
        editor.drag({{1, 1}});
        QCOMPARE(editor.rows(), ".##..\n###..\n.##..\n.....\n");
        editor.press(Qt::Key_R);
        editor.drag({{0, 0}, {2, 2}});
        editor.drag({{1, 1}, {3, 2}});
        QCOMPARE(editor.rows(), ".....\n..##.\n..###\n..##.\n");

        editor.document().history().setIndex(0);
        editor.press(Qt::Key_T);
        dragThrough(editor.view(), {editor.pixel({-1, 1.3F}), editor.pixel({6, 1.3F})});
        editor.press(Qt::Key_F);
        editor.drag({{0, 0}});
        QCOMPARE(editor.rows(), "#####\n#####\n.....\n.....\n");
    }

    void mapsAreMadeReshapedAndResized() {
        const Home home;
        PathsEditor editor(home);
        const auto map = [&] { return editor.document().map(); };
        const auto* rule = editor.part<QRadioButton>();
        const Answers answers{fill({{"Width", 9}, {"Height", 7}, {"Shape", 2}, {"Stagger", 1}}),
                              fill({{"Shape", 1}, {"Stagger", 0}, {"Kind", 4}}), fill({{"Shape", 0}}),
                              fill({{"Width", 4}})};
        editor.trigger("New");
        QVERIFY(map().shape == allShapes.back() && !rule->isEnabled());
        editor.trigger("Generate");
        const Map maze = map();
        QVERIFY(maze == generateMap({.generator = Generator::ThinMaze, .size = {9, 7}, .shape = hexRows}));

        editor.trigger("Change Shape");
        const auto slanting = std::ranges::count_if(maze.barriers.all(), [](const Barrier& barrier) {
            return barrier.from.x != barrier.to.x && barrier.from.y != barrier.to.y;
        });
        QVERIFY(map().shape == Shape{} && rule->isEnabled());
        QVERIFY2(editor.bannerText().contains(QString("removed %1 barriers").arg(slanting)),
                 qPrintable(editor.bannerText()));
        const std::int64_t before = map().barriers.count();
        editor.trigger("Resize");
        QVERIFY(editor.bannerText().contains(QString("removed %1 barriers").arg(before - map().barriers.count())));
        editor.document().history().setIndex(1);
        QVERIFY(map() == maze);
    }

    void worldHasBothTools() {
        const Home home;
        MapEditor editor(home, {Grid({6, 5})});
        editor.showWorkspace("world");
        QCoreApplication::processEvents();
        editor.press(Qt::Key_T);
        dragThrough(editor.view(), {editor.by({1, 1}, {2, 1}), editor.by({1, 2}, {2, 2})});
        editor.press(Qt::Key_K);
        editor.drag({{0, 0}, {4, 4}});
        QCOMPARE(editor.barriers(), "1,1|2,1 1,2|2,2");
        QCOMPARE(cellText(editor.part<QTableView>("Links"), 0, 1), "4,4");
        QCoreApplication::processEvents();
        const auto* bar = editor.workspace().findChild<QToolBar*>("tools");
        QVERIFY(bar->widgetForAction(bar->actions().back())->isVisible()); // The options leave room for the rest.
    }
};

GRIDWRIGHT_TEST("barriers_and_links_test", BarriersAndLinksTest)

} // namespace barriers_and_links_test

#include "barriers_and_links_test.moc"
