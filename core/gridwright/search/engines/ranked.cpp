// Dijkstra, breadth-first, greedy, A* and the naive A*: one policy, and a ranking for each.
#include <gridwright/search/engines/cell_policy.h>

namespace gridwright {
namespace {

/// A ranking says what g a move gives, what h is, and whether a cheaper way to an open cell counts. Where its f never
/// falls along a path, buckets can stand in for the heap.
struct Dijkstra {
    using List = BucketList;
    static constexpr Trace::Order order = Trace::Order::LowestF;
    static constexpr bool improvesParents = true;

    Distance g(Distance parentG, Distance moveCost, Cell /*fromStart*/) const { return parentG + moveCost; }
    Distance h(Cell /*toGoal*/) const { return 0; }
};

struct BreadthFirst : Dijkstra {
    using List = HeapList;

    Distance g(Distance parentG, Distance /*moveCost*/, Cell /*fromStart*/) const {
        return parentG + static_cast<Distance>(distancePerCost);
    }
};

/// With the default heuristic, for a mover that leaps. Those that only step have faster engines of their own.
struct AStar : Dijkstra {
    Distance h(Cell toGoal) const { return weight * openDistance(toGoal, diagonal); }

    Distance weight;
    int diagonal;
};

struct TunedAStar : Dijkstra {
    using List = HeapList;

    Distance h(Cell toGoal) const {
        return static_cast<Distance>(weight * (diagonal ? openDistance(toGoal, *diagonal) : euclideanDistance(toGoal)));
    }

    double weight;
    std::optional<int> diagonal;
};

struct Greedy : TunedAStar {
    static constexpr Trace::Order order = Trace::Order::LowestH;
};

/// The tutorials' mistake: it takes the distance from the start as the crow flies, not the cost of the way there.
struct NaiveAStar : Dijkstra {
    using List = HeapList;
    static constexpr bool improvesParents = false;

    Distance g(Distance /*parentG*/, Distance /*moveCost*/, Cell fromStart) const { return h(fromStart); }
    Distance h(Cell toGoal) const { return manhattan(toGoal) * static_cast<Distance>(distancePerCost); }
};

template <typename Ranking>
class Ranked : public CellPolicy<typename Ranking::List> {
    using List = typename Ranking::List;
    using CellPolicy<List>::frontier;
    using CellPolicy<List>::goal;
    using CellPolicy<List>::map;

public:
    Ranked(const SearchMap& searched, Ranking ranking, List list)
        : CellPolicy<List>(searched, std::move(list)), ranking_(ranking) {}

    static double scale() { return 1 / distancePerCost; }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        start_ = from;
        this->seed(from, to, ranking_.h(to - from), observer, Ranking::order);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = this->cellOf(node);
        const Distance nodeG = frontier.g(node);
        const auto gAt = [&](std::ptrdiff_t next, Cell offset, int length) {
            return ranking_.g(nodeG, length * map.weight(node, next), cell + offset - start_);
        };
        const auto wanted = [&](std::ptrdiff_t next, Distance g) {
            return Ranking::improvesParents ? frontier.improves(next, g) : !frontier.isSeen(next);
        };
        const auto open = [&](Index next, Cell offset, Distance g) {
            if (std::is_same_v<List, HeapList> && frontier.isClosed(next)) return;
            const Distance h = ranking_.h(goal - cell - offset);
            observer.open(cell + offset, cell, g, h, frontier.isOpen(next));
            frontier.open(next, node, g, Ranking::order == Trace::Order::LowestH ? h : g + h);
        };

        // All eight tests first, into a mask: a branch for each would be mispredicted time and again.
        std::array<Distance, 8> gs;
        Moves better = 0;
        const std::ptrdiff_t stride = map.padded().width;
#pragma GCC unroll 8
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
    Ranking ranking_;
    Cell start_;
};

template <typename Ranking>
std::unique_ptr<Engine> make(const SearchMap& map, Ranking ranking, typename Ranking::List list = {}) {
    return makeBestFirst<Ranked<Ranking>>(map, ranking, std::move(list));
}

TunedAStar tuned(const SearchMap& map, Heuristic heuristic, double weight) {
    const std::array<std::optional<int>, heuristicNames.size()> diagonals{
        map.openDiagonal(), diagonalLength, 2 * straightLength, std::nullopt, straightLength};
    return {{}, weight * static_cast<double>(map.lowestWeight()), diagonals[static_cast<std::size_t>(heuristic)]};
}

} // namespace

std::unique_ptr<Engine> makeRanked(const SearchMap& map, const SearchOptions& options) {
    switch (options.algorithm) {
    case Algorithm::Dijkstra: return make(map, Dijkstra{}, bucketsFor(map));
    case Algorithm::Bfs: return make(map, BreadthFirst{});
    case Algorithm::Greedy: return make(map, Greedy{tuned(map, options.heuristic, 1)});
    case Algorithm::NaiveAStar: return make(map, NaiveAStar{});
    default: break;
    }
    if (options.heuristic != Heuristic::Default || options.weight != 1)
        return make(map, tuned(map, options.heuristic, options.weight));
    if (!map.leaps()) return map.uniform() ? makeUniformAStar(map) : makeWeightedAStar(map);
    return make(map, AStar{{}, map.lowestWeight(), map.openDiagonal()}, bucketsFor(map));
}

} // namespace gridwright
