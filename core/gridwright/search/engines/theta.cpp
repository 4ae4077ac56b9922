// Theta*: A* in which a cell may take its parent's parent as its own, where a straight line leads there.
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/engines/cell_policy.h>

namespace gridwright {
namespace {

/// `Plain` is known at compile time, so that links and hexagons cost other maps nothing.
template <bool Plain>
class Theta : public CellPolicy<HeapList> {
public:
    explicit Theta(const SearchMap& searched) : CellPolicy(searched), estimate_(searched) {}

    SearchRanking ranking() const { return frontier.withQueueOrder({.unit = distanceUnit}); }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        estimate_.aim(from, to);
        openStart(from, to, h(from, to), observer);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = cellOf(node);
        const Index grandparent = frontier.parent(node);
        const Cell grandparentCell = cellOf(grandparent);
        map.forEachMove(node, [&](Index next, Cell offset, Distance move) {
            if (frontier.isClosed(next)) return;
            const Cell nextCell = cell + offset;
            Index parent = node;
            Distance g = frontier.g(node) + move;
            // Walking the line is the costly part, so it is skipped where it cannot help.
            const bool tried = frontier.isSeen(next) && frontier.parent(next) == grandparent;
            if (!tried && frontier.improves(next, frontier.g(grandparent) + leastCost(grandparentCell, nextCell)) &&
                (Plain || !map.linkBetween(grandparentCell, nextCell)))
                if (const auto cost = lineCost(map, grandparentCell, nextCell)) {
                    // The tiny discount keeps rounding from putting a corner in the middle of a straight line.
                    const Distance direct =
                        frontier.g(grandparent) + static_cast<Distance>(*cost * distancePerCost * (1 - 1e-7));
                    if (direct <= g) {
                        parent = grandparent;
                        g = direct;
                    }
                }
            if (!frontier.improves(next, g)) return;
            const Distance rest = h(nextCell, goal);
            observer.open({nextCell, cellOf(parent), g, rest}, frontier.isOpen(next));
            frontier.open(next, parent, g, g + rest);
        });
    }

private:
    Distance leastCost(Cell from, Cell to) const {
        const double length = euclideanLength(squaredDistance(from, to, Plain ? Shape{} : map.shape()));
        return static_cast<Distance>(static_cast<double>(map.lowestWeight()) * length * (1 - 1e-7));
    }

    /// An `Estimate` counts steps, and a line is shorter than they are by at most this share.
    Distance h(Cell cell, Cell to) {
        if (Plain || !map.hasLinks()) return leastCost(cell, to);
        const int percent = !map.shape().hasDiagonals() ? 86 : map.rules().diagonal == Diagonal::Never ? 70 : 92;
        return estimate_(cell) / 100 * percent;
    }

    Estimate estimate_;
};

} // namespace

std::unique_ptr<Engine> makeTheta(const EngineSetup& setup) {
    return setup.map.isPlain() ? makeBestFirst<Theta<true>>(setup.map) : makeBestFirst<Theta<false>>(setup.map);
}

} // namespace gridwright
