#include "support/core/search_cases.h"

#include <gridwright/search/algorithms.h>

#include <QTest>

namespace gridwright::testing {

void addSearchRows() {
    QTest::addColumn<int>("algorithm");
    QTest::addColumn<bool>("tuned");
    for (int i = 0; i < std::ssize(algorithmNames); ++i)
        QTest::newRow(algorithmNames[i].data()) << i << false;
    QTest::newRow("astar, tuned") << static_cast<int>(Algorithm::AStar) << true;
    QTest::newRow("greedy, tuned") << static_cast<int>(Algorithm::Greedy) << true;
}

SearchOptions randomOptions(Random& random, std::int64_t budget) {
    QFETCH(int, algorithm);
    QFETCH(bool, tuned);
    SearchOptions options{
        .algorithm = static_cast<Algorithm>(algorithm), .budget = budget, .smooth = random.chance(0.1)};
    if (tuned) {
        options.heuristic = static_cast<Heuristic>(random.below(std::ssize(heuristicNames)));
        options.weight = std::array{0.0, 0.5, 1.0, 1.5, 7.0}[random.below(5)];
    }
    return options;
}

Mover randomMover(Random& random) {
    return {random.chance(0.7) ? Profile{} : defaultProfiles()[random.below(4)],
            random.chance(0.8) ? 1 : random.between(2, 3)};
}

PathRequest randomRequest(Random& random, const Map& map, const Mover& mover) {
    PathRequest request{randomStop(random, map, mover), randomStop(random, map, mover), {}, random.chance(0.5)};
    while (random.chance(0.25))
        request.via.push_back(randomStop(random, map, mover));
    return request;
}

} // namespace gridwright::testing
