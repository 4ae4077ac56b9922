// A flow field that spreads from its goal some cells at a time, so that building it fits in a budget.
#pragma once

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

/// Dijkstra's search in a byte a cell: costs live only in the open list, and a cell keeps the first way out that
/// leaves that list. The map must outlive it unchanged.
class FlowWave {
public:
    FlowWave(const SearchMap& map, Cell goal);

    std::int64_t reached() const { return reached_; }
    /// Goes on until it has reached that many cells in all, or no other leads to the goal.
    void spreadTo(std::int64_t cells);

    /// The next cell on the way to the goal. Nothing at the goal, or where it has not reached.
    std::optional<Cell> next(Cell cell) const;

private:
    static constexpr int directions = 8;

    bool takeBucket();

    const SearchMap& map_;
    Cell goal_;
    BucketList open_;                ///< An entry's node is a cell's index times 8, plus its way out.
    std::vector<OpenEntry> bucket_;  ///< The list's first bucket, with the cheapest last.
    ZeroedArray<std::uint8_t> ways_; ///< The direction plus 1.
    std::int64_t reached_ = 0;
};

} // namespace gridwright
