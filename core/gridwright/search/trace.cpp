#include <gridwright/search/trace.h>

namespace gridwright {

Trace::Trace(Size mapSize, std::size_t byteLimit)
    : mapSize_(mapSize), byteLimit_(byteLimit), tilesAcross_((mapSize.width + tileSide - 1) / tileSide),
      tiles_(tilesAcross_ * ((mapSize.height + tileSide - 1) / tileSide)) {}

void Trace::beginSearch(Order order) {
    order_ = order;
    for (; firstOfSearch_ < openings_.size(); ++firstOfSearch_)
        endOpening(openings_[firstOfSearch_].cell.cell());
    countOpen(0);
}

void Trace::beginStep(Cell current) {
    if (!truncated() && bytes() < byteLimit_) steps_.push_back({SmallCell::of(current), steps_.back().openCount});
    ++totalSteps_;
}

void Trace::open(const Node& node, bool wasOpen) {
    countOpen(openCount_ + !(truncated() ? wasOpen : state(node.cell, lastStep()) == State::Open));
    if (truncated()) return;
    History& history = writableHistory(node.cell);
    if (history.latest == 0)
        history.firstOpened = lastStep();
    else if (history.lastClosed != never)
        reopens_ = true;
    endOpening(node.cell);
    openings_.push_back({node.g, static_cast<float>(node.h), SmallCell::of(node.cell), SmallCell::of(node.parent),
                         lastStep(), never, history.latest});
    history.latest = static_cast<std::uint32_t>(openings_.size());
    history.lastClosed = never;
}

void Trace::close(Cell cell) {
    countOpen(openCount_ - (truncated() || state(cell, lastStep()) == State::Open));
    endOpening(cell);
}

std::size_t Trace::bytes() const {
    return tiles_.size() * sizeof(void*) + tileCount_ * sizeof(Tile) + steps_.size() * sizeof(Step) +
           openings_.size() * sizeof(Opening);
}

std::optional<Cell> Trace::current(int step) const {
    if (step == 0) return std::nullopt;
    return steps_[step].current.cell();
}

std::optional<Trace::Node> Trace::node(Cell cell, int step) const {
    const History* history = historyOf(cell);
    if (!history || history->latest == 0 || step < history->firstOpened) return std::nullopt;
    return openingAt(*history, step).node();
}

std::vector<Trace::Node> Trace::openList(int step, std::size_t limit) const {
    // Newest first, which is the order of a stack and how ties are broken.
    const auto begun = std::ranges::upper_bound(openings_, step, {}, &Opening::step);
    std::vector<Node> nodes;
    int unfound = openCount(step);
    for (auto opening = begun; opening != openings_.begin() && unfound > 0;) {
        if ((--opening)->until <= step) continue;
        nodes.push_back(opening->node());
        --unfound;
        if (order_ == Order::Stack && nodes.size() == limit) break;
    }
    if (order_ != Order::Stack)
        std::ranges::stable_sort(nodes, {}, [this](const Node& node) { return static_cast<float>(rank(node)); });
    nodes.resize(std::min(limit, nodes.size()));
    return nodes;
}

std::vector<Cell> Trace::ancestry(Cell cell, int step, std::size_t limit) const {
    std::vector<Cell> cells;
    for (auto at = node(cell, step); at && cells.size() < limit; at = node(at->parent, step)) {
        cells.push_back(at->cell);
        if (at->parent == at->cell) break;
    }
    return cells;
}

Trace::History& Trace::writableHistory(Cell cell) {
    auto& tile = tiles_[tileIndex(cell)];
    if (!tile) {
        tile = std::make_unique<Tile>();
        ++tileCount_;
        constexpr int side = tileSide;
        extent_ = extent_.united({cell.x - cell.x % side, cell.y - cell.y % side, side, side});
    }
    return (*tile)[offsetInTile(cell)];
}

const Trace::Opening& Trace::openingAt(const History& history, int step) const {
    const Opening* opening = &openings_[history.latest - 1];
    while (opening->step > step)
        opening = &openings_[opening->previous - 1];
    return *opening;
}

void Trace::countOpen(std::int64_t count) {
    openCount_ = std::max<std::int64_t>(count, 0);
    peakOpen_ = std::max(peakOpen_, count);
    if (!truncated()) steps_.back().openCount = static_cast<std::int32_t>(openCount_);
}

void Trace::endOpening(Cell cell) {
    if (truncated()) return;
    History& history = writableHistory(cell);
    if (history.lastClosed == never) history.lastClosed = openings_[history.latest - 1].until = lastStep();
}

} // namespace gridwright
