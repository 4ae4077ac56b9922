// The record of a search, from which any of its steps can be shown without running it again.
#pragma once

#include <gridwright/grid/geometry.h>

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gridwright {

/// How a search picks its next cell, and what it calls the numbers that it picks by.
struct SearchRanking {
    enum class Order : std::uint8_t {
        LowestKey, ///< The latest to be added comes first among equals.
        BothEnds,  ///< Two such lists take turns: the start's, then the goal's.
        Stack,     ///< The key only chooses among the neighbours of the top cell.
        Recorded,  ///< An imported trace: the order is the one in which it took the cells.
    };

    Order order = Order::LowestKey;

    /// `h` is empty if the search has no estimate. `key` may be the same as `g` or `h`.
    std::string_view key = "f";
    std::string_view g = "g";
    std::string_view h = "h";
    std::string_view meaning = "g, the cost from the start, plus h, the estimate to the goal"; ///< Of the key.
    bool wholeKeys = false;

    double unit = 1;           ///< The search counts in whole multiples of this cost.
    std::int64_t bucket = 1;   ///< In units. Keys in one bucket count as equal.
    bool goalWinsTies = false; ///< The goal is taken as soon as no open cell has a lower key.

    bool usesBuckets() const { return bucket > 1; }
    double bucketCost() const { return static_cast<double>(bucket) * unit; }

    /// The lowest key of the bucket that holds `value`. Half a unit keeps rounding from crossing an edge.
    double bucketOf(double value) const {
        return usesBuckets() ? std::floor((value + unit / 2) / bucketCost()) * bucketCost() : value;
    }
};

/// Step 0 is the state before the first expansion. `backward` picks the half of a bidirectional search that sets out
/// from the goal. Each half has its own open cells and parents.
class Trace {
public:
    enum class State : std::uint8_t { Unseen, Open, Closed };

    static constexpr int never = INT32_MAX;

    struct Node {
        Cell cell;
        Cell parent; ///< The cell itself, for a start.
        double g = 0;
        double h = 0;
        double key = 0;           ///< What the search ranks it by.
        std::optional<Cell> bend; ///< Where a jump from the parent turns.
        bool backward = false;
        int number = 0;    ///< Openings are numbered from 1, in the order in which they happen.
        int step = 0;      ///< The one that opened it.
        int until = never; ///< The one that took it, opened it again, backed out of it or ended its leg.
    };

    /// A straight or diagonal run of a jump point search, or a jump that it read from a table.
    struct Scan {
        enum class End : std::uint8_t { Wall, JumpPoint, Goal };

        Cell from;
        Cell to; ///< Never `from`. At a wall or the map's edge, it is the last free cell.
        End end = End::Wall;
        bool branch = false;      ///< It sets out from a cell of a diagonal scan, and not from the cell that was taken.
        std::optional<Cell> bend; ///< Where a jump from a table turns.
        int step = 0;
    };

    /// The two halves of a bidirectional search have both reached `cell`, which gives a path of this cost.
    struct Meeting {
        Cell cell;
        double cost = 0;
        int step = 0;
    };

    struct Leg {
        int step; ///< The last step of the previous leg, at the end of which this leg opens its start.
        std::uint32_t earlierOpenings;
        Cell goal;
    };

    static constexpr std::size_t defaultByteLimit = std::size_t{256} << 20;

    /// At `byteLimit` the recording stops, and only the totals go on.
    explicit Trace(Size mapSize, std::size_t byteLimit = defaultByteLimit);

    /// Starts a search, or the next leg of one. What is still open is closed.
    void beginSearch(const SearchRanking& ranking, Cell goal);
    void beginStep(Cell current, bool backward = false);

    /// The bound on the keys of the steps that follow.
    void setBound(double bound);

    /// `wasOpen` keeps the count of open cells right once the recording has stopped.
    void open(const Node& node, bool wasOpen);
    void close(Cell cell, bool backward = false);
    void scan(const Scan& scan);

    /// Each meeting of a leg is cheaper than the one before.
    void meet(Cell cell, double cost);

    Size mapSize() const { return mapSize_; }

    /// A rectangle round every cell that was ever opened.
    Rect extent() const { return extent_; }
    const SearchRanking& ranking() const { return ranking_; }
    bool isStack() const { return ranking_.order == SearchRanking::Order::Stack; }
    bool hasBackwardHalf() const { return !tiles_[1].empty(); }

    int lastStep() const { return static_cast<int>(steps_.size()) - 1; }
    std::int64_t totalSteps() const { return totalSteps_; }
    bool truncated() const { return totalSteps_ > lastStep(); }
    std::int64_t peakOpen() const { return peakOpen_; }
    std::size_t bytes() const;

    /// Counts the searches from 0: one for each stop of a query, and one more for a partial path.
    int legOf(const Node& node) const;

    /// The leg that took a step, from 1 on.
    int legAt(int step) const;

    /// An imported trace has none.
    std::span<const Leg> legs() const { return legs_; }

    /// The opening of the same cell and half before this one, in any leg.
    std::optional<Node> earlier(const Node& node) const;

    /// The first scan that ran over a cell or ended on it. It takes a pass over all scans.
    std::optional<Scan> firstScanOver(Cell cell) const;

    /// In these, `step` is from 0 to `lastStep()`.
    std::optional<Cell> current(int step) const;
    bool isBackward(int step) const { return steps_[step].backward; }
    int openCount(int step) const { return static_cast<int>(steps_[step].openCount); }
    std::optional<double> bound(int step) const;
    std::optional<Node> node(Cell cell, int step, bool backward) const;

    State state(Cell cell, int step, bool backward) const {
        const History* history = historyOf(cell, backward);
        if (!history || history->latest == 0 || step < history->firstOpened) return State::Unseen;
        if (step >= history->lastClosed) return State::Closed;
        return reopens_ && step >= openings_[numberAt(*history, step) - 1].until ? State::Closed : State::Open;
    }

    /// For both halves together: the node that was opened later, and open if it is so in either.
    std::optional<Node> node(Cell cell, int step) const;
    State state(Cell cell, int step) const {
        const State forward = state(cell, step, false);
        if (!hasBackwardHalf() || forward == State::Open) return forward;
        const State backward = state(cell, step, true);
        return backward == State::Unseen ? forward : backward;
    }

    /// What a step opened, and then the start of the leg that follows it, if one does.
    std::vector<Node> openedIn(int step) const;
    std::vector<Scan> scansIn(int step) const;

    /// The best so far, in the leg that took this step.
    std::optional<Meeting> meeting(int step) const;

    /// Calls `visit(node)` for each cell that is open after a step, the newest first.
    template <typename Visit>
    void forEachOpen(int step, Visit visit) const {
        for (const Number number : openNumbers(step, SIZE_MAX))
            visit(nodeOf(number));
    }

    /// The cell that a depth-first search enters in the step after this one, unless it leaves one.
    std::optional<Node> enteredNext(int step) const;

    /// The first `limit` open cells, in the order in which the search would take them if it opened no more. A stack
    /// has `enteredNext` on top, so its first cell is the one that the next step enters or leaves.
    std::vector<Node> openList(int step, std::size_t limit) const;

    /// Up to `limit` nodes: the cell's and its parents', in the leg that took this step.
    std::vector<Node> ancestry(Cell cell, int step, bool backward, std::size_t limit) const;

    /// The way from the current cell back through up to `limit` nodes, with the bends of its jumps.
    std::vector<Cell> trail(int step, std::size_t limit) const;

    /// Goes through the record in order, with `onOpen(node)` for what step 0 and each `onStep(step)` opened.
    /// It stops when `onStep` gives false.
    template <typename OnStep, typename OnOpen>
    void replay(OnStep onStep, OnOpen onOpen) const {
        Number done = 0;
        for (int step = 0; step <= lastStep(); ++step) {
            if (step > 0 && !onStep(step)) return;
            while (done < openings_.size() && openings_[done].step == step)
                onOpen(nodeOf(++done));
        }
    }

private:
    static constexpr unsigned tileSide = 16;

    /// One more than an index in `openings_`, or 0 for none.
    using Number = std::uint32_t;

    struct SmallCell {
        std::int16_t x = -1;
        std::int16_t y = -1;

        static SmallCell of(Cell cell) {
            return {static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y)};
        }
        Cell cell() const { return {x, y}; }
    };
    struct Step {
        SmallCell current;
        std::uint32_t openCount : 31 = 0;
        bool backward : 1 = false;
    };
    /// One period that a cell spends on the open list. A cell that is opened again has several.
    struct Opening {
        double g;
        double key; ///< As floats, keys would tie differently than they did in the search.
        float h;
        SmallCell cell;
        SmallCell parent;
        std::int32_t step;
        std::int32_t until;
        Number previous : 31;
        bool backward : 1;
    };
    struct History {
        std::int32_t firstOpened = 0;
        std::int32_t lastClosed = 0;
        Number latest = 0;
    };
    struct SmallScan {
        SmallCell from;
        SmallCell to;
        SmallCell bend;
        std::uint32_t step : 29;
        std::uint32_t end : 2;
        std::uint32_t branch : 1;

        Scan scan() const;
    };
    /// The open list at a step, so that a later one is found without going through all the openings before it.
    struct Checkpoint {
        int step;
        Number opened;
        std::vector<Number> open; ///< Newest first.
    };
    struct Bound {
        int step;
        double key;
    };
    using Tile = std::array<History, std::size_t{tileSide} * tileSide>;

    std::size_t tileIndex(Cell cell) const { return cell.y / tileSide * tilesAcross_ + cell.x / tileSide; }
    static std::size_t offsetInTile(Cell cell) { return cell.y % tileSide * tileSide + cell.x % tileSide; }
    const History* historyOf(Cell cell, bool backward) const {
        if (backward && !hasBackwardHalf()) return nullptr;
        const auto& tile = tiles_[backward][tileIndex(cell)];
        return tile ? &(*tile)[offsetInTile(cell)] : nullptr;
    }
    History& writableHistory(Cell cell, bool backward);
    Number numberAt(const History& history, int step) const;
    Number openedBy(int step) const;
    std::vector<Number> openNumbers(int step, std::size_t limit) const;
    Node nodeOf(Number number) const;
    int stepThatTakes(Number number) const;
    void sortAsTaken(std::vector<Number>& numbers, int step) const;
    void countOpen(std::int64_t count);
    void endOpening(Cell cell, bool backward);

    Size mapSize_;
    std::size_t byteLimit_;
    std::size_t tilesAcross_;
    SearchRanking ranking_{.order = SearchRanking::Order::Recorded};
    std::array<std::vector<std::unique_ptr<Tile>>, 2> tiles_; ///< The second is for the backward half.
    std::size_t tileCount_ = 0;
    Rect extent_;
    std::deque<Step> steps_{Step{}};
    std::deque<Opening> openings_;
    std::deque<SmallCell> bends_; ///< Parallel to `openings_`, up to the last that has a bend. Often empty.
    std::vector<Leg> legs_;
    std::deque<Bound> bounds_;
    std::deque<SmallScan> scans_;
    std::vector<Meeting> meetings_;
    std::vector<Checkpoint> checkpoints_{Checkpoint{}};
    std::size_t checkpointBytes_ = 0;

    /// One in 61 of the openings of cells that a stack enters again. Ida enters a cell thousands of times, and these
    /// spare a walk back through them all.
    std::map<const History*, std::vector<Number>> milestones_;
    bool reopens_ = false;
    std::int64_t totalSteps_ = 0;
    std::int64_t openCount_ = 0;
    std::int64_t peakOpen_ = 0;
};

} // namespace gridwright
