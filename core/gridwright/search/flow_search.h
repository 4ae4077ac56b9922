// The search behind every flow field: Dijkstra's, outwards from the goals, as many cells at a time as a budget allows.
#pragma once

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/open_list.h>

#include <unordered_map>

namespace gridwright {

/// It takes one byte for each cell that it reaches. Costs are kept only in the open list, and a cell stores the
/// direction of its first entry to leave that list. The map must outlive it unchanged.
class FlowSearch {
public:
    /// Goals that are blocked or off the map are ignored.
    FlowSearch(const SearchMap& map, std::span<const Cell> goals);

    std::int64_t reached() const { return reached_; }
    bool hasReached(SearchMap::Index cell) const { return directions_[cell] != unreached; }

    /// Goes on until it has reached that many cells in all, or every cell that has a path to a goal.
    void spreadTo(std::int64_t cells);

    /// Also calls `visit(cell, cost)` for each cell that it reaches, from the cheapest up. A caller that has room for
    /// costs saves work with `mayBeCheapest(cell, cost)`, which can turn down a way that it knows to be beaten.
    template <typename Filter, typename Visit>
    void spreadTo(std::int64_t cells, Filter mayBeCheapest, Visit visit) {
        while (reached_ < cells && (!bucket_.empty() || takeBucket())) {
            const OpenEntry entry = bucket_.back();
            bucket_.pop_back();
            if (directions_[cellOf(entry)] != unreached) continue;
            expand(entry, mayBeCheapest);
            visit(cellOf(entry), entry.key);
        }
    }

    /// The first step, leap or link on the way to the nearest goal. Zero at a goal, or at a cell that it has not
    /// reached.
    Cell moveFrom(SearchMap::Index cell) const {
        if (directions_[cell] == unreached || directions_[cell] == atGoal) return {};
        if (directions_[cell] == byLink) return map_.cellOf(linkOffers_.at(cell).node) - map_.cellOf(cell);
        return map_.leaps() ? leapFrom(cell, directions_[cell] - 1) : steps[directions_[cell] - 1];
    }

    /// The cell at which that move ends, if there is one.
    std::optional<Cell> next(Cell cell) const;

private:
    static constexpr std::uint8_t unreached = 0;
    static constexpr std::uint8_t atGoal = 9;
    static constexpr std::uint8_t byLink = 10;

    static SearchMap::Index cellOf(OpenEntry entry) { return entry.node >> 3; }
    bool takeBucket();
    Cell leapFrom(SearchMap::Index cell, int direction) const;
    void expandLinks(OpenEntry entry);

    template <typename Filter>
    void expand(OpenEntry entry, Filter mayBeCheapest) {
        const SearchMap::Index cell = cellOf(entry);
        std::uint8_t* const here = &directions_[cell];
        *here = entry.key == 0 ? atGoal : (entry.node & 7) + 1;
        ++reached_;
        const auto open = [&](SearchMap::Index from, int direction, int length) {
            const Distance cost = entry.key + length * map_.weight(from, cell);
            if (mayBeCheapest(from, cost)) open_.push({cost, from * 8 + 7 - direction});
        };
        Moves wanted = 0; // A mask first, as a branch for each neighbour would often be mispredicted.
        const std::ptrdiff_t stride = map_.padded().width;
        GRIDWRIGHT_UNROLL(8)
        for (int direction = 7; direction >= 0; --direction)
            wanted = 2 * wanted + (here[steps[direction].y * stride + steps[direction].x] == unreached);
        for (wanted &= map_.movesInto(cell); wanted != 0;) {
            const int direction = takeFirst(wanted);
            open(cell + map_.offset(direction), direction, map_.stepLength(direction));
        }
        map_.forEachLeapInto(cell, [&](SearchMap::Index from, Cell offset, int length) {
            if (directions_[from] == unreached) open(from, directionOf(offset), length);
        });
        if (map_.hasLinks()) expandLinks(entry);
    }

    const SearchMap& map_;
    BucketList open_;               ///< An entry's node is a cell's index times 8, plus the direction of its next step.
    std::vector<OpenEntry> bucket_; ///< The list's first bucket, sorted with the cheapest last.
    ZeroedArray<std::uint8_t> directions_; ///< The direction plus 1, or `unreached`, `atGoal` or `byLink`.

    /// By cell: the cheapest way that begins with a link, and where that leads. A goal leads to itself.
    std::unordered_map<SearchMap::Index, OpenEntry> linkOffers_;
    std::int64_t reached_ = 0;
};

} // namespace gridwright
