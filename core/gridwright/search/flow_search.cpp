#include <gridwright/search/flow_search.h>

namespace gridwright {

FlowSearch::FlowSearch(const SearchMap& map, std::span<const Cell> goals)
    : map_(map), open_(bucketsFor(map)), directions_(map.padded().area()) {
    static_assert(2 * maxMapCells * 8 < INT32_MAX);
    open_.reset(0);
    for (const Cell goal : goals) {
        if (!map.isFree(goal)) continue;
        const SearchMap::Index cell = map.indexOf(goal);
        open_.push({0, cell * 8});
        if (map.linksOut().has(cell)) linkOffers_[cell] = {0, cell};
    }
}

void FlowSearch::spreadTo(std::int64_t cells) {
    spreadTo(
        cells, [](SearchMap::Index /*cell*/, Distance /*cost*/) { return true; },
        [](SearchMap::Index /*cell*/, Distance /*cost*/) {});
}

/// Cells store no cost, so a wrong direction could not be corrected later. That is why each bucket is sorted here.
bool FlowSearch::takeBucket() {
    while (bucket_.empty()) {
        if (!open_.popBucket(bucket_)) return false;
        std::size_t kept = 0; // As std::erase_if would, but without its unpredictable branch.
        for (const OpenEntry entry : bucket_) {
            bucket_[kept] = entry;
            kept += directions_[cellOf(entry)] == unreached;
        }
        bucket_.resize(kept);
    }
    if (!std::ranges::is_sorted(bucket_, std::greater(), &OpenEntry::key))
        std::ranges::sort(bucket_, [](OpenEntry a, OpenEntry b) { return a.key + (a.node > b.node) > b.key; });
    return true;
}

void FlowSearch::expandLinks(OpenEntry entry) {
    const SearchMap::Index cell = cellOf(entry);
    if (map_.linksOut().has(cell))
        if (const auto offer = linkOffers_.find(cell); offer != linkOffers_.end() && offer->second.key == entry.key)
            directions_[cell] = offer->second.node == cell ? atGoal : byLink;
    for (const LinkEnd& link : map_.linksIn().at(cell)) {
        if (directions_[link.other] != unreached) continue;
        const Distance cost = entry.key + link.distance;
        OpenEntry& offer = linkOffers_.try_emplace(link.other, OpenEntry{INT64_MAX, cell}).first->second;
        if (cost >= offer.key) continue;
        offer = {cost, cell};
        // Unlike a step, a link can be so cheap that it ends in the bucket that is being emptied.
        if (cost / open_.bucketWidth() == entry.key / open_.bucketWidth())
            bucket_.insert(std::ranges::upper_bound(bucket_, cost, std::greater(), &OpenEntry::key),
                           {cost, link.other * 8});
        else
            open_.push({cost, link.other * 8});
    }
}

Cell FlowSearch::leapFrom(SearchMap::Index cell, int direction) const {
    Cell move = steps[direction];
    map_.forEachLeap(cell, [&](SearchMap::Index /*end*/, Cell leap, int /*length*/) {
        if (directionOf(leap) == direction) move = leap;
    });
    return move;
}

std::optional<Cell> FlowSearch::next(Cell cell) const {
    const Cell move = moveFrom(map_.indexOf(cell));
    return move == Cell{} ? std::nullopt : std::optional(cell + move);
}

} // namespace gridwright
