#include <gridwright/search/common/trace.h>

#include <algorithm>
#include <functional>

namespace gridwright {

Trace::Trace(Size mapSize, std::size_t byteLimit)
    : mapSize_(mapSize), byteLimit_(byteLimit), tilesAcross_((mapSize.width + tileSide - 1) / tileSide) {
    tiles_[0].resize(tilesAcross_ * ((mapSize.height + tileSide - 1) / tileSide));
}

void Trace::beginSearch(const SearchRanking& ranking, Cell goal) {
    ranking_ = ranking;
    countOpen(0);
    if (truncated()) return;
    for (std::size_t i = legs_.empty() ? 0 : legs_.back().earlierOpenings; i < openings_.size(); ++i)
        endOpening(openings_[i].cell.cell(), openings_[i].backward);
    legs_.push_back({lastStep(), static_cast<Number>(openings_.size()), goal});
}

void Trace::beginStep(Cell current, bool backward) {
    if (!truncated() && bytes() < byteLimit_) {
        // The gaps grow with the open list, so that the checkpoints take about 2 bytes for each opening.
        if (openings_.size() - checkpoints_.back().opened > 4096 + 2 * static_cast<std::size_t>(openCount_)) {
            checkpoints_.push_back(
                {lastStep(), static_cast<Number>(openings_.size()), openNumbers(lastStep(), SIZE_MAX)});
            checkpointBytes_ += checkpoints_.back().open.capacity() * sizeof(Number);
        }
        steps_.push_back({SmallCell::of(current), steps_.back().openCount, backward});
    }
    ++totalSteps_;
}

void Trace::setBound(double bound) {
    if (!truncated()) bounds_.push_back({lastStep(), bound});
}

void Trace::open(const Node& node, bool wasOpen) {
    countOpen(openCount_ + !(truncated() ? wasOpen : state(node.cell, lastStep(), node.backward) == State::Open));
    if (truncated()) return;
    History& history = writableHistory(node.cell, node.backward);
    if (history.latest == 0)
        history.firstOpened = lastStep();
    else if (history.lastClosed != never)
        reopens_ = true;
    endOpening(node.cell, node.backward);
    if (node.bend && node.bend != node.cell && node.bend != node.parent) {
        bends_.resize(openings_.size());
        bends_.push_back(SmallCell::of(*node.bend));
    }
    openings_.push_back({node.g, node.key, static_cast<float>(node.h), SmallCell::of(node.cell),
                         SmallCell::of(node.parent), lastStep(), never, history.latest, node.backward});
    const auto number = static_cast<Number>(openings_.size());
    if (isStack() && history.latest != 0 && number % 61 == 0) milestones_[&history].push_back(number);
    history.latest = number;
    history.lastClosed = never;
}

void Trace::close(Cell cell, bool backward) {
    countOpen(openCount_ - (truncated() || state(cell, lastStep(), backward) == State::Open));
    endOpening(cell, backward);
}

void Trace::scan(const Scan& scan) {
    if (truncated() || scan.from == scan.to) return;
    const bool bends = scan.bend && scan.bend != scan.from && scan.bend != scan.to;
    scans_.push_back({SmallCell::of(scan.from), SmallCell::of(scan.to), bends ? SmallCell::of(*scan.bend) : SmallCell{},
                      static_cast<std::uint32_t>(lastStep()), static_cast<std::uint32_t>(scan.end), scan.branch});
}

void Trace::meet(Cell cell, double cost) {
    if (!truncated()) meetings_.push_back({cell, cost, lastStep()});
}

std::size_t Trace::bytes() const {
    return (tiles_[0].size() + tiles_[1].size()) * sizeof(void*) + tileCount_ * sizeof(Tile) +
           steps_.size() * sizeof(Step) + openings_.size() * sizeof(Opening) + bends_.size() * sizeof(SmallCell) +
           bounds_.size() * sizeof(Bound) + scans_.size() * sizeof(SmallScan) + checkpointBytes_;
}

int Trace::legOf(const Node& node) const {
    const auto later = std::ranges::lower_bound(legs_, static_cast<Number>(node.number), {}, &Leg::earlierOpenings);
    return std::max(0, static_cast<int>(later - legs_.begin()) - 1);
}

int Trace::legAt(int step) const {
    return std::max(0, static_cast<int>(std::ranges::lower_bound(legs_, step, {}, &Leg::step) - legs_.begin()) - 1);
}

std::optional<Trace::Node> Trace::earlier(const Node& node) const {
    const Number previous = openings_[node.number - 1].previous;
    return previous == 0 ? std::nullopt : std::optional(nodeOf(previous));
}

std::optional<Trace::Scan> Trace::firstScanOver(Cell cell) const {
    const auto covers = [cell](Cell from, Cell to) {
        const Cell run = to - from;
        const Cell offset = cell - from;
        return offset.x * run.y == offset.y * run.x && cell != from && Rect::spanning(from, to).contains(cell);
    };
    for (const SmallScan& scan : scans_) {
        const Cell bend = (scan.bend.x < 0 ? scan.to : scan.bend).cell();
        if (covers(scan.from.cell(), bend) || covers(bend, scan.to.cell())) return scan.scan();
    }
    return std::nullopt;
}

std::optional<Cell> Trace::current(int step) const {
    if (step == 0) return std::nullopt;
    return steps_[step].current.cell();
}

std::optional<double> Trace::bound(int step) const {
    const auto later = std::ranges::upper_bound(bounds_, step, {}, &Bound::step);
    return later == bounds_.begin() ? std::nullopt : std::optional(std::prev(later)->key);
}

std::optional<Trace::Node> Trace::node(Cell cell, int step, bool backward) const {
    const History* history = historyOf(cell, backward);
    if (!history || history->latest == 0 || step < history->firstOpened) return std::nullopt;
    return nodeOf(numberAt(*history, step));
}

std::optional<Trace::Node> Trace::node(Cell cell, int step) const {
    const auto forward = node(cell, step, false);
    const auto backward = node(cell, step, true);
    return !forward || (backward && backward->number > forward->number) ? backward : forward;
}

std::vector<Trace::Node> Trace::openedIn(int step) const {
    std::vector<Node> nodes;
    for (Number number = openedBy(step - 1), last = openedBy(step); number < last;)
        nodes.push_back(nodeOf(++number));
    return nodes;
}

std::vector<Trace::Scan> Trace::scansIn(int step) const {
    std::vector<Scan> scans;
    const auto stepOf = [](const SmallScan& scan) { return static_cast<int>(scan.step); };
    for (const SmallScan& scan : std::ranges::equal_range(scans_, step, {}, stepOf))
        scans.push_back(scan.scan());
    return scans;
}

std::optional<Trace::Meeting> Trace::meeting(int step) const {
    const auto later = std::ranges::upper_bound(meetings_, step, {}, &Meeting::step);
    if (later == meetings_.begin()) return std::nullopt;
    return std::prev(later)->step > legs_[legAt(step)].step ? std::optional(*std::prev(later)) : std::nullopt;
}

std::optional<Trace::Node> Trace::enteredNext(int step) const {
    const Number opened = openedBy(step);
    if (!isStack() || opened == openings_.size() || openings_[opened].step != step + 1) return std::nullopt;
    return nodeOf(opened + 1);
}

std::vector<Trace::Node> Trace::openList(int step, std::size_t limit) const {
    // Newest first, which is the order of a stack and how ties are broken.
    std::vector<Number> numbers = openNumbers(step, isStack() ? limit : SIZE_MAX);
    if (const auto next = enteredNext(step)) numbers.insert(numbers.begin(), next->number);
    if (!isStack()) sortAsTaken(numbers, step);

    std::vector<Node> nodes(std::min(limit, numbers.size()));
    for (std::size_t i = 0; i < nodes.size(); ++i)
        nodes[i] = nodeOf(numbers[i]);
    return nodes;
}

/// `numbers` are the open cells', newest first.
void Trace::sortAsTaken(std::vector<Number>& numbers, int step) const {
    const auto opening = [this](Number number) -> const Opening& { return openings_[number - 1]; };
    // Each rank is worked out once, since a comparison would look it up at random in a large trace.
    const auto sortBy = [&](auto rank) {
        std::vector<std::pair<decltype(rank(0)), Number>> ranked;
        ranked.reserve(numbers.size());
        for (const Number number : numbers)
            ranked.emplace_back(rank(number), number);
        std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
        std::ranges::transform(ranked, numbers.begin(), [](const auto& entry) { return entry.second; });
    };
    sortBy([&](Number number) { return ranking_.bucketOf(opening(number).key); });
    if (ranking_.order == SearchRanking::Order::Recorded)
        return sortBy([&](Number number) { return stepThatTakes(number); });

    const Leg& leg = *std::prev(std::ranges::upper_bound(legs_, step, {}, &Leg::step));
    if (ranking_.order == SearchRanking::Order::BothEnds) {
        const bool backwardNext = step > leg.step && !isBackward(step);
        std::array<int, 2> turns{};
        sortBy([&](Number number) {
            const bool backward = opening(number).backward;
            return 2 * turns[backward]++ + (backward != backwardNext);
        });
    } else if (ranking_.goalWinsTies && state(leg.goal, step) == State::Open) {
        const Node goal = *node(leg.goal, step);
        sortBy([&](Number number) {
            return opening(number).key < goal.key ? 0 : 1 + (opening(number).cell.cell() != goal.cell);
        });
    }
}

/// The first step that takes this opening's cell, by this opening or a later one.
int Trace::stepThatTakes(Number number) const {
    const Opening& first = openings_[number - 1];
    int step = never;
    for (Number later = historyOf(first.cell.cell(), first.backward)->latest; later >= number;
         later = openings_[later - 1].previous)
        if (const int until = openings_[later - 1].until;
            until != never && until > openings_[later - 1].step && current(until) == first.cell.cell())
            step = until;
    return step;
}

std::vector<Trace::Node> Trace::ancestry(Cell cell, int step, bool backward, std::size_t limit) const {
    const auto nextLeg = std::ranges::lower_bound(legs_, std::max(step, 1), {}, &Leg::step);
    const Number last = std::min(openedBy(step), nextLeg == legs_.end() ? UINT32_MAX : nextLeg->earlierOpenings);
    std::vector<Node> nodes;
    while (nodes.size() < limit) {
        const History* history = historyOf(cell, backward);
        Number number = history ? history->latest : 0;
        while (number > last)
            number = openings_[number - 1].previous;
        if (number == 0) break;
        nodes.push_back(nodeOf(number));
        if (nodes.back().parent == cell) break;
        cell = nodes.back().parent;
    }
    return nodes;
}

std::vector<Cell> Trace::trail(int step, std::size_t limit) const {
    std::vector<Cell> cells;
    if (step == 0) return cells;
    for (const Node& node : ancestry(*current(step), step, isBackward(step), limit)) {
        cells.push_back(node.cell);
        if (node.bend) cells.push_back(*node.bend);
    }
    return cells;
}

Trace::History& Trace::writableHistory(Cell cell, bool backward) {
    tiles_[backward].resize(tiles_[0].size());
    auto& tile = tiles_[backward][tileIndex(cell)];
    if (!tile) {
        tile = std::make_unique<Tile>();
        ++tileCount_;
        constexpr int side = tileSide;
        extent_ = extent_.united({cell.x - cell.x % side, cell.y - cell.y % side, side, side});
    }
    return (*tile)[offsetInTile(cell)];
}

Trace::Number Trace::numberAt(const History& history, int step) const {
    const auto isLater = [&](Number number) { return openings_[number - 1].step > step; };
    Number number = history.latest;
    if (const auto kept = isLater(number) ? milestones_.find(&history) : milestones_.end(); kept != milestones_.end())
        if (const auto later = std::ranges::partition_point(kept->second, std::not_fn(isLater));
            later != kept->second.end())
            number = *later;
    while (isLater(number))
        number = openings_[number - 1].previous;
    return number;
}

Trace::Number Trace::openedBy(int step) const {
    return static_cast<Number>(std::ranges::upper_bound(openings_, step, {}, &Opening::step) - openings_.begin());
}

/// The newest first.
std::vector<Trace::Number> Trace::openNumbers(int step, std::size_t limit) const {
    const Checkpoint& checkpoint = *std::prev(std::ranges::upper_bound(checkpoints_, step, {}, &Checkpoint::step));
    const std::size_t wanted = std::min<std::size_t>(openCount(step), limit);
    std::vector<Number> numbers;
    numbers.reserve(wanted);
    const auto addIfOpen = [&](Number number) {
        if (openings_[number - 1].until > step) numbers.push_back(number);
    };
    for (Number number = openedBy(step); number > checkpoint.opened && numbers.size() < wanted; --number)
        addIfOpen(number);
    for (std::size_t i = 0; i < checkpoint.open.size() && numbers.size() < wanted; ++i)
        addIfOpen(checkpoint.open[i]);
    return numbers;
}

Trace::Scan Trace::SmallScan::scan() const {
    return {.from = from.cell(),
            .to = to.cell(),
            .end = static_cast<Scan::End>(end),
            .branch = branch != 0,
            .bend = bend.x < 0 ? std::nullopt : std::optional(bend.cell()),
            .step = static_cast<int>(step)};
}

Trace::Node Trace::nodeOf(Number number) const {
    const Opening& opening = openings_[number - 1];
    const bool bends = number <= bends_.size() && bends_[number - 1].x >= 0;
    return {.cell = opening.cell.cell(),
            .parent = opening.parent.cell(),
            .g = opening.g,
            .h = opening.h,
            .key = opening.key,
            .bend = bends ? std::optional(bends_[number - 1].cell()) : std::nullopt,
            .backward = opening.backward,
            .number = static_cast<int>(number),
            .step = opening.step,
            .until = opening.until};
}

void Trace::countOpen(std::int64_t count) {
    openCount_ = std::max<std::int64_t>(count, 0);
    peakOpen_ = std::max(peakOpen_, count);
    if (!truncated()) steps_.back().openCount = static_cast<std::uint32_t>(openCount_);
}

void Trace::endOpening(Cell cell, bool backward) {
    if (truncated()) return;
    History& history = writableHistory(cell, backward);
    if (history.lastClosed == never) history.lastClosed = openings_[history.latest - 1].until = lastStep();
}

} // namespace gridwright
