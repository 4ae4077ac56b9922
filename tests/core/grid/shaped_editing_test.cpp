// Painting, generating, copying and moving on maps of every shape, judged by the geometry of the plane.
#include "support/test_main.h"

#include <gridwright/scenario/piece_edits.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/grid/painting.h>
#include <gridwright/io/piece_text.h>
#include <gridwright/io/scenario_json.h>

#include <cmath>

namespace shaped_editing_test {

using namespace gridwright;

namespace {

Shape shapeNumber(int number) {
    return {static_cast<Shape::Kind>(number % 3), static_cast<Shape::Stagger>(number / 3 % 2)};
}

std::vector<Cell> cellsIn(Rect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            cells.push_back({x, y});
    return cells;
}

Cell anyCellIn(Random& random, Rect area) {
    return area.origin() + Cell{random.below(area.width), random.below(area.height)};
}

float squaredApart(Shape shape, Cell a, Cell b) {
    return (shape.centreOf(a) - shape.centreOf(b)).squaredLength();
}

/// The cells on the map whose centres are 1 away.
std::vector<Cell> beside(const Map& map, Cell cell) {
    std::vector<Cell> cells = cellsIn(Rect::at(cell, {1, 1}).grown(1).intersected(map.grid.bounds()));
    std::erase_if(cells, [&](Cell other) { return std::abs(squaredApart(map.shape, cell, other) - 1) > 0.01F; });
    return cells;
}

/// Those of the same terrain, with no two-way barrier between.
std::vector<Cell> joinedTo(const Map& map, Cell cell) {
    std::vector<Cell> cells = beside(map, cell);
    std::erase_if(cells, [&](Cell other) {
        const auto barrier = map.barriers.between(cell, other);
        return map.grid.at(other) != map.grid.at(cell) || (barrier && !barrier->oneWay);
    });
    return cells;
}

constexpr TerrainId paint = 'x';

Grid filledSlowly(const Map& map, Cell seed) {
    Grid filled = map.grid;
    for (std::vector<Cell> open{seed}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        if (filled.at(cell) == paint) continue;
        filled.set(cell, paint);
        std::ranges::copy(joinedTo(map, cell), std::back_inserter(open));
    }
    return filled;
}

std::int64_t countOf(const Grid& grid, TerrainId terrain) {
    return grid.census(grid.bounds())[terrain];
}

Map clutteredMap(Random& random, Shape shape, Size size = {30, 24}) {
    Map map = generateMap({.size = size, .seed = random.next(), .shape = shape});
    Links links;
    for (int i = 0; i < size.area() / 2; ++i) {
        const Cell cell = anyCellIn(random, map.grid.bounds());
        const std::vector<Cell> others = beside(map, cell);
        map.barriers.add(
            {cell, others[random.below(static_cast<int>(others.size()))], random.below(3) == 0, random.below(3) == 0});
        if (const Cell end = anyCellIn(random, map.grid.bounds()); i % 8 == 0 && end != cell)
            links.push_back({cell, end, random.below(1000) / 7.0, random.below(2) == 0});
    }
    map.links = std::move(links);
    return map;
}

/// Where a cell lands when the plane slides so that `from` lands on `to`.
Cell slid(Shape shape, Cell cell, Cell from, Cell to) {
    return shape.cellAt(shape.centreOf(cell) + shape.centreOf(to) - shape.centreOf(from));
}

} // namespace

class ShapedEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aThinLineIsAShortestChainThatKeepsNearTheStraightOne() {
        Random random(1);
        for (int round = 0; round < 600; ++round) {
            Map map{.grid = Grid({24, 24}), .shape = shapeNumber(round)};
            const Cell from = anyCellIn(random, map.grid.bounds().grown(-1));
            const Cell to = anyCellIn(random, map.grid.bounds().grown(-1));
            paintLine(map.grid, from, to, 1, wallTerrain, map.shape);
            QCOMPARE(map.blockedCells(), map.shape.sidesBetween(from, to) + 1);
            QCOMPARE(map.grid.at(from), wallTerrain);
            QCOMPARE(filledSlowly(map, from).at(to), paint);
            const Point along = map.shape.centreOf(to) - map.shape.centreOf(from);
            for (const Cell cell : cellsIn(map.grid.bounds())) {
                const Point offset = map.shape.centreOf(cell) - map.shape.centreOf(from);
                const float cross = offset.x * along.y - offset.y * along.x;
                QVERIFY(map.grid.at(cell) != wallTerrain || cross * cross <= 0.501F * along.squaredLength());
            }
        }
    }

    void aHexagonalBrushHoldsTheCellsWithinItsRadius() {
        for (const int number : {1, 2, 4, 5})
            for (const Cell centre : cellsIn({-1, -1, 3, 3}))
                for (int radius = 0; radius < 5; ++radius) {
                    const Shape shape = shapeNumber(number);
                    const std::vector<Cell> cells = brushCells(centre, 2 * radius + 1, shape);
                    QCOMPARE(std::ssize(cells), 3 * radius * (radius + 1) + 1);
                    for (const Cell cell : cells)
                        QVERIFY(shape.sidesBetween(centre, cell) <= radius);
                    QCOMPARE(std::ssize(brushCells(centre, 2 * radius + 2, shape)), 3 * (radius + 1) * (radius + 1));
                }
    }

    void aWideStrokeIsTheBrushAtEachCellOfTheThinOne() {
        Random random(2);
        for (int round = 0; round < 240; ++round) {
            const Shape shape = shapeNumber(round);
            const Grid blank({30, 30});
            const Cell from = anyCellIn(random, blank.bounds().grown(-1));
            const Cell to = anyCellIn(random, blank.bounds().grown(-1));
            const int diameter = random.between(2, 9);
            Grid thin = blank;
            Grid wide = blank;
            Grid dabbed = blank;
            paintLine(thin, from, to, 1, paint, shape);
            paintLine(wide, from, to, diameter, paint, shape);
            for (const Cell cell : cellsIn(blank.bounds()))
                if (thin.at(cell) == paint)
                    for (const Cell touched : brushCells(cell, diameter, shape))
                        dabbed.set(touched, paint);
            QVERIFY(wide == dabbed);
        }
    }

    void fillFollowsSidesAndStopsAtTwoWayBarriers() {
        Random random(3);
        for (int round = 0; round < 120; ++round) {
            Map map = clutteredMap(random, shapeNumber(round), {random.between(2, 80), random.between(2, 20)});
            const Cell seed = anyCellIn(random, map.grid.bounds());
            const Grid expected = filledSlowly(map, seed);
            floodFill(map, seed, paint);
            QVERIFY(map.grid == expected);
        }
    }

    void mazesAndRoomsAreJoinedAndANarrowMazeIsATree() {
        Random random(4);
        for (int round = 0; round < 90; ++round)
            for (const Generator generator : {Generator::Maze, Generator::ThinMaze, Generator::Rooms}) {
                const Size size{random.below(15) * 2 + 1, random.below(15) * 2 + 1};
                const int scale = round % 5 < 3 ? 1 : random.between(2, 6);
                const Map map = generateMap({.generator = generator,
                                             .size = size,
                                             .seed = random.next(),
                                             .scale = scale,
                                             .shape = shapeNumber(round)});
                QVERIFY(checkBarriers(map.barriers, map.shape, map.grid.bounds()));
                const std::int64_t floors = countOf(map.grid, floorTerrain);
                QCOMPARE(countOf(filledSlowly(map, {}), paint), floors);
                QVERIFY(generator == Generator::ThinMaze ? floors == size.area() : floors >= size.area() / 3);
                if (generator == Generator::Rooms || scale > 1) continue;
                std::int64_t moves = 0;
                for (const Cell cell : cellsIn(map.grid.bounds()))
                    if (map.grid.at(cell) == floorTerrain) moves += std::ssize(joinedTo(map, cell));
                QCOMPARE(moves, 2 * (floors - 1));
            }
    }

    void hexagonalCavesAreTheMajorityOfSevenCellsFiveTimesOver() {
        for (const int number : {1, 2, 4, 5}) {
            Recipe recipe{.size = {25, 20}, .density = 0.45, .shape = shapeNumber(number)};
            Map map = generateMap(recipe);
            for (int pass = 0; pass < 5; ++pass) {
                const Map before = map;
                const auto isFloor = [&](Cell cell) { return before.grid.at(cell) == floorTerrain; };
                for (const Cell cell : cellsIn(map.grid.bounds())) {
                    const auto floors = isFloor(cell) + std::ranges::count_if(beside(before, cell), isFloor);
                    map.grid.set(cell, floors >= 4 ? floorTerrain : wallTerrain);
                }
            }
            recipe.generator = Generator::Caves;
            QVERIFY(generateMap(recipe) == map);
        }
    }

    void theNearestCellIsNearestInThePlane() {
        Random random(5);
        for (int round = 0; round < 600; ++round) {
            const Shape shape = shapeNumber(round);
            const Grid grid = generate({.size = {25, 25}, .seed = random.next(), .density = 0.01});
            const Cell target = anyCellIn(random, grid.bounds());
            const auto isWall = [&](Cell cell) { return grid.at(cell) == wallTerrain; };
            const Cell found = *nearestCell(grid.bounds(), target, isWall, shape);
            QVERIFY(isWall(found));
            for (const Cell cell : cellsIn(grid.bounds()))
                QVERIFY(!isWall(cell) ||
                        squaredApart(shape, target, cell) > squaredApart(shape, target, found) - 0.01F);
        }
    }

    void aMovedAreaKeepsItsFormAndItsLinksTheirOtherEnds() {
        Random random(6);
        for (int round = 0; round < 180; ++round) {
            const Map before = clutteredMap(random, shapeNumber(round));
            const Rect bounds = before.grid.bounds();
            const Rect area = Rect::spanning(anyCellIn(random, bounds), anyCellIn(random, bounds));
            const Cell origin = anyCellIn(random, bounds.grown(3));
            const auto forth = [&](Cell cell) { return slid(before.shape, cell, area.origin(), origin); };
            const auto back = [&](Cell cell) { return slid(before.shape, cell, origin, area.origin()); };
            Map after = before;
            const Dropped dropped = moveArea(after, area, origin);

            for (const Cell cell : cellsIn(bounds)) {
                const bool landed = area.contains(back(cell));
                QCOMPARE(after.grid.at(cell), landed                ? before.grid.at(back(cell))
                                              : area.contains(cell) ? floorTerrain
                                                                    : before.grid.at(cell));
                for (const Cell other : beside(before, cell)) {
                    auto expected = before.barriers.between(cell, other);
                    if (area.contains(cell) && area.contains(other)) expected.reset();
                    if (landed && area.contains(back(other)))
                        expected = before.barriers.between(back(cell), back(other));
                    const auto found = after.barriers.between(cell, other);
                    QCOMPARE(found.has_value(), expected.has_value());
                    QVERIFY(!found || (found->oneWay == expected->oneWay && found->low == expected->low));
                    if (found && found->oneWay)
                        QVERIFY(found->from ==
                                (landed && area.contains(back(other)) ? forth(expected->from) : expected->from));
                }
            }
            Dropped lost;
            for (const Barrier& barrier : before.barriers.all())
                lost.barriers += area.contains(barrier.from) && area.contains(barrier.to) &&
                                 !(bounds.contains(forth(barrier.from)) && bounds.contains(forth(barrier.to)));
            for (Link link : *before.links) {
                if (!area.contains(link.from) && !area.contains(link.to)) continue;
                for (Cell* end : {&link.from, &link.to})
                    if (area.contains(*end)) *end = forth(*end);
                const bool fits = checkLink(link, bounds).ok();
                QCOMPARE(std::ranges::count(*after.links, link), fits ? 1 : 0);
                lost.links += !fits;
            }
            QVERIFY(dropped == lost);

            Scenario scenario{.map = before};
            Edit edit = editBetween(before, after);
            QVERIFY(applyEdit(scenario, edit) && scenario.map == after);
            QVERIFY(applyEdit(scenario, edit) && scenario.map == before);
        }
    }

    void cuttingAndPastingThroughTextLosesNothing() {
        Random random(7);
        for (int round = 0; round < 60; ++round) {
            const Map before = clutteredMap(random, shapeNumber(round));
            const Rect area =
                Rect::spanning(anyCellIn(random, before.grid.bounds()), anyCellIn(random, before.grid.bounds()));
            const Map piece = *readPiece(writePiece(copyPiece(before, area)));
            Map map = before;
            clearArea(map, area);
            const Map hole = copyPiece(map, area);
            QVERIFY(hole.blockedCells() == 0 && hole.barriers.empty() && hole.links->empty());
            QVERIFY(pastePiece(map, piece, area.origin()).empty());
            QVERIFY(map.grid == before.grid && map.barriers == before.barriers);
            QVERIFY(std::ranges::is_permutation(*map.links, *before.links));
        }
        QCOMPARE(readPiece(".#\n##\n")->blockedCells(), 3);
        QVERIFY(!readPiece("{\"map\": 1}"));
    }

    void aPieceOfAnotherShapeGivesItsCellsAndLinks() {
        Random random(8);
        const Map piece = clutteredMap(random, shapeNumber(1), {8, 6});
        Map map{Grid({20, 20})};
        QVERIFY(pastePiece(map, piece, {3, 5}) == Dropped{piece.barriers.count()});
        QVERIFY(cropped(map.grid, {3, 5, 8, 6}, floorTerrain) == piece.grid && map.barriers.empty());
        QCOMPARE(map.links->size(), piece.links->size());
        QCOMPARE(toString(Dropped{3, 1}), "3 barriers and 1 link");
        QCOMPARE(toString(Dropped{0, 2}), "2 links");
    }

    void growingAndShrinkingAgainGivesTheSameMap() {
        Random random(9);
        for (int round = 0; round < 36; ++round) {
            const Map before = clutteredMap(random, shapeNumber(round));
            const Cell margin{random.below(4), random.below(4)};
            Scenario scenario{.map = before};
            Edit grow = resizeMap(scenario, Rect::at(margin * -1, {40, 40}));
            QVERIFY(applyEdit(scenario, grow));
            QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
            QVERIFY(resizeMap(scenario, Rect::at(margin, before.grid.size())).map == before);
        }
    }

    void aNewShapeDropsJustTheBarriersThatDoNotFit() {
        Random random(10);
        for (int round = 0; round < 36; ++round) {
            Scenario scenario{.map = clutteredMap(random, shapeNumber(round))};
            const Shape shape = shapeNumber(round / 6);
            std::vector<Barrier> kept = scenario.map.barriers.all();
            const auto apart = [&](const Barrier& one) { return squaredApart(shape, one.from, one.to) > 1.01F; };
            const auto misfits = static_cast<std::int64_t>(std::erase_if(kept, apart));
            const Reshaped reshaped = reshapeMap(scenario, shape);
            Edit edit = reshaped.edit;
            QVERIFY(applyEdit(scenario, edit));
            QVERIFY(reshaped.dropped == Dropped{misfits} && scenario.map.barriers.all() == kept);
            QVERIFY(scenario.map.shape == shape);
        }
    }

    void whatWasDrawnOutlivesATerrainButNotAGeneratedMap() {
        Random random(11);
        const Scenario scenario{.map = clutteredMap(random, shapeNumber(1))};
        const Map& drawn = scenario.map;
        const Map bare = removeTerrain(scenario, wallTerrain).map;
        QVERIFY(bare.shape == drawn.shape && bare.barriers == drawn.barriers && bare.links == drawn.links);

        const Dropped all{drawn.barriers.count(), std::ssize(*drawn.links)};
        Progress progress;
        const Map generated = generateMap(scenario, {Generator::Maze, {9, 9}}, progress).map;
        QVERIFY(droppedBetween(drawn, generated) == all && generated.shape == drawn.shape);
    }
};

GRIDWRIGHT_TEST("shaped_editing_test", ShapedEditingTest)

} // namespace shaped_editing_test

#include "shaped_editing_test.moc"
