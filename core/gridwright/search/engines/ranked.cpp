// Dijkstra, breadth-first, greedy, A* and the naive A*: one policy, and a rule for each.
#include <gridwright/base/compiler.h>
#include <gridwright/search/engines/cell_policy.h>

namespace gridwright {
namespace {

/// A rule says what g a move gives, what h and the key are, and whether a cheaper way to an open cell counts. If its
/// key never falls along a path, it can use buckets in place of the heap.
struct Dijkstra {
    using List = BucketList;
    static constexpr bool improvesParents = true;

    void aim(Cell /*start*/, Cell /*goal*/) {}
    Distance g(Distance parentG, Distance moveCost, Cell /*cell*/) const { return parentG + moveCost; }
    Distance h(Cell /*cell*/) const { return 0; }
    static Distance key(Distance g, Distance h) { return g + h; }
    static SearchRanking ranking() { return {.key = "g", .h = "", .meaning = "g, the cost from the start"}; }
};

struct BreadthFirst : Dijkstra {
    using List = HeapList;

    Distance g(Distance parentG, Distance /*moveCost*/, Cell /*cell*/) const {
        return parentG + static_cast<Distance>(distancePerCost);
    }
    static SearchRanking ranking() {
        return {.key = "steps",
                .g = "steps",
                .h = "",
                .meaning = "the number of moves from the start, whatever they cost",
                .wholeKeys = true};
    }
};

/// With the default heuristic, for a mover that leaps or has links. Those that only step have faster engines.
struct AStar : Dijkstra {
    void aim(Cell start, Cell goal) { estimate.aim(start, goal); }
    Distance h(Cell cell) { return estimate(cell); }
    static SearchRanking ranking() { return {}; }

    Estimate estimate;
};

struct TunedAStar : Dijkstra {
    using List = HeapList;

    void aim(Cell start, Cell to) {
        goal = to;
        if (estimate) estimate->aim(start, to);
    }
    Distance h(Cell cell) {
        if (estimate) return static_cast<Distance>(weight * static_cast<double>((*estimate)(cell)));
        if (bySides) return static_cast<Distance>(weight * map.openLength(cell, goal));
        return static_cast<Distance>(weight * (diagonal ? openDistance(goal - cell, *diagonal)
                                                        : euclideanLength(map.squaredLength(cell, goal))));
    }
    SearchRanking ranking() const {
        if (!weighted) return {};
        return {.key = "g+wh",
                .h = "wh",
                .meaning = "g, the cost from the start, plus the weight w times h, the estimate to the goal"};
    }

    const SearchMap& map;
    double weight;
    bool weighted;
    std::optional<int> diagonal;
    std::optional<Estimate> estimate; ///< In place of `diagonal`, for the default heuristic on a map with links.
    bool bySides = false;             ///< The hex distance, which knows nothing of links.
    Cell goal;
};

struct Greedy : TunedAStar {
    static Distance key(Distance /*g*/, Distance h) { return h; }
    static SearchRanking ranking() { return {.key = "h", .meaning = "h, the estimate to the goal"}; }
};

/// The tutorials' mistake: it takes the distance from the start as the crow flies, not the cost of the way there.
struct NaiveAStar : Dijkstra {
    using List = HeapList;
    static constexpr bool improvesParents = false;

    void aim(Cell from, Cell to) {
        start = from;
        goal = to;
    }
    Distance g(Distance /*parentG*/, Distance /*moveCost*/, Cell cell) const { return between(start, cell); }
    Distance h(Cell cell) const { return between(cell, goal); }
    Distance between(Cell a, Cell b) const { return shape.sidesBetween(a, b) * static_cast<Distance>(distancePerCost); }
    SearchRanking ranking() const {
        return {.key = "d+h",
                .g = "d",
                .meaning = shape.hasDiagonals() ? "d, the Manhattan distance from the start, plus h, that to the goal"
                                                : "d, the hex distance from the start, plus h, that to the goal",
                .wholeKeys = true};
    }

    Shape shape;
    Cell start;
    Cell goal;
};

template <typename Rule>
class Ranked : public CellPolicy<typename Rule::List> {
    using List = typename Rule::List;
    using CellPolicy<List>::frontier;
    using CellPolicy<List>::map;

public:
    Ranked(const SearchMap& searched, Rule rule, List list)
        : CellPolicy<List>(searched, std::move(list)), rule_(std::move(rule)) {}

    SearchRanking ranking() const {
        SearchRanking described = rule_.ranking();
        described.unit = distanceUnit;
        return frontier.withQueueOrder(described);
    }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        rule_.aim(from, to);
        this->openStart(from, to, rule_.h(from), observer);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = this->cellOf(node);
        const Distance nodeG = frontier.g(node);
        const auto gAt = [&](std::ptrdiff_t next, Cell offset, int length) {
            return rule_.g(nodeG, length * map.weight(node, next), cell + offset);
        };
        const auto wanted = [&](std::ptrdiff_t next, Distance g) {
            return Rule::improvesParents ? frontier.improves(next, g) : !frontier.isSeen(next);
        };
        const auto open = [&](Index next, Cell offset, Distance g) {
            if (std::is_same_v<List, HeapList> && frontier.isClosed(next)) return;
            const Distance h = rule_.h(cell + offset);
            observer.open({cell + offset, cell, g, h, Rule::key(g, h)}, frontier.isOpen(next));
            frontier.open(next, node, g, Rule::key(g, h));
        };

        if (map.linksOut().has(node)) [[unlikely]]
            return map.forEachMove(node, [&](Index next, Cell offset, Distance move) {
                if (const Distance g = rule_.g(nodeG, move, cell + offset); wanted(next, g)) open(next, offset, g);
            });

        // All eight tests first, into a mask: a branch for each would be mispredicted time and again.
        std::array<Distance, 8> gs;
        Moves better = 0;
        const std::ptrdiff_t stride = map.padded().width;
        GRIDWRIGHT_UNROLL(8)
        for (int direction = 0; direction < 8; ++direction) {
            const std::ptrdiff_t next = node + steps[direction].y * stride + steps[direction].x;
            gs[direction] = gAt(next, steps[direction], map.stepLength(direction));
            better |= Moves{wanted(next, gs[direction])} << direction;
        }
        for (better &= map.moves(node); better != 0;) {
            const int direction = takeFirst(better);
            open(node + map.offset(direction), steps[direction], gs[direction]);
        }
        map.forEachLeap(node, [&](Index next, Cell offset, int length) {
            if (const Distance g = gAt(next, offset, length); wanted(next, g)) open(next, offset, g);
        });
    }

private:
    Rule rule_;
};

template <typename Rule>
std::unique_ptr<Engine> make(const SearchMap& map, Rule rule, typename Rule::List list = {}) {
    return makeBestFirst<Ranked<Rule>>(map, std::move(rule), std::move(list));
}

TunedAStar tuned(const SearchMap& map, Heuristic heuristic, double weight) {
    const std::array<std::optional<int>, heuristicNames.size()> diagonals{
        map.openDiagonal(), diagonalLength, 2 * straightLength, std::nullopt, straightLength};
    if (heuristic == Heuristic::Default && map.hasLinks()) return {{}, map, weight, weight != 1, {}, Estimate(map)};
    // Octile and Manhattan both count the steps over open ground, which between hexagons is the hex distance.
    const bool bySides = !map.shape().hasDiagonals() && heuristic <= Heuristic::Manhattan;
    return {{},
            map,
            weight * static_cast<double>(map.lowestWeight()),
            weight != 1,
            diagonals[static_cast<std::size_t>(heuristic)],
            {},
            bySides};
}

} // namespace

std::unique_ptr<Engine> makeDijkstra(const EngineSetup& setup) {
    return make(setup.map, Dijkstra{}, bucketsFor(setup.map));
}

std::unique_ptr<Engine> makeBfs(const EngineSetup& setup) {
    return make(setup.map, BreadthFirst{});
}

std::unique_ptr<Engine> makeGreedy(const EngineSetup& setup) {
    return make(setup.map, Greedy{tuned(setup.map, setup.options.heuristic, 1)});
}

std::unique_ptr<Engine> makeNaiveAStar(const EngineSetup& setup) {
    return make(setup.map, NaiveAStar{{}, setup.map.shape()});
}

std::unique_ptr<Engine> makeAStar(const EngineSetup& setup) {
    const auto& [map, options, progress] = setup;
    if (options.heuristic != Heuristic::Default || options.weight != 1)
        return make(map, tuned(map, options.heuristic, options.weight));
    if (map.leaps() || map.hasLinks()) return make(map, AStar{{}, Estimate(map)}, bucketsFor(map));
    const bool uniform = map.uniform() && map.shape().hasDiagonals() && !map.hasOneWayBarriers();
    return uniform ? makeUniformAStar(setup) : makeWeightedAStar(setup);
}

} // namespace gridwright
