// A* over terrain of different costs, with one word a cell.
//
// A cell's mark holds the query's ceiling minus the cell's g in its high bits, and a closed flag and the direction of
// arrival in its low bits. Each query has a higher ceiling than the last, so one comparison finds both the cells that
// it has not seen and those that it can reach more cheaply.
#include <gridwright/base/compiler.h>
#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/best_first.h>
#include <gridwright/search/engines/cell_landmarks.h>
#include <gridwright/search/engines/frontier.h>

namespace gridwright {
namespace {

/// The cost over open ground of the cheapest terrain.
template <bool Squares>
class OpenGroundEstimate {
public:
    explicit OpenGroundEstimate(const SearchMap& map)
        : map_(map), lowestWeight_(map.lowestWeight()), diagonal_(map.openDiagonal()) {}

    void aimAt(Cell goal, Index /*index*/) { goal_ = goal; }
    Distance operator()(Cell cell, Index /*index*/) const {
        return lowestWeight_ * (Squares ? openDistance(goal_ - cell, diagonal_) : map_.openLength(cell, goal_));
    }

private:
    const SearchMap& map_;
    Distance lowestWeight_;
    int diagonal_;
    Cell goal_;
};

/// The higher of that and the landmarks' estimate.
template <bool Squares>
class CellLandmarkEstimate {
public:
    explicit CellLandmarkEstimate(const SearchMap& map) : openGround_(map), landmarks_(map.landmarks.peek()) {}

    void aimAt(Cell goal, Index index) {
        openGround_.aimAt(goal, index);
        goal_ = landmarks_->at(index);
    }
    Distance operator()(Cell cell, Index index) const {
        return std::max(openGround_(cell, index), landmarks_->estimate(index, goal_));
    }

private:
    OpenGroundEstimate<Squares> openGround_;
    std::shared_ptr<const CellLandmarks> landmarks_;
    CellLandmarks::Heights goal_{};
};

/// `Squares` is known at compile time, so that hexagons cost square maps nothing. The estimate must be consistent,
/// since the buckets take no key below the last, and it must be 0 only at the goal.
template <bool Squares, template <bool> typename Estimator>
class WeightedAStar {
public:
    explicit WeightedAStar(const SearchMap& map)
        : map_(map), marks_(map.padded().area()), open_(bucketsFor(map)), h_(map) {}

    SearchRanking ranking() const {
        return {.unit = distanceUnit, .bucket = open_.bucketWidth(), .goalWinsTies = true};
    }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer observer) {
        if (ceiling_ >= highestCeiling) {
            marks_.clear();
            ceiling_ = 0;
        }
        floor_ = ceiling_ + unit;
        ceiling_ += range;
        start_ = start;
        goal_ = goal;
        goalKey_ = unreached;
        marks_[map_.indexOf(start)] = ceiling_;
        h_.aimAt(goal, map_.indexOf(goal));
        const Distance estimate = h_(start, map_.indexOf(start));
        open_.reset(estimate);
        open_.push({estimate, packed(start)});
        observer.open({start, start, 0, estimate}, false);
    }

    /// As in Frontier, the goal is taken only when nothing open can beat it.
    std::optional<Cell> takeBest() {
        while (const auto entry = open_.pop(goalKey_)) {
            const Cell cell{entry->node & 0xffff, entry->node >> 16};
            Mark& mark = marks_[map_.indexOf(cell)];
            if (either((mark & closedFlag) != 0, entry->key >= goalKey_)) continue;
            mark |= closedFlag;
            return cell;
        }
        return goalKey_ == unreached ? std::nullopt : std::optional(goal_);
    }

    static Cell cellOf(Cell cell) { return cell; }
    bool isGoal(Cell cell) const { return cell == goal_; }

    template <typename Observer>
    void expand(Cell cell, Observer observer) {
        const Index node = map_.indexOf(cell);
        if (marks_[node] < floor_ + costliestStep) [[unlikely]]
            widenRange();
        const Mark here = marks_[node] & -unit;

        std::array<Mark, 8> offers;
        Moves better = 0;
        const std::ptrdiff_t stride = map_.padded().width;
        GRIDWRIGHT_UNROLL(8)
        for (int direction = 7; direction >= 0; --direction) {
            const std::ptrdiff_t next = node + steps[direction].y * stride + steps[direction].x;
            offers[direction] =
                here - unit * (Squares ? stepLength(direction) : straightLength) * map_.weight(node, next);
            better = 2 * better + (offers[direction] > marks_[next]);
        }
        for (better &= map_.moves(node); better != 0;) {
            const int direction = takeFirst(better);
            const Cell next = cell + steps[direction];
            const Index index = node + map_.offset(direction);
            Mark& mark = marks_[index];
            const Distance g = (ceiling_ - offers[direction]) >> flagBits;
            const Distance estimate = h_(next, index);
            observer.open({next, cell, g, estimate}, mark >= floor_ && (mark & closedFlag) == 0);
            mark = offers[direction] + direction;
            if (estimate == 0)
                goalKey_ = g;
            else
                open_.push({g + estimate, packed(next)});
        }
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        for (Cell cell = goal_; cell != start_; cell = cell - steps[marks_[map_.indexOf(cell)] % closedFlag])
            waypoints.push_back(cell);
        waypoints.push_back(start_);
    }

private:
    using Mark = std::int64_t;
    static constexpr int flagBits = 4;
    static constexpr Mark unit = 1 << flagBits;
    static constexpr Mark closedFlag = 8;
    static constexpr Mark costliestStep = unit * diagonalLength * 2 * maxCost;
    static constexpr Mark range = Mark{1} << 47; ///< Of one query's marks: enough for a path that costs seven million.
    static constexpr Mark highestCeiling = Mark{1} << 62;
    static constexpr Distance unreached = INT64_MAX;

    static std::int32_t packed(Cell cell) { return cell.y << 16 | cell.x; }

    /// When a path costs more than `range` holds, this erases older marks and gives this query the whole range.
    GRIDWRIGHT_NOINLINE void widenRange() {
        for (Index cell = 0; cell < map_.padded().area(); ++cell)
            if (Mark& mark = marks_[cell]; mark != 0) mark = mark < floor_ ? 0 : mark + (highestCeiling - ceiling_);
        ceiling_ = highestCeiling;
        floor_ = unit;
    }

    const SearchMap& map_;
    ZeroedArray<Mark> marks_;
    BucketList open_;
    Estimator<Squares> h_;
    Mark ceiling_ = 0;
    Mark floor_ = 0; ///< Lower marks are from earlier queries.
    Cell start_;
    Cell goal_;
    Distance goalKey_ = unreached;
};

template <template <bool> typename Estimator>
std::unique_ptr<Engine> makeWeightedWith(const SearchMap& map) {
    if (map.shape().hasDiagonals()) return makeBestFirst<WeightedAStar<true, Estimator>>(map);
    return makeBestFirst<WeightedAStar<false, Estimator>>(map);
}

} // namespace

std::unique_ptr<Engine> makeWeightedAStar(const EngineSetup& setup) {
    return makeWeightedWith<OpenGroundEstimate>(setup.map);
}

std::unique_ptr<Engine> makeLandmarkAStar(const EngineSetup& setup) {
    return makeWeightedWith<CellLandmarkEstimate>(setup.map);
}

} // namespace gridwright
