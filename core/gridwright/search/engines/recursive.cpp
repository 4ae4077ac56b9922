// Depth-first search with backtracking. Its stack is a vector, so a path of millions of cells overflows nothing.
#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/engine.h>

#include <climits>

namespace gridwright {
namespace {

/// `Squares` is known at compile time, so that hexagons cost square maps nothing.
template <bool Squares>
class Recursive {
public:
    explicit Recursive(const SearchMap& map) : map_(map), visits_(map.padded().area()) {}

    static SearchRanking ranking() {
        return {.order = SearchRanking::Order::Stack,
                .key = "h",
                .meaning = Squares ? "h, the Manhattan distance to the goal" : "h, the hex distance to the goal",
                .wholeKeys = true,
                .unit = distanceUnit};
    }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer /*observer*/) {
        if (++stamp_ == 0) {
            visits_.clear();
            stamp_ = 1;
        }
        start_ = start;
        goal_ = goal;
        g_ = 0;
        stack_.clear();
    }

    /// Enters one cell, or returns from one.
    template <typename Observer>
    Outcome step(Observer observer, std::int64_t& expanded) {
        const Cell cell = stack_.empty() ? start_ : map_.cellOf(stack_.back());
        const std::optional<Cell> next = stack_.empty() ? start_ : nearestUnvisited(cell);
        if (!next) return backtrack(cell, observer);

        ++expanded;
        stack_.push_back(map_.indexOf(*next));
        visits_[stack_.back()] = stamp_;
        if constexpr (Observer::watching) g_ += costOf(cell, *next);
        observer.step(*next);
        const Distance h = sidesToGoal(*next) * static_cast<Distance>(distancePerCost);
        observer.open({.cell = *next, .parent = cell, .g = g_, .h = h, .key = h}, false);
        return *next == goal_ ? Outcome::Found : Outcome::Running;
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        for (std::size_t depth = stack_.size(); depth-- > 0;)
            waypoints.push_back(map_.cellOf(stack_[depth]));
    }

private:
    int sidesToGoal(Cell cell) const { return (Squares ? Shape{} : map_.shape()).sidesBetween(cell, goal_); }

    /// Ties go to the first in reading order.
    std::optional<Cell> nearestUnvisited(Cell cell) const {
        std::optional<Cell> nearest;
        int shortest = INT_MAX;
        const auto consider = [&](Index next, Cell offset, auto... /*cost*/) {
            const int distance = sidesToGoal(cell + offset);
            if (visits_[next] == stamp_ || distance >= shortest) return;
            shortest = distance;
            nearest = cell + offset;
        };
        if (map_.leaps() || map_.hasLinks()) {
            map_.forEachMove(stack_.back(), consider);
        } else {
            for (Moves legal = map_.moves(stack_.back()); legal != 0;) {
                const int direction = takeFirst(legal);
                consider(stack_.back() + map_.offset(direction), steps[direction]);
            }
        }
        return nearest;
    }

    template <typename Observer>
    Outcome backtrack(Cell deadEnd, Observer observer) {
        stack_.pop_back();
        if constexpr (Observer::watching) {
            const Cell caller = stack_.empty() ? deadEnd : map_.cellOf(stack_.back());
            g_ -= costOf(caller, deadEnd);
            observer.step(caller);
            observer.close(deadEnd);
        }
        return stack_.empty() ? Outcome::Unreachable : Outcome::Running;
    }

    Distance costOf(Cell from, Cell to) const { return from == to ? 0 : map_.moveBetween(from, to)->distance; }

    const SearchMap& map_;
    ZeroedArray<std::uint16_t> visits_;
    std::uint16_t stamp_ = 0;
    std::vector<Index> stack_;
    Cell start_;
    Cell goal_;
    Distance g_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeRecursive(const EngineSetup& setup) {
    if (setup.map.shape().hasDiagonals()) return std::make_unique<EngineOf<Recursive<true>>>(setup.map);
    return std::make_unique<EngineOf<Recursive<false>>>(setup.map);
}

} // namespace gridwright
