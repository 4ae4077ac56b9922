// Shapes against plain geometry, and barriers against a plain set.
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/grid/barriers.h>

#include <cmath>
#include <set>

namespace shape_test {

using namespace gridwright;

namespace {

constexpr std::array<Shape, 5> shapes{{{},
                                       {Shape::Kind::HexRows, Shape::Stagger::Odd},
                                       {Shape::Kind::HexRows, Shape::Stagger::Even},
                                       {Shape::Kind::HexColumns, Shape::Stagger::Odd},
                                       {Shape::Kind::HexColumns, Shape::Stagger::Even}}};

bool near(Point a, Point b) {
    return (a - b).squaredLength() < 1e-6F;
}

std::vector<Cell> cellsIn(Rect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            cells.push_back({x, y});
    return cells;
}

} // namespace

class ShapeTest : public QObject {
    Q_OBJECT

private slots:
    void theStaggerIsTileds() {
        QVERIFY(near(shapes[1].centreOf({0, 1}), {0.5F, 0.866F}) && near(shapes[2].centreOf({0, 0}), {0.5F, 0}));
        QVERIFY(near(shapes[3].centreOf({1, 0}), {0.866F, 0.5F}) && near(shapes[4].centreOf({0, 0}), {0, 0.5F}));
    }

    void cellsShareASideExactlyWhenTheirCentresAreOneApart() {
        for (const Shape shape : shapes)
            for (const Cell a : cellsIn({-3, -3, 6, 6}))
                for (const Cell b : cellsIn({-5, -5, 10, 10})) {
                    const bool touching = std::abs((shape.centreOf(a) - shape.centreOf(b)).squaredLength() - 1) < 1e-3F;
                    QCOMPARE(shape.shareSide(a, b), touching);
                    if (a != b && steps[directionOf(b - a)] == b - a)
                        QCOMPARE((shape.sides(a) & bit(directionOf(b - a))) != 0, touching);
                    if (!touching) continue;
                    for (const Point end : shape.sideBetween(a, b))
                        for (const Cell cell : {a, b})
                            QVERIFY(std::ranges::any_of(shape.corners(), [&](Point corner) {
                                return near(shape.centreOf(cell) + corner, end);
                            }));
                }
    }

    void theDistanceIsOneMoreThanTheNearestNeighbours() {
        for (const Shape shape : shapes)
            for (const Cell goal : cellsIn({0, 0, 2, 2}))
                for (const Cell cell : cellsIn({-6, -6, 13, 13})) {
                    int nearest = INT_MAX;
                    for (Moves left = shape.sides(cell); left != 0;)
                        nearest = std::min(nearest, shape.sidesBetween(cell + steps[takeFirst(left)], goal));
                    QCOMPARE(shape.sidesBetween(cell, goal), cell == goal ? 0 : nearest + 1);
                }
    }

    void aPointIsInTheCellWithTheNearestCentre() {
        Random random;
        for (const Shape shape : shapes)
            for (int i = 0; i < 2000; ++i) {
                const Point point = Point{static_cast<float>(random.between(-3000, 3000)),
                                          static_cast<float>(random.between(-3000, 3000))} *
                                    0.001F;
                const auto squaredTo = [&](Cell cell) { return (shape.centreOf(cell) - point).squaredLength(); };
                QVERIFY(squaredTo(shape.cellAt(point)) <=
                        squaredTo(std::ranges::min(cellsIn({-5, -5, 11, 11}), {}, squaredTo)) + 1e-5F);
            }
    }

    void slidingAndCroppingKeepTheGeometry() {
        for (const Shape shape : shapes)
            for (const Cell origin : cellsIn({-2, -2, 5, 5}))
                for (const Cell cell : cellsIn({0, 0, 4, 4})) {
                    const Point offset = shape.centreOf(cell) - shape.centreOf({});
                    QVERIFY(near(shape.centreOf(shape.translated(cell, {}, origin)), shape.centreOf(origin) + offset));
                    const Shape piece = shape.seenFrom(origin);
                    QVERIFY(near(piece.centreOf(cell) - piece.centreOf({}),
                                 shape.centreOf(origin + cell) - shape.centreOf(origin)));
                }
    }

    void barriersAgreeWithASetOfSteps() {
        Random random;
        Barriers barriers;
        std::set<std::array<int, 4>> barred;
        for (int i = 0; i < 3000; ++i) {
            const Cell a = Cell{1 + random.below(6), 1 + random.below(6)} + Cell{61, 61} * random.below(1 + i / 1000);
            const Cell b = a + steps[random.below(8)];
            const Barriers before = barriers;
            const auto barredBefore = barred;
            if (const int choice = random.below(3); choice == 0) {
                barriers.remove(a, b);
                barred.erase({a.x, a.y, b.x, b.y});
                barred.erase({b.x, b.y, a.x, a.y});
            } else {
                barriers.add({a, b, choice == 1, true});
                barred.insert({a.x, a.y, b.x, b.y});
                if (choice == 2) barred.insert({b.x, b.y, a.x, a.y});
            }
            QCOMPARE(barriers == before, barred == barredBefore);
        }
        std::set<std::array<int, 4>> listed;
        for (const auto& [a, b, oneWay, low] : barriers.all()) {
            listed.insert({a.x, a.y, b.x, b.y});
            if (!oneWay) listed.insert({b.x, b.y, a.x, a.y});
            QCOMPARE(low, !oneWay);
        }
        QVERIFY(listed == barred);
        QCOMPARE(barriers.count(), std::ssize(barriers.all()));
    }
};

GRIDWRIGHT_TEST("shape_test", ShapeTest)

} // namespace shape_test

#include "shape_test.moc"
