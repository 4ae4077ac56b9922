// How maps of every shape are drawn, with their barriers and links, and the overlays that follow the pointer.
#include "support/editor/paths_editor.h"
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "widgets/paths/race_view.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPainter>

#include <random>

namespace map_drawing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Kind = Shape::Kind;
const std::array<Shape, 5> shapes{{{},
                                   {Kind::HexRows},
                                   {Kind::HexRows, Shape::Stagger::Even},
                                   {Kind::HexColumns},
                                   {Kind::HexColumns, Shape::Stagger::Even}}};

Map openMap(Size size, Shape shape = {}) {
    return {.grid = Grid(size), .shape = shape};
}

/// With A* alone.
void show(PathsEditor& editor, const Map& map, std::optional<Cell> start = {}, std::optional<Cell> goal = {}) {
    Paths paths = editor.document().scenario().paths;
    paths.queries.front().start = start;
    paths.queries.front().goal = goal;
    paths.searches = {{Algorithm::AStar}};
    editor.document().submit("Map", ReplaceMap{map, paths});
    editor.results();
    QVERIFY(editor.document().map() == map);
}

QImage sceneOf(MapView& view) {
    QImage image(view.size(), QImage::Format_RGB32);
    QPainter painter(&image);
    view.drawScene(painter);
    painter.end();
    return image;
}

int difference(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
}

int countNear(const QImage& image, QPointF centre, int reach, QRgb colour) {
    int count = 0;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            count += difference(image.pixel(centre.toPoint() + QPoint(x, y)), colour) < 60;
    return count;
}

/// The cell with the nearest centre, by trying them all, unless the pixel is within `margin` of a tie.
std::optional<Cell> nearestCell(const Projection& view, Rect cells, QPointF pixel, double margin) {
    std::vector<std::pair<double, Cell>> distances;
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x)
            distances.emplace_back(QLineF(pixel, view.centreOf({x, y})).length(), Cell{x, y});
    std::ranges::partial_sort(distances, distances.begin() + 2, {}, &std::pair<double, Cell>::first);
    return distances[1].first - distances[0].first > margin ? std::optional(distances[0].second) : std::nullopt;
}

} // namespace

class MapDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void eachPixelShowsTheNearestCell() {
        std::mt19937 random(3);
        for (const Shape shape : shapes)
            for (const double zoom : {2.6, 5.0, 11.3, 40.0})
                for (const double ratio : {1.0, 2.0}) {
                    Map map = openMap({14, 11}, shape);
                    for (int i = 0; i < 90; ++i)
                        map.grid.set({static_cast<int>(random() % 14), static_cast<int>(random() % 11)},
                                     map.terrains[random() % map.terrains.size()].id);
                    const QSize size(static_cast<int>(12 * zoom), static_cast<int>(15 * zoom));
                    const Projection view{QPointF(-3.3, 1.7) * zoom, zoom, size, shape};
                    MapPicture picture;
                    picture.update(map);
                    Raster raster;
                    picture.compose(raster, view, ratio);
                    QImage frame(size * ratio, QImage::Format_RGB32);
                    frame.setDevicePixelRatio(ratio);
                    picture.magnify(raster, view, 0x123456, frame);
                    for (int i = 0; i < 300; ++i) {
                        const QPoint pixel(static_cast<int>(random() % frame.width()),
                                           static_cast<int>(random() % frame.height()));
                        const QPointF point = (pixel + QPointF(0.5, 0.5)) / ratio;
                        const auto cell = nearestCell(view, map.grid.bounds().grown(5), point, zoom < 7 ? 0.01 : 2.1);
                        if (!cell) continue;
                        QVERIFY(view.cellAt(point) == *cell);
                        QCOMPARE(frame.pixel(pixel) & 0xffffff,
                                 map.grid.bounds().contains(*cell) ? map.terrainAt(*cell).colour & 0xffffff : 0x123456);
                    }
                }
    }

    void outlinesHoldJustTheirCells() {
        for (const Shape shape : shapes)
            for (const Rect cells : {Rect{2, 2, 1, 1}, Rect{3, 2, 1, 5}, Rect{2, 3, 5, 1}, Rect{1, 1, 4, 3}}) {
                const Projection view{{7, 9}, 20, {300, 300}, shape};
                const QPolygonF outline = view.outlineOf(cells);
                qsizetype sides = 0;
                for (int y = 0; y < 9; ++y)
                    for (Cell cell{0, y}; cell.x < 9; ++cell.x) {
                        QCOMPARE(outline.containsPoint(view.centreOf(cell), Qt::OddEvenFill), cells.contains(cell));
                        for (const Cell step : steps) {
                            if (!shape.shareSide(cell, cell + step)) continue;
                            sides += cells.contains(cell) && !cells.contains(cell + step);
                            const QPointF near = 0.7 * view.centreOf(cell) + 0.3 * view.centreOf(cell + step);
                            QVERIFY(view.sideAt(near) == std::pair(cell, cell + step));
                        }
                    }
                QCOMPARE(view.outlineOf({0, 0, 9, 9}, [&](Cell cell) { return cells.contains(cell); }).size(), sides);
            }
    }

    void aMarkFillsItsOwnCell() {
        for (const Shape shape : shapes)
            for (const Cell cell : {Cell{1, 1}, Cell{2, 2}}) {
                const Projection view{{}, 40, {200, 200}, shape};
                QImage image(200, 200, QImage::Format_RGB32);
                image.fill(Qt::white);
                QPainter painter(&image);
                drawMark(painter, Mark::Current, visibleBoxOf(cell, view), Qt::red, shape);
                painter.end();
                for (const QPointF corner : view.polygonOf(cell, 4))
                    QCOMPARE(image.pixelColor(corner.toPoint()), QColor(Qt::red));
                for (const QPointF corner : view.polygonOf(cell, -4))
                    QCOMPARE(image.pixelColor(corner.toPoint()), QColor(Qt::white));
            }
    }

    void fittingAndTheKeyboardFollowTheShape() {
        const Home home;
        PathsEditor editor(home, "..\n");
        for (const Shape shape : shapes) {
            show(editor, openMap({30, 20}, shape));
            const Projection view = editor.view()->projection();
            for (const Cell corner : {Cell{0, 0}, Cell{29, 1}, Cell{1, 19}, Cell{29, 19}})
                QVERIFY(QRectF(editor.view()->rect()).contains(view.polygonOf(corner).boundingRect()));
            editor.paths().camera().setZoom(90);
            hover(editor.view(), editor.at({15, 10}));
            for (int i = 0; i < 9; ++i)
                QTest::keyClick(editor.view(), Qt::Key_Down);
            QVERIFY(editor.view()->hoveredCell() == (Cell{15, 19}));
            QVERIFY(editor.view()->rect().contains(editor.at({15, 19})));
        }
    }

    void barriersDifferInForm() {
        const Home home;
        PathsEditor editor(home, "..\n");
        for (const Shape shape : shapes)
            for (Moves left = shape.sides({2, 2}); left != 0;) {
                const Cell a{2, 2};
                const Cell b = a + steps[takeFirst(left)];
                Map map = openMap({5, 5}, shape);
                const QRgb ground = map.terrains.front().colour;
                // How much of the side is inked, and whether there is ink just inside each cell.
                const auto look = [&](const Barrier& barrier) {
                    map.barriers = {};
                    map.barriers.add(barrier);
                    show(editor, map);
                    const QImage scene = sceneOf(*editor.view());
                    const Projection view = editor.view()->projection();
                    const auto inked = [&](QPointF at) { return difference(scene.pixel(at.toPoint()), ground) > 150; };
                    const QLineF side = view.sideBetween(a, b);
                    int along = 0;
                    for (int i = 1; i < 30; ++i)
                        along += inked(side.pointAt(i / 30.0));
                    const QPointF forth = (view.centreOf(b) - view.centreOf(a)) / view.zoom * 8;
                    return std::tuple(along == 29, inked(side.center() - forth), inked(side.center() + forth));
                };
                QVERIFY(look({a, b}) == std::tuple(true, false, false));
                QVERIFY(editor.legend().contains("thin wall") && !editor.legend().contains("low wall"));
                QVERIFY(look({a, b, false, true}) == std::tuple(false, false, false));
                QVERIFY(editor.legend().contains("low wall") && !editor.legend().contains("thin wall"));
                QVERIFY(look({a, b, true}) == std::tuple(true, true, false));
                hover(editor.view(), editor.at(b));
                QCOMPARE(editor.view()->hoverText(), QStringList("one-way step to 2,2"));
            }
    }

    void aThinWallShowsFromAfarUntilItIsUndone() {
        const Home home;
        PathsEditor editor(home, "..\n");
        show(editor, openMap({3000, 3000}));
        const QImage before = sceneOf(*editor.view());
        Barriers wall;
        for (int y = 0; y < 3000; ++y)
            wall.add({{1471, y}, {1472, y}});
        editor.document().submit("Wall", SetBarriers{wall});
        editor.results();
        const QRgb ground = editor.document().map().terrains.front().colour;
        QVERIFY(countNear(sceneOf(*editor.view()), editor.at({1471, 1500}), 2, ground) <= 20);
        const QImage small = thumbnail(editor.document().map(), {216, 216}, 0);
        QVERIFY(countNear(small, {106, 108}, 2, ground) <= 20);
        editor.document().history().undo();
        editor.results();
        QVERIFY(sceneOf(*editor.view()) == before);
    }

    void aPathHopsThroughALink() {
        const Home home;
        PathsEditor editor(home, "..\n");
        for (const Shape shape : shapes) {
            Map map = openMap({20, 12}, shape);
            map.links = Links{{{3, 8}, {17, 8}, 1.5, true}};
            show(editor, map, Cell{1, 8}, Cell{19, 8});
            const Runner& runner = editor.results().front();
            QVERIFY(runner.route->cost < 6);
            QVERIFY(editor.legend().contains("link"));
            const QPolygonF curve = hopBetween(editor.at({3, 8}), editor.at({17, 8}));
            // The finished path, and the trail of the step before.
            for (const qint64 step : {editor.race().length(), editor.race().length() - 1}) {
                editor.race().seek(step);
                const QImage scene = sceneOf(*editor.view());
                QCOMPARE(countNear(scene, editor.at({9, 8}), 8, runner.colour.rgb()), 0);
                QVERIFY(countNear(scene, curve[20], 8, runner.colour.rgb()) > 5);
            }
            editor.race().seek(editor.race().length());
            hover(editor.view(), editor.at({17, 8}));
            QVERIFY(editor.view()->hoverText().contains("one-way link from 3,8, cost 1.5"));
        }
    }

    void theRaceFollowsBarriersLinksAndShape() {
        const Home home;
        PathsEditor editor(home, "S...G\n");
        editor.raceOnly({{Algorithm::AStar}, {Algorithm::Jps}});
        Barriers barriers;
        barriers.add({{1, 0}, {0, 0}, true});
        barriers.add({{2, 0}, {3, 0}});
        editor.document().submit("Barriers", SetBarriers{barriers});
        QCOMPARE(editor.results()[0].route->outcome, Outcome::Unreachable);
        QCOMPARE(editor.results()[1].route->outcome, Outcome::Refused);
        QVERIFY(!editor.results()[1].route->reason.empty());
        // The start reaches two regions.
        QVERIFY(editor.race().sealedOff()->contains({2, 0}) && !editor.race().sealedOff()->contains({3, 0}));
        editor.document().submit("Links", SetLinks{Links{{{1, 0}, {4, 0}, 7}}});
        QCOMPARE(editor.results()[0].route->cost, 8.0);
    }

    void theRangeFollowsThePointer() {
        const Home home;
        PathsEditor editor(home, "..\n");
        Map map = openMap({21, 21}, {Kind::HexRows});
        show(editor, map, Cell{4, 4});
        const auto isShown = [&](Cell cell) {
            const QPointF offCentre = editor.at(cell) + QPointF(editor.view()->projection().zoom * 0.35, 0);
            return difference(sceneOf(*editor.view()).pixel(offCentre.toPoint()), map.terrains.front().colour) > 40;
        };
        auto* cost = [&] {
            editor.view()->setFocus();
            editor.press(Qt::SHIFT | Qt::Key_R);
            return editor.part<QDoubleSpinBox>("Cost");
        }();
        QVERIFY(cost->isVisible());
        cost->selectAll();
        QTest::keyClicks(cost, "3\r");
        QVERIFY(editor.legend().contains("within a cost of 3"));
        QTRY_VERIFY(isShown({6, 4}) && !isShown({9, 4})); // At the start.

        hover(editor.view(), editor.at({12, 12}));
        QTRY_VERIFY(editor.view()->hoverText().contains("cells in range: 37")); // 1 + 6 + 12 + 18.
        QVERIFY(isShown({14, 12}) && !isShown({6, 4}));
        editor.document().submit("Links", SetLinks{Links{{{12, 12}, {3, 17}, 2, true}}});
        QTRY_VERIFY(editor.view()->hoverText().contains("cells in range: 44"));

        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(editor.view(), &leave);
        auto* stage = editor.part<RaceView>();
        QImage exported(stage->size(), QImage::Format_RGB32);
        stage->print(exported);
        QVERIFY(difference(exported.pixel(editor.at({14, 12}) + QPoint(7, 0)), map.terrains.front().colour) > 40);

        const QJsonObject state = editor.document().session().state();
        cost->setValue(9);
        editor.trigger("None");
        QVERIFY(!cost->isVisible() && !isShown({14, 12}));
        editor.document().session().open(state);
        editor.document().session().restore();
        QVERIFY(editor.legend().contains("within a cost of 3"));
    }

    void onlyHighWallsStopTheView() {
        const Home home;
        PathsEditor editor(home, "..\n");
        Map map = openMap({30, 1});
        map.barriers.add({{11, 0}, {12, 0}, false, true});
        map.barriers.add({{13, 0}, {14, 0}});
        map.barriers.add({{10, 0}, {9, 0}, true});
        show(editor, map);
        editor.trigger("Field of View");
        editor.part<QDoubleSpinBox>("Radius")->setValue(6);
        hover(editor.view(), editor.at({10, 0}));
        QTRY_VERIFY(editor.view()->hoverText().contains("cells in sight: 10")); // From 4 to 13.
    }

    void theWorldHasTheSameMarksAndOverlays() {
        const Home home;
        WorldEditor editor(home);
        Map map = openMap({12, 12}, {Kind::HexColumns});
        map.barriers.add({{0, 0}, {0, 1}});
        Paths paths = editor.document().scenario().paths;
        paths.queries.front().start = paths.queries.front().goal = std::nullopt;
        editor.document().submit("Map", ReplaceMap{map, paths});
        editor.trigger("Range");
        editor.part<QDoubleSpinBox>("Cost")->setValue(1);
        QVERIFY(editor.part<QLabel>("Legend")->text().contains("thin&nbsp;wall"));
        QCoreApplication::processEvents();
        hover(editor.map(), editor.at({5, 5}));
        QTRY_VERIFY(editor.map()->hoverText().contains("cells in range: 7"));
    }
};

GRIDWRIGHT_TEST("map_drawing_test", MapDrawingTest)

} // namespace map_drawing_test

#include "map_drawing_test.moc"
