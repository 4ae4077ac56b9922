// Iterative-deepening A*: depth-first passes under a rising bound on f. A grid has so many equal ways to a cell that
// the plain algorithm takes exponential time, so this one remembers each cell's best g.
#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/common/estimate.h>
#include <gridwright/search/engines/engine.h>

#include <utility>

namespace gridwright {
namespace {

class Ida {
public:
    Ida(const SearchMap& map, std::int64_t budget)
        : map_(map), estimate_(map), budget_(budget), records_(map.padded().area()) {}

    static SearchRanking ranking() { return {.order = SearchRanking::Order::Stack, .unit = distanceUnit}; }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer /*observer*/) {
        start_ = start;
        goal_ = goal;
        left_ = budget_;
        firstPass_ = pass_ + 1;
        estimate_.aim(start, goal);
        nextBound_ = estimate_(start);
        stack_.clear();
    }

    template <typename Observer>
    Outcome step(Observer observer, std::int64_t& expanded) {
        std::optional<Frame> next;
        if (stack_.empty()) {
            if (nextBound_ == unbounded) return Outcome::Unreachable;
            bound_ = std::exchange(nextBound_, unbounded);
            observer.bound(bound_);
            ++pass_;
            next = {start_, 0};
        } else if (next = bestChild(); !next) {
            const Cell deadEnd = stack_.back().cell;
            stack_.pop_back();
            observer.step(stack_.empty() ? deadEnd : stack_.back().cell);
            observer.close(deadEnd);
            return Outcome::Running;
        }
        if (left_-- == 0) return Outcome::BudgetExhausted;
        ++expanded;
        observer.step(next->cell);
        observer.open({next->cell, stack_.empty() ? start_ : stack_.back().cell, next->g, estimate_(next->cell)},
                      false);
        records_[map_.indexOf(next->cell)] = {next->g, pass_};
        stack_.push_back(*next);
        return next->cell == goal_ ? Outcome::Found : Outcome::Running;
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        for (std::size_t depth = stack_.size(); depth-- > 0;)
            waypoints.push_back(stack_[depth].cell);
    }

private:
    static constexpr Distance unbounded = INT64_MAX;

    struct Frame {
        Cell cell;
        Distance g;
    };
    struct Record {
        Distance g;
        std::int64_t pass; ///< When it was last entered. Passes count on across queries, so nothing is cleared.
    };

    /// The neighbour with the lowest f that is within the bound and worth entering.
    std::optional<Frame> bestChild() {
        const Frame& top = stack_.back();
        const Index node = map_.indexOf(top.cell);
        std::optional<Frame> best;
        Distance lowest = unbounded;
        map_.forEachMove(node, [&](Index next, Cell offset, Distance move) {
            const Distance g = top.g + move;
            const Record& record = records_[next];
            if (record.pass >= firstPass_ && (g > record.g || (g == record.g && record.pass == pass_))) return;
            const Distance f = g + estimate_(top.cell + offset);
            if (f > bound_) {
                nextBound_ = std::min(nextBound_, f);
            } else if (f < lowest) {
                lowest = f;
                best = {top.cell + offset, g};
            }
        });
        return best;
    }

    const SearchMap& map_;
    Estimate estimate_;
    std::int64_t budget_;
    ZeroedArray<Record> records_;
    std::vector<Frame> stack_;
    Cell start_;
    Cell goal_;
    std::int64_t left_ = 0;
    std::int64_t pass_ = 0;
    std::int64_t firstPass_ = 0;
    Distance bound_ = 0;
    Distance nextBound_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeIda(const EngineSetup& setup) {
    return std::make_unique<EngineOf<Ida>>(setup.map, setup.options.budget);
}

} // namespace gridwright
