// A* from both ends. Each side's estimate is half the difference of the distances to the two ends, so both rank a
// path alike, and the search may stop once their best keys together cannot beat the best meeting so far.
#include <gridwright/search/common/estimate.h>
#include <gridwright/search/engines/engine.h>
#include <gridwright/search/engines/frontier.h>

namespace gridwright {
namespace {

using Side = Frontier<HeapList>;

class Bidirectional {
public:
    explicit Bidirectional(const SearchMap& map)
        : map_(map), toGoal_(map), fromStart_(map, true), sides_{Side(map.padded().area()), Side(map.padded().area())} {
    }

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
        toGoal_.aim(start, goal);
        fromStart_.aim(goal, start);
        best_ = unmet;
        side_ = 1;
        for (const int side : {0, 1}) {
            const Cell end = side == 0 ? start : goal;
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
        const auto relax = [&](Index next, Cell offset, Distance move) {
            const Distance g = own.g(node) + move;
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
        };
        side_ == 0 ? map_.forEachMove(node, relax) : map_.forEachMoveInto(node, relax);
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

    Distance h(int side, Cell cell) {
        const Distance half = (toGoal_(cell) - fromStart_(cell)) >> 1;
        return side == 0 ? half : -half;
    }

    const SearchMap& map_;
    Estimate toGoal_;
    Estimate fromStart_;
    std::array<Side, 2> sides_;
    int side_ = 0;
    Distance best_ = unmet;
    Index meeting_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeBidirectional(const EngineSetup& setup) {
    return std::make_unique<EngineOf<Bidirectional>>(setup.map);
}

} // namespace gridwright
