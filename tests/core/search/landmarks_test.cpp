// The landmarks that auto prepares on weighted terrain: they keep it exact, and change no other search.
#include "support/core/search_oracle.h"
#include "support/test_main.h"

#include <gridwright/grid/generators.h>
#include <gridwright/search/common/trace.h>
#include <gridwright/search/engines/cell_landmarks.h>

#include <future>

namespace landmarks_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Cell farCorner{59, 59};

/// Squares of floor, mud and water.
Map patchwork() {
    Map map{generate({Generator::RandomWalls, {60, 60}, 1, 0})};
    Random random(1);
    for (int y = 0; y < 60; y += 4)
        for (int x = 0; x < 60; x += 4)
            map.grid.fill({x, y, 4, 4}, std::array{floorTerrain, mudTerrain, waterTerrain}[random.below(3)]);
    return map;
}

/// Whether no step lowers the estimate by more than it costs.
bool isConsistent(const SearchMap& map, const CellLandmarks& landmarks, Cell goal) {
    const auto estimate = [&](SearchMap::Index cell) {
        return landmarks.estimate(cell, landmarks.at(map.indexOf(goal)));
    };
    bool consistent = estimate(map.indexOf(goal)) == 0;
    for (SearchMap::Index cell = 0; cell < map.padded().area(); ++cell)
        map.forEachMove(cell, [&](SearchMap::Index next, Cell /*offset*/, Distance step) {
            consistent &= estimate(cell) <= step + estimate(next);
        });
    return consistent;
}

} // namespace

class LandmarksTest : public QObject {
    Q_OBJECT

private slots:
    void preparedAutoCostsWhatDijkstraDoes() {
        int prepared = 0;
        for (int seed = 0; seed < 1200; ++seed) {
            Random random(seed);
            Map level = randomMap(random, 40, true);
            if (random.chance(0.6)) level = withFeatures(random, level);
            if (random.chance(0.9)) level.links = {};
            level.rules = {static_cast<Diagonal>(seed % 4), static_cast<StepCost>(seed / 4 % 2)};
            if (random.chance(0.1)) // Floor that is cheap beside the rest, or dear, strains the heights' range.
                for (Terrain& terrain : level.terrains)
                    if (!terrain.blocked()) terrain.cost = random.chance(0.5) ? 1 : maxCost;
            SearchMap map(level, {.size = random.chance(0.9) ? 1 : 2});
            Pathfinder dijkstra(map, {Algorithm::Dijkstra});
            Progress progress;
            Pathfinder(map).prepare(progress);
            const auto landmarks = map.landmarks.peek();
            QCOMPARE(landmarks != nullptr, !map.uniform() && !map.hasLinks());
            if (!landmarks) continue;
            ++prepared;

            const QByteArray name = "seed " + QByteArray::number(seed);
            QVERIFY2(isConsistent(map, *landmarks, randomCell(random, level)), name);
            for (int query = 0; query < 20; ++query) {
                const PathRequest request{randomCell(random, level), randomCell(random, level)};
                const PathResult& wanted = dijkstra.find(request);
                map.regions.drop(); // So that it also searches for the goals that it cannot reach.
                const PathResult found = Pathfinder(map).find(request);
                QVERIFY2(found.outcome == wanted.outcome, name);
                QVERIFY2(std::abs(found.cost - wanted.cost) <= 1e-7 * wanted.cost, name);
            }
        }
        QVERIFY(prepared > 600);
    }

    void onlyUntracedAutoUsesThem() {
        const SearchMap map(patchwork());
        const PathRequest request{{0, 0}, farCorner};
        const PathResult plain = Pathfinder(map).find(request);
        Pathfinder pathfinder(map);
        Progress progress;
        pathfinder.prepare(progress);
        QVERIFY(2 * pathfinder.find(request).expanded < plain.expanded);

        Trace trace(map.bounds().size());
        QCOMPARE(pathfinder.find(request, &trace).expanded, plain.expanded);
        QCOMPARE(Pathfinder(map, {Algorithm::AStar}).find(request).expanded, plain.expanded);
        QVERIFY(2 * pathfinder.find(request).expanded < plain.expanded);
    }

    void theyAreBuiltInSlicesAndDroppedByAnEdit() {
        Map level = patchwork();
        SearchMap map(level);
        Pathfinder pathfinder(map);
        int queries = 0;
        for (; queries < 100 && !map.landmarks.peek(); ++queries)
            pathfinder.find({0, 0}, farCorner);
        QVERIFY(queries > CellLandmarks::slotCount + 3 && queries < 100);
        pathfinder.find({0, 0}, farCorner);

        level.grid.fill({0, 0, 60, 30}, roadTerrain);
        map.update(level);
        QVERIFY(!map.landmarks.peek());
        QCOMPARE(pathfinder.find({0, 0}, farCorner).expanded,
                 Pathfinder(map, {Algorithm::AStar}).find({0, 0}, farCorner).expanded);
    }

    void aSlicedQuerySurvivesPreparing() {
        const SearchMap map(patchwork());
        Pathfinder pathfinder(map);
        pathfinder.begin({{0, 0}, farCorner});
        QCOMPARE(pathfinder.advance(10), Outcome::Running);
        Progress progress;
        pathfinder.prepare(progress);
        QCOMPARE(pathfinder.advance(INT64_MAX), Outcome::Found);
    }

    void threadsShareThem() {
        const Map level = patchwork();
        const SearchMap map(level);
        const auto agrees = [&](int seed) {
            Pathfinder pathfinder(map);
            Pathfinder judge(map, {Algorithm::AStar});
            Random random(seed);
            bool same = true;
            for (int query = 0; query < 300; ++query) {
                const PathRequest request{randomCell(random, level), randomCell(random, level)};
                same &= std::abs(pathfinder.find(request).cost - judge.find(request).cost) < 1e-5;
            }
            return same;
        };
        std::array<std::future<bool>, 4> answers;
        for (int seed = 0; auto& answer : answers)
            answer = std::async(std::launch::async, agrees, seed++);
        for (auto& answer : answers)
            QVERIFY(answer.get());
        QVERIFY(map.landmarks.peek());
    }
};

GRIDWRIGHT_TEST("landmarks_test", LandmarksTest)

} // namespace landmarks_test

#include "landmarks_test.moc"
