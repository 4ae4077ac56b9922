// The record of a search, from which any of its steps can be shown without running it again.
#pragma once

#include <gridwright/grid/geometry.h>

#include <array>
#include <deque>
#include <memory>
#include <vector>

namespace gridwright {

/// Step 0 is the state before the first expansion.
class Trace {
public:
    enum class State : std::uint8_t { Unseen, Open, Closed };

    /// How the search picks its next open cell.
    enum class Order : std::uint8_t { LowestF, LowestH, Stack };

    struct Node {
        Cell cell;
        Cell parent; ///< The cell itself, for a start.
        double g = 0;
        double h = 0;
    };

    static constexpr std::size_t defaultByteLimit = std::size_t{256} << 20;

    /// At `byteLimit` the recording stops, and only the totals go on.
    explicit Trace(Size mapSize, std::size_t byteLimit = defaultByteLimit);

    /// Starts a search, or the next leg of one. What is still open is closed.
    void beginSearch(Order order);
    void beginStep(Cell current);

    /// `wasOpen` keeps the count of open cells right once the recording has stopped.
    void open(const Node& node, bool wasOpen);
    void close(Cell cell);

    Size mapSize() const { return mapSize_; }

    /// A rectangle round every cell that was ever opened.
    Rect extent() const { return extent_; }
    Order order() const { return order_; }
    double rank(const Node& node) const { return order_ == Order::LowestH ? node.h : node.g + node.h; }

    int lastStep() const { return static_cast<int>(steps_.size()) - 1; }
    std::int64_t totalSteps() const { return totalSteps_; }
    bool truncated() const { return totalSteps_ > lastStep(); }
    std::int64_t peakOpen() const { return peakOpen_; }
    std::size_t bytes() const;

    /// In these, `step` is from 0 to `lastStep()`.
    std::optional<Cell> current(int step) const;
    int openCount(int step) const { return steps_[step].openCount; }
    std::optional<Node> node(Cell cell, int step) const;

    State state(Cell cell, int step) const {
        const History* history = historyOf(cell);
        if (!history || history->latest == 0 || step < history->firstOpened) return State::Unseen;
        if (step >= history->lastClosed) return State::Closed;
        return reopens_ && step >= openingAt(*history, step).until ? State::Closed : State::Open;
    }

    /// The first `limit` open cells, in the order in which the search would take them.
    std::vector<Node> openList(int step, std::size_t limit) const;

    /// The cell and its parents back towards the start, up to `limit` cells.
    std::vector<Cell> ancestry(Cell cell, int step, std::size_t limit) const;

    /// Goes through the record in order, with `onOpen(node)` for what step 0 and each `onStep(step)` opened.
    /// It stops when `onStep` gives false.
    template <typename OnStep, typename OnOpen>
    void replay(OnStep onStep, OnOpen onOpen) const {
        auto opening = openings_.begin();
        for (int step = 0; step <= lastStep(); ++step) {
            if (step > 0 && !onStep(step)) return;
            for (; opening != openings_.end() && opening->step == step; ++opening)
                onOpen(opening->node());
        }
    }

private:
    static constexpr int never = INT32_MAX;
    static constexpr unsigned tileSide = 16;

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
        std::int32_t openCount = 0;
    };
    /// One spell of a cell on the open list.
    struct Opening {
        double g;
        float h;
        SmallCell cell;
        SmallCell parent;
        std::int32_t step;
        std::int32_t until;
        std::uint32_t previous; ///< Like `History::latest`.

        Node node() const { return {cell.cell(), parent.cell(), g, h}; }
    };
    struct History {
        std::int32_t firstOpened = 0;
        std::int32_t lastClosed = 0;
        std::uint32_t latest = 0; ///< One more than an index in `openings_`, or 0.
    };
    using Tile = std::array<History, std::size_t{tileSide} * tileSide>;

    std::size_t tileIndex(Cell cell) const { return cell.y / tileSide * tilesAcross_ + cell.x / tileSide; }
    static std::size_t offsetInTile(Cell cell) { return cell.y % tileSide * tileSide + cell.x % tileSide; }
    const History* historyOf(Cell cell) const {
        const auto& tile = tiles_[tileIndex(cell)];
        return tile ? &(*tile)[offsetInTile(cell)] : nullptr;
    }
    History& writableHistory(Cell cell);
    const Opening& openingAt(const History& history, int step) const;
    void countOpen(std::int64_t count);
    void endOpening(Cell cell);

    Size mapSize_;
    std::size_t byteLimit_;
    std::size_t tilesAcross_;
    Order order_ = Order::LowestF;
    std::vector<std::unique_ptr<Tile>> tiles_;
    std::size_t tileCount_ = 0;
    Rect extent_;
    std::deque<Step> steps_{Step{}};
    std::deque<Opening> openings_;
    std::size_t firstOfSearch_ = 0;
    bool reopens_ = false;
    std::int64_t totalSteps_ = 0;
    std::int64_t openCount_ = 0;
    std::int64_t peakOpen_ = 0;
};

} // namespace gridwright
