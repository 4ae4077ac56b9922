// The search behind every flow field: Dijkstra's, outwards from the goals, as many cells at a time as a budget allows.
#pragma once

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

/// It takes one byte for each cell that it reaches. Costs are kept only in the open list, and a cell stores the
/// direction of its first entry to leave that list. The map must outlive it unchanged.
class FlowSearch {
public:
    /// Goals that are blocked or off the map are ignored.
    FlowSearch(const SearchMap& map, std::span<const Cell> goals);

    std::int64_t reached() const { return reached_; }

    /// Goes on until it has reached that many cells in all, or every cell that has a path to a goal.
    void spreadTo(std::int64_t cells) {
        spreadTo(cells, [](SearchMap::Index /*cell*/, Distance /*cost*/) {});
    }

    /// Also calls `visit(cell, cost)` for each cell that it reaches, from the cheapest up.
    template <typename Visit>
    void spreadTo(std::int64_t cells, Visit visit) {
        while (reached_ < cells && (!bucket_.empty() || takeBucket())) {
            const OpenEntry entry = bucket_.back();
            bucket_.pop_back();
            if (directions_[cellOf(entry)] != unreached) continue;
            expand(entry);
            visit(cellOf(entry), entry.key);
        }
    }

    /// The first step or leap on the way to the nearest goal. Zero at a goal, or at a cell that it has not reached.
    Cell moveFrom(SearchMap::Index cell) const;

    /// The cell at which that move ends, if there is one.
    std::optional<Cell> next(Cell cell) const;

private:
    static constexpr std::uint8_t unreached = 0;
    static constexpr std::uint8_t atGoal = 9;

    static SearchMap::Index cellOf(OpenEntry entry) { return entry.node >> 3; }
    void expand(OpenEntry entry);
    bool takeBucket();

    const SearchMap& map_;
    BucketList open_;               ///< An entry's node is a cell's index times 8, plus the direction of its next step.
    std::vector<OpenEntry> bucket_; ///< The list's first bucket, sorted with the cheapest last.
    ZeroedArray<std::uint8_t> directions_; ///< The direction plus 1, or `unreached` or `atGoal`.
    std::int64_t reached_ = 0;
};

} // namespace gridwright
