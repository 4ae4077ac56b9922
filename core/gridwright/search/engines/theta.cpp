// Theta*: A* in which a cell may take its parent's parent as its own, where a straight line leads there.
#include <gridwright/search/engines/cell_policy.h>
#include <gridwright/search/lines.h>

namespace gridwright {
namespace {

class Theta : public CellPolicy<HeapList> {
public:
    using CellPolicy::CellPolicy;

    SearchRanking ranking() const { return frontier.completed({.unit = distanceUnit}); }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        seed(from, to, leastCost(to - from), observer);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = cellOf(node);
        const Index anchor = frontier.parent(node);
        const Cell anchorCell = cellOf(anchor);
        map.forEachMove(node, [&](Index next, Cell offset, int length) {
            if (frontier.isClosed(next)) return;
            const Cell nextCell = cell + offset;
            Index parent = node;
            Distance g = frontier.g(node) + length * map.weight(node, next);
            // Walking the line is the costly part, so it is skipped where it cannot help.
            const bool tried = frontier.isSeen(next) && frontier.parent(next) == anchor;
            if (!tried && frontier.improves(next, frontier.g(anchor) + leastCost(nextCell - anchorCell)))
                if (const auto cost = lineCost(map, anchorCell, nextCell)) {
                    // The shade keeps rounding from putting a corner in the middle of a straight line.
                    const Distance direct =
                        frontier.g(anchor) + static_cast<Distance>(*cost * distancePerCost * (1 - 1e-7));
                    if (direct <= g) {
                        parent = anchor;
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

std::unique_ptr<Engine> makeTheta(const SearchMap& map) {
    return makeBestFirst<Theta>(map);
}

} // namespace gridwright
