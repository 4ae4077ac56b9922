#include <gridwright/world/state/flow_wave.h>

namespace gridwright {

FlowWave::FlowWave(const SearchMap& map, Cell goal)
    : map_(map), goal_(goal), open_(bucketsFor(map)), ways_(map.padded().area()) {
    static_assert(2 * maxMapCells * directions < INT32_MAX);
    open_.reset(0);
    if (map.isFree(goal)) open_.push({0, map.indexOf(goal) * directions});
}

void FlowWave::spreadTo(std::int64_t cells) {
    while (reached_ < cells) {
        if (bucket_.empty() && !takeBucket()) return;
        const OpenEntry entry = bucket_.back();
        bucket_.pop_back();
        const SearchMap::Index cell = entry.node / directions;
        if (ways_[cell] != 0) continue;
        ways_[cell] = static_cast<std::uint8_t>(entry.node % directions + 1);
        ++reached_;
        map_.forEachMove(cell, [&](SearchMap::Index from, Cell offset, int length) {
            if (ways_[from] == 0)
                open_.push(
                    {entry.key + length * map_.weight(from, cell), from * directions + directionOf(offset * -1)});
        });
    }
}

/// A bucket is in no order, and a cell has no cost to be corrected by, so the order is made here.
bool FlowWave::takeBucket() {
    while (const auto entry = open_.pop(INT64_MAX)) {
        if (ways_[entry->node / directions] == 0) bucket_.push_back(*entry);
        if (!bucket_.empty() && !open_.bucketHasMore()) break;
    }
    if (!std::ranges::is_sorted(bucket_, std::greater(), &OpenEntry::key))
        std::ranges::sort(bucket_, std::greater(), [](OpenEntry entry) { return std::pair(entry.key, entry.node); });
    return !bucket_.empty();
}

std::optional<Cell> FlowWave::next(Cell cell) const {
    const SearchMap::Index index = map_.indexOf(cell);
    const int direction = ways_[index] - 1;
    if (direction < 0 || cell == goal_) return std::nullopt;
    Cell move = steps[direction];
    map_.forEachLeap(index, [&](SearchMap::Index /*end*/, Cell leap, int /*length*/) {
        if (directionOf(leap) == direction) move = leap;
    });
    return cell + move;
}

} // namespace gridwright
