// Theta*: A* in which a cell may take its parent's parent as its own, where a straight line leads there.
#include <gridwright/search/engines/cell_policy.h>

namespace gridwright {
namespace {

class Theta : public CellPolicy<HeapList> {
public:
    using CellPolicy::CellPolicy;

    SearchRanking ranking() const { return frontier.withQueueOrder({.unit = distanceUnit}); }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        openStart(from, to, leastCost(to - from), observer);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = cellOf(node);
        const Index grandparent = frontier.parent(node);
        const Cell grandparentCell = cellOf(grandparent);
        map.forEachMove(node, [&](Index next, Cell offset, int length) {
            if (frontier.isClosed(next)) return;
            const Cell nextCell = cell + offset;
            Index parent = node;
            Distance g = frontier.g(node) + length * map.weight(node, next);
            // Walking the line is the costly part, so it is skipped where it cannot help.
            const bool tried = frontier.isSeen(next) && frontier.parent(next) == grandparent;
            if (!tried && frontier.improves(next, frontier.g(grandparent) + leastCost(nextCell - grandparentCell)))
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
            const Distance h = leastCost(goal - nextCell);
            observer.open({nextCell, cellOf(parent), g, h}, frontier.isOpen(next));
            frontier.open(next, parent, g, g + h);
        });
    }

private:
    Distance leastCost(Cell offset) const {
        return static_cast<Distance>(static_cast<double>(map.lowestWeight()) * euclideanDistance(offset) * (1 - 1e-7));
    }
};

} // namespace

std::unique_ptr<Engine> makeTheta(const EngineSetup& setup) {
    return makeBestFirst<Theta>(setup.map);
}

} // namespace gridwright
