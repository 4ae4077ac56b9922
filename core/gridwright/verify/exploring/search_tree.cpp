#include <gridwright/verify/exploring/search_tree.h>

#include <algorithm>
#include <functional>

namespace gridwright {

SearchTree::Added SearchTree::add(Edge edge, std::string_view state, std::span<const std::int64_t> order,
                                  const TimerBounds& bounds, bool rests) {
    const auto [number, isNew] = states_.add(state);
    if (order.empty()) {
        if (!isNew) return Added::Nothing;
        nodes_.push_back({edge, number});
        ++restingStates_;
        return Added::State;
    }

    if (number >= newestTiming_.size()) newestTiming_.resize(number + std::size_t{1}, none);
    bool hasRested = false;
    for (std::uint32_t* link = &newestTiming_[number]; *link != none; ++comparisons_) {
        Timing& other = timings_[*link];
        hasRested |= other.rests;
        const bool isAlike = other.rests == rests && std::ranges::equal(order, orderIn(other));
        if (isAlike && bounds.isWithin(cellsIn(other))) return Added::Nothing;
        if (isAlike && std::ranges::equal(cellsIn(other), bounds.cells(), std::less_equal()))
            *link = other.older;
        else
            link = &other.older;
    }
    const auto timing = static_cast<std::uint32_t>(timings_.size());
    nodes_.push_back({edge, number, timing});
    timings_.push_back({static_cast<std::uint32_t>(numbers_.size()), std::exchange(newestTiming_[number], timing),
                        static_cast<std::uint16_t>(order.size()), rests});
    numbers_.insert(numbers_.end(), order.begin(), order.end());
    numbers_.insert(numbers_.end(), bounds.cells().begin(), bounds.cells().end());
    if (!rests || hasRested) return Added::Node;
    ++restingStates_;
    return Added::State;
}

std::size_t SearchTree::memoryBytes() const {
    return states_.memoryBytes() + nodes_.capacity() * sizeof(Node) + timings_.capacity() * sizeof(Timing) +
           numbers_.capacity() * sizeof(std::int64_t) + newestTiming_.capacity() * sizeof(std::uint32_t);
}

std::span<const std::int64_t> SearchTree::orderIn(const Timing& timing) const {
    return std::span(numbers_).subspan(timing.first, timing.timers);
}

std::span<const std::int64_t> SearchTree::cellsIn(const Timing& timing) const {
    const std::size_t side = timing.timers + 1;
    return std::span(numbers_).subspan(timing.first + timing.timers, side * side);
}

std::span<const std::int64_t> SearchTree::orderOf(NodeId node) const {
    return nodes_[node].timing == none ? std::span<const std::int64_t>() : orderIn(timings_[nodes_[node].timing]);
}

TimerBounds SearchTree::boundsOf(NodeId node) const {
    if (nodes_[node].timing == none) return {};
    const Timing& timing = timings_[nodes_[node].timing];
    return {timing.timers, cellsIn(timing)};
}

std::vector<SearchTree::Edge> SearchTree::pathTo(Edge last) const {
    std::vector<Edge> path;
    for (; last.from != none; last = nodes_[last.from].edge)
        path.push_back(last);
    std::ranges::reverse(path);
    return path;
}

} // namespace gridwright
