#include <gridwright/search/regions.h>

#include <numeric>

namespace gridwright {
namespace {

/// By label: the regions that `first` leads to, nearest first, until `target` is among them. Label 0 never is.
template <typename ExitsOf>
std::vector<bool> floodRegions(int count, std::int32_t first, std::int32_t target, ExitsOf exitsOf) {
    std::vector<bool> reached(count + 1);
    reached[first] = true;
    std::vector<std::int32_t> queue{first};
    for (std::size_t head = 0; head < queue.size() && !reached[target]; ++head)
        for (const auto& [label, next] : exitsOf(queue[head])) {
            if (!reached[next]) queue.push_back(next);
            reached[next] = true;
        }
    return reached;
}

} // namespace

using Index = SearchMap::Index;

std::shared_ptr<const Regions> Regions::of(const SearchMap& map, Progress& progress) {
    return map.regions.get(map, progress);
}

Regions::Regions(const SearchMap& map, Progress& progress) : Regions(map) {
    build(map).finish(progress);
}

SlicedTask Regions::build(const SearchMap& map) {
    for (SlicedTask task = labels_.build(map, CellLabels::Joins::StepsBothWays); !task.advance();)
        co_yield {SlicedTask::sliceSize, task.fraction()};

    // The other moves lead between those parts, and merge them where they make a round trip.
    for (const LinkEnd& link : map.linksOut().all())
        addExit(link.cell, link.other);
    for (int y = 0; y < map.bounds().height && map.hasOneWayBarriers(); ++y) {
        findExits(map, y);
        co_yield {map.bounds().width, 1};
    }
    if (exits_.empty()) co_return;
    const std::vector<std::int32_t> merged = mergeCycles();
    for (SlicedTask task = labels_.merge(merged); !task.advance();)
        co_yield {SlicedTask::sliceSize, 1};
    sortExits();
}

bool Regions::reaches(Cell from, Cell to) const {
    if (at(from) == 0 || at(to) == 0) return false;
    if (at(from) == at(to)) return true;
    const auto exits = [this](std::int32_t label) { return exitsOf(label); };
    return !exits(at(from)).empty() && floodRegions(count(), at(from), at(to), exits)[at(to)];
}

std::vector<bool> Regions::reachedFrom(Cell from) const {
    if (at(from) == 0) return std::vector<bool>(count() + 1);
    return floodRegions(count(), at(from), 0, [this](std::int32_t label) { return exitsOf(label); });
}

void Regions::addExit(Index from, Index to) {
    const Exit exit{labels_.at(from), labels_.at(to)};
    if (exit.first != exit.second && (exits_.empty() || exits_.back() != exit)) exits_.push_back(exit);
}

void Regions::findExits(const SearchMap& map, int y) {
    for (Index cell = map.indexOf({0, y}), end = cell + map.bounds().width; cell < end; ++cell) {
        if (!map.isFree(cell)) continue;
        const auto add = [&](Index other, auto&&...) { addExit(cell, other); };
        for (Moves oneWay = map.moves(cell) & ~map.movesInto(cell); oneWay != 0;)
            add(cell + map.offset(takeFirst(oneWay)));
        map.forEachLeap(cell, add);
    }
}

void Regions::sortExits() {
    std::erase_if(exits_, [](Exit exit) { return exit.first == exit.second; });
    std::ranges::sort(exits_);
    exits_.erase(std::ranges::unique(exits_).begin(), exits_.end());
    firstExits_.assign(count() + 2, 0);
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
    std::vector<std::int32_t> lowest(count() + 1); // The least depth that it is known to reach, or 0 until it is seen.
    std::vector<std::int32_t> roots(count() + 1);
    std::vector<std::int32_t> unplaced;
    std::vector<Call> calls;
    const auto enter = [&](std::int32_t label) {
        unplaced.push_back(label);
        lowest[label] = static_cast<std::int32_t>(unplaced.size());
        calls.push_back({label, lowest[label], exitsOf(label)});
    };
    for (std::int32_t first = 1; first <= count(); ++first) {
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

    std::vector<std::int32_t> merged(count() + 1);
    int regions = 0;
    for (std::size_t label = 1; label < merged.size(); ++label) {
        if (merged[roots[label]] == 0) merged[roots[label]] = ++regions;
        merged[label] = merged[roots[label]];
    }
    for (Exit& exit : exits_)
        exit = {merged[exit.first], merged[exit.second]};
    return merged;
}

} // namespace gridwright
