// A* from both ends. Each side's estimate is half the difference of the distances to the two ends, so both rank a
// path alike, and the search may stop once their best keys together cannot beat the best meeting so far.
#include <gridwright/search/engines/engine.h>
#include <gridwright/search/engines/frontier.h>

namespace gridwright {
namespace {

using Side = Frontier<HeapList>;

class Bidirectional {
public:
    explicit Bidirectional(const SearchMap& map)
        : map_(map), sides_{Side(map.padded().area()), Side(map.padded().area())} {}

    static SearchRanking ranking() {
        return {.order = SearchRanking::Order::BothEnds,
                .key = "g+p",
                .h = "p",
                .meaning = "g, the cost from its own end, plus p, half of the estimate to the other end less half of "
                           "that to its own",
                .unit = distanceUnit};
    }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer observer) {
        ends_ = {start, goal};
        best_ = unmet;
        side_ = 1;
        for (const int side : {0, 1}) {
            const Cell end = ends_[side];
            sides_[side].reset(h(side, end));
            sides_[side].open(map_.indexOf(end), map_.indexOf(end), 0, h(side, end));
            observer.open({.cell = end, .parent = end, .g = 0, .h = h(side, end), .backward = side == 1}, false);
        }
    }

    template <typename Observer>
    Outcome step(Observer observer, std::int64_t& expanded) {
        const auto forward = sides_[0].lowestKey();
        const auto backward = sides_[1].lowestKey();
        if (!forward || !backward || *forward + *backward >= best_)
            return best_ == unmet ? Outcome::Unreachable : Outcome::Found;

        side_ = 1 - side_;
        Side& own = sides_[side_];
        const Side& other = sides_[1 - side_];
        const Index node = *own.takeBest();
        const Cell cell = map_.cellOf(node);
        ++expanded;
        observer.step(cell, side_ == 1);
        observer.close(cell, side_ == 1);
        map_.forEachMove(node, [&](Index next, Cell offset, int length) {
            const Distance g = own.g(node) + length * (side_ == 0 ? map_.weight(node, next) : map_.weight(next, node));
            if (!own.improves(next, g)) return;
            const Distance estimate = h(side_, cell + offset);
            observer.open({.cell = cell + offset, .parent = cell, .g = g, .h = estimate, .backward = side_ == 1},
                          own.isOpen(next));
            own.open(next, node, g, g + estimate);
            if (other.isSeen(next) && g + other.g(next) < best_) {
                best_ = g + other.g(next);
                meeting_ = next;
                observer.meet(cell + offset, best_);
            }
        });
        return Outcome::Running;
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        const auto append = [&](Index node) { waypoints.push_back(map_.cellOf(node)); };
        const std::ptrdiff_t first = std::ssize(waypoints);
        sides_[1].forEachAncestor(meeting_, append);
        std::reverse(waypoints.begin() + first, waypoints.end());
        waypoints.pop_back();
        sides_[0].forEachAncestor(meeting_, append);
    }

private:
    static constexpr Distance unmet = INT64_MAX;

    Distance h(int side, Cell cell) const {
        const int ahead = openDistance(ends_[1 - side] - cell, map_.openDiagonal());
        const int behind = openDistance(ends_[side] - cell, map_.openDiagonal());
        return map_.lowestWeight() / 2 * (ahead - behind);
    }

    const SearchMap& map_;
    std::array<Side, 2> sides_;
    std::array<Cell, 2> ends_{};
    int side_ = 0;
    Distance best_ = unmet;
    Index meeting_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeBidirectional(const EngineSetup& setup) {
    return std::make_unique<EngineOf<Bidirectional>>(setup.map);
}

} // namespace gridwright
