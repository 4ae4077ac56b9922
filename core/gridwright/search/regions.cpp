#include <gridwright/search/regions.h>

#include <numeric>

namespace gridwright {

using Index = SearchMap::Index;

std::shared_ptr<const Regions> Regions::of(const SearchMap& map, Progress& progress) {
    return map.regions.get(map, progress);
}

Regions::Regions(const SearchMap& map, Progress& progress) : Regions(map) {
    build(map).finish(progress);
}

/// Union-find in one pass through memory. Until the second pass, a label is the index of an earlier cell, or its own.
SlicedTask Regions::build(const SearchMap& map, bool floors) {
    const int height = map.bounds().height;
    labels_.reserve(static_cast<std::size_t>(height + 1) * stride_);
    for (int y = 0; y < height; ++y) {
        joinRow(map, y, floors);
        co_yield {stride_, static_cast<float>(y) / static_cast<float>(height)};
    }
    for (int y = 0; y < height; ++y) {
        numberRow(y);
        co_yield {stride_ / 4, 1};
    }
    if (floors || !(map.hasOneWayBarriers() || map.hasLinks())) co_return;

    // So far only steps and leaps that can be taken back have joined cells. The other moves lead between those parts.
    for (const LinkEnd& link : map.linksOut().all())
        if (labels_[link.cell] != labels_[link.other]) exits_.emplace_back(labels_[link.cell], labels_[link.other]);
    for (int y = 0; y < height && map.hasOneWayBarriers(); ++y) {
        findExits(map, y);
        co_yield {stride_, 1};
    }
    if (exits_.empty()) co_return;
    const std::vector<std::int32_t> merged = mergeCycles();
    for (int y = 0; y < height; ++y) {
        for (std::int32_t& label : std::span(labels_).subspan(static_cast<std::size_t>(y + 1) * stride_, stride_))
            label = merged[label];
        co_yield {stride_ / 4, 1};
    }
}

bool Regions::reaches(Cell from, Cell to) const {
    if (at(from) == 0 || at(to) == 0) return false;
    return at(from) == at(to) || (!exitsOf(at(from)).empty() && reachedFrom(from)[at(to)]);
}

std::vector<bool> Regions::reachedFrom(Cell from) const {
    std::vector<bool> reached(count_ + 1);
    if (at(from) == 0) return reached;
    reached[at(from)] = true;
    for (std::vector<std::int32_t> open{at(from)}; !open.empty();) {
        const std::span<const Exit> exits = exitsOf(open.back());
        open.pop_back();
        for (const auto& [label, next] : exits) {
            if (!reached[next]) open.push_back(next);
            reached[next] = true;
        }
    }
    return reached;
}

void Regions::findExits(const SearchMap& map, int y) {
    for (Index cell = map.indexOf({0, y}), end = cell + map.bounds().width; cell < end; ++cell) {
        if (!map.isFree(cell)) continue;
        const auto add = [&](Index other, auto&&...) {
            const Exit exit{labels_[cell], labels_[other]};
            if (exit.first != exit.second && (exits_.empty() || exits_.back() != exit)) exits_.push_back(exit);
        };
        for (Moves oneWay = map.moves(cell) & ~map.movesInto(cell); oneWay != 0;)
            add(cell + map.offset(takeFirst(oneWay)));
        map.forEachLeap(cell, add);
    }
}

void Regions::sortExits() {
    std::erase_if(exits_, [](Exit exit) { return exit.first == exit.second; });
    std::ranges::sort(exits_);
    exits_.erase(std::ranges::unique(exits_).begin(), exits_.end());
    firstExits_.assign(count_ + 2, 0);
    for (const Exit& exit : exits_)
        ++firstExits_[exit.first + 1];
    std::partial_sum(firstExits_.begin(), firstExits_.end(), firstExits_.begin());
}

std::span<const Regions::Exit> Regions::exitsOf(std::int32_t label) const {
    if (exits_.empty()) return {};
    return std::span(exits_).subspan(firstExits_[label], firstExits_[label + 1] - firstExits_[label]);
}

/// Tarjan's strongly connected components, with its own stack. It gives each label's new one, still in reading order.
std::vector<std::int32_t> Regions::mergeCycles() {
    sortExits();
    struct Call {
        std::int32_t label;
        std::int32_t depth; ///< Where the label is in `unplaced`, from 1.
        std::span<const Exit> exits;
    };
    std::vector<std::int32_t> lowest(count_ + 1); // The least depth that it is known to reach, or 0 until it is seen.
    std::vector<std::int32_t> roots(count_ + 1);
    std::vector<std::int32_t> unplaced;
    std::vector<Call> calls;
    const auto enter = [&](std::int32_t label) {
        unplaced.push_back(label);
        lowest[label] = static_cast<std::int32_t>(unplaced.size());
        calls.push_back({label, lowest[label], exitsOf(label)});
    };
    for (std::int32_t first = 1; first <= count_; ++first) {
        if (lowest[first] == 0) enter(first);
        while (!calls.empty()) {
            auto& [label, depth, exits] = calls.back();
            if (exits.empty()) {
                for (const bool isRoot = lowest[label] == depth; isRoot && std::ssize(unplaced) >= depth;) {
                    roots[unplaced.back()] = label;
                    unplaced.pop_back();
                }
                calls.pop_back();
            } else if (const std::int32_t next = exits.front().second; lowest[next] == 0) {
                enter(next);
            } else {
                if (roots[next] == 0) lowest[label] = std::min(lowest[label], lowest[next]);
                exits = exits.subspan(1);
            }
        }
    }

    std::vector<std::int32_t> merged(count_ + 1);
    count_ = 0;
    for (std::size_t label = 1; label < merged.size(); ++label) {
        if (merged[roots[label]] == 0) merged[roots[label]] = ++count_;
        merged[label] = merged[roots[label]];
    }
    for (Exit& exit : exits_)
        exit = {merged[exit.first], merged[exit.second]};
    sortExits();
    return merged;
}

void Regions::joinRow(const SearchMap& map, int y, bool floors) {
    labels_.resize(static_cast<std::size_t>(y + 2) * stride_);
    const auto root = [&](Index cell) {
        while (labels_[cell] != cell)
            cell = labels_[cell] = labels_[labels_[cell]];
        return cell;
    };
    const bool oneWay = map.hasOneWayBarriers();
    for (Index cell = map.indexOf({0, y}), end = cell + map.bounds().width; cell < end; ++cell) {
        if (!map.isFree(cell)) continue;
        Index own = labels_[cell] = cell;
        const auto join = [&](Index other, auto&&...) {
            if (other > cell || labels_[other] == own) return;
            other = root(other);
            own = labels_[std::max(own, other)] = std::min(own, other);
        };
        Moves joined = map.moves(cell);
        if (oneWay) joined = floors ? joined | map.movesInto(cell) : joined & map.movesInto(cell);
        for (Moves earlier = joined & (bit(East) - 1); earlier != 0;)
            join(cell + map.offset(takeFirst(earlier)));
        if (!map.leaps()) continue;
        if (floors || !oneWay) map.forEachLeap(cell, join);
        if (floors && oneWay) map.forEachLeapInto(cell, join);
    }
}

void Regions::numberRow(int y) {
    for (Index cell = (y + 1) * stride_, end = cell + stride_; cell < end; ++cell)
        if (labels_[cell] != 0) labels_[cell] = labels_[cell] == cell ? ++count_ : labels_[labels_[cell]];
}

} // namespace gridwright
