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

    Distance g(Distance parentG, Distance moveCost, Cell /*fromStart*/) const { return parentG + moveCost; }
    Distance h(Cell /*toGoal*/) const { return 0; }
    static Distance key(Distance g, Distance h) { return g + h; }
    static SearchRanking ranking() { return {.key = "g", .h = "", .meaning = "g, the cost from the start"}; }
};

struct BreadthFirst : Dijkstra {
    using List = HeapList;

    Distance g(Distance parentG, Distance /*moveCost*/, Cell /*fromStart*/) const {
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

/// With the default heuristic, for a mover that leaps. Those that only step have faster engines of their own.
struct AStar : Dijkstra {
    Distance h(Cell toGoal) const { return weight * openDistance(toGoal, diagonal); }
    static SearchRanking ranking() { return {}; }

    Distance weight;
    int diagonal;
};

struct TunedAStar : Dijkstra {
    using List = HeapList;

    Distance h(Cell toGoal) const {
        return static_cast<Distance>(weight * (diagonal ? openDistance(toGoal, *diagonal) : euclideanDistance(toGoal)));
    }
    SearchRanking ranking() const {
        if (!weighted) return {};
        return {.key = "g+wh",
                .h = "wh",
                .meaning = "g, the cost from the start, plus the weight w times h, the estimate to the goal"};
    }

    double weight;
    std::optional<int> diagonal;
    bool weighted;
};

struct Greedy : TunedAStar {
    static Distance key(Distance /*g*/, Distance h) { return h; }
    static SearchRanking ranking() { return {.key = "h", .meaning = "h, the estimate to the goal"}; }
};

/// The tutorials' mistake: it takes the distance from the start as the crow flies, not the cost of the way there.
struct NaiveAStar : Dijkstra {
    using List = HeapList;
    static constexpr bool improvesParents = false;

    Distance g(Distance /*parentG*/, Distance /*moveCost*/, Cell fromStart) const { return h(fromStart); }
    Distance h(Cell toGoal) const { return manhattan(toGoal) * static_cast<Distance>(distancePerCost); }
    static SearchRanking ranking() {
        return {.key = "d+h",
                .g = "d",
                .meaning = "d, the Manhattan distance from the start, plus h, that to the goal",
                .wholeKeys = true};
    }
};

template <typename Rule>
class Ranked : public CellPolicy<typename Rule::List> {
    using List = typename Rule::List;
    using CellPolicy<List>::frontier;
    using CellPolicy<List>::goal;
    using CellPolicy<List>::map;

public:
    Ranked(const SearchMap& searched, Rule rule, List list)
        : CellPolicy<List>(searched, std::move(list)), rule_(rule) {}

    SearchRanking ranking() const {
        SearchRanking described = rule_.ranking();
        described.unit = distanceUnit;
        return frontier.withQueueOrder(described);
    }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        start_ = from;
        this->openStart(from, to, rule_.h(to - from), observer);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = this->cellOf(node);
        const Distance nodeG = frontier.g(node);
        const auto gAt = [&](std::ptrdiff_t next, Cell offset, int length) {
            return rule_.g(nodeG, length * map.weight(node, next), cell + offset - start_);
        };
        const auto wanted = [&](std::ptrdiff_t next, Distance g) {
            return Rule::improvesParents ? frontier.improves(next, g) : !frontier.isSeen(next);
        };
        const auto open = [&](Index next, Cell offset, Distance g) {
            if (std::is_same_v<List, HeapList> && frontier.isClosed(next)) return;
            const Distance h = rule_.h(goal - cell - offset);
            observer.open({cell + offset, cell, g, h, Rule::key(g, h)}, frontier.isOpen(next));
            frontier.open(next, node, g, Rule::key(g, h));
        };

        // All eight tests first, into a mask: a branch for each would be mispredicted time and again.
        std::array<Distance, 8> gs;
        Moves better = 0;
        const std::ptrdiff_t stride = map.padded().width;
        GRIDWRIGHT_UNROLL(8)
        for (int direction = 0; direction < 8; ++direction) {
            const std::ptrdiff_t next = node + steps[direction].y * stride + steps[direction].x;
            gs[direction] = gAt(next, steps[direction], stepLength(direction));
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
    Cell start_;
};

template <typename Rule>
std::unique_ptr<Engine> make(const SearchMap& map, Rule rule, typename Rule::List list = {}) {
    return makeBestFirst<Ranked<Rule>>(map, rule, std::move(list));
}

TunedAStar tuned(const SearchMap& map, Heuristic heuristic, double weight) {
    const std::array<std::optional<int>, heuristicNames.size()> diagonals{
        map.openDiagonal(), diagonalLength, 2 * straightLength, std::nullopt, straightLength};
    return {{},
            weight * static_cast<double>(map.lowestWeight()),
            diagonals[static_cast<std::size_t>(heuristic)],
            weight != 1};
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
    return make(setup.map, NaiveAStar{});
}

std::unique_ptr<Engine> makeAStar(const EngineSetup& setup) {
    const auto& [map, options, progress] = setup;
    if (options.heuristic != Heuristic::Default || options.weight != 1)
        return make(map, tuned(map, options.heuristic, options.weight));
    if (!map.leaps()) return map.uniform() ? makeUniformAStar(setup) : makeWeightedAStar(setup);
    return make(map, AStar{{}, map.lowestWeight(), map.openDiagonal()}, bucketsFor(map));
}

} // namespace gridwright
