// The part of a best-first policy that is the same wherever the nodes are the map's cells.
#pragma once

#include <gridwright/search/common/estimate.h>
#include <gridwright/search/engines/best_first.h>
#include <gridwright/search/engines/frontier.h>

#include <cmath>

namespace gridwright {

/// Slightly under the true length, so that it stays consistent with the integer lengths of steps.
inline double euclideanLength(int squared) {
    return (straightLength - 1e-4) * std::sqrt(squared);
}

template <typename List>
class CellPolicy {
public:
    explicit CellPolicy(const SearchMap& searched, List list = {})
        : map(searched), frontier(searched.padded().area(), std::move(list)) {}

    std::optional<Index> takeBest() { return frontier.takeBest(); }

    /// Like `SearchMap::cellOf`, but it multiplies where that divides. The result is exact for every index of a map.
    Cell cellOf(Index node) const {
        const auto row = static_cast<int>(node * strideInverse_ >> inverseBits);
        return {node - row * map.padded().width - 1, row - 1};
    }

    bool isGoal(Index node) const { return node == goalIndex; }

    void readPathBack(std::vector<Cell>& waypoints) const {
        frontier.forEachAncestor(goalIndex, [&](Index node) { waypoints.push_back(cellOf(node)); });
    }

protected:
    template <typename Observer>
    void openStart(Cell from, Cell to, Distance h, Observer observer) {
        goal = to;
        goalIndex = map.indexOf(to);
        frontier.reset(h, goalIndex);
        frontier.open(map.indexOf(from), map.indexOf(from), 0, h);
        observer.open({from, from, 0, h}, false);
    }

    const SearchMap& map;
    Frontier<List> frontier;
    Cell goal;
    Index goalIndex = 0;

private:
    static constexpr int inverseBits = 44;
    std::int64_t strideInverse_ = (std::int64_t{1} << inverseBits) / map.padded().width + 1;
};

} // namespace gridwright
