#include <gridwright/search/engines/cell_landmarks.h>

#include <gridwright/search/common/cell_labels.h>
#include <gridwright/search/engines/engine.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

/// A step over the commonest terrain keeps 13 bits, so a height has room for over 260,000 of them.
CellLandmarks::CellLandmarks(const SearchMap& map)
    : shift_(
          static_cast<int>(std::bit_width(static_cast<std::uint64_t>(map.commonestWeight() * straightLength) >> 13))) {}

/// Each landmark is the cell farthest from those before it. Every part of the map has its own, in the same slots.
SlicedTask CellLandmarks::build(const SearchMap& map) {
    constexpr std::int32_t tooFar = INT32_MAX; // Also for the cells that a search does not reach.
    const Size padded = map.padded();
    const auto area = static_cast<Index>(padded.area());

    CellLabels parts(map);
    for (SlicedTask task = parts.build(map, CellLabels::Joins::AnyMove); !task.advance();)
        co_yield {SlicedTask::sliceSize};

    std::vector<Index> landmarks; // The latest of each part.
    std::vector<Index> successors;
    std::vector<std::int32_t> distances;
    std::vector<std::int32_t> nearest;
    heights_.reserve(area);
    distances.reserve(area);
    nearest.reserve(area);
    for (Index first = 0; first < area; first += padded.width) {
        heights_.resize(first + padded.width);
        distances.resize(first + padded.width, tooFar);
        nearest.resize(first + padded.width, tooFar);
        for (Index cell = first; cell < first + padded.width; ++cell)
            if (map.isFree(cell) && parts.at(cell) > std::ssize(successors)) successors.push_back(cell);
        co_yield {std::int64_t{4} * padded.width};
    }

    // Each of these does a batch of cells. Outside the coroutine's own body, their variables can stay in registers.
    constexpr int batch = 512;
    BucketList open(map.lowestWeight() * straightLength >> shift_);
    const auto search = [&](bool inward) {
        for (int i = 0; i < batch; ++i) {
            const auto entry = open.pop(tooFar);
            if (!entry) return false;
            if (entry->key != distances[entry->node]) continue;
            const auto relax = [&](Index other, Cell /*offset*/, Distance step) {
                const Distance distance = entry->key + (step >> shift_);
                if (distance >= distances[other]) return;
                distances[other] = static_cast<std::int32_t>(distance);
                open.push({distance, other});
            };
            if (inward)
                map.forEachMoveInto(entry->node, relax);
            else
                map.forEachMove(entry->node, relax);
        }
        return true;
    };
    const auto record = [&](int slot, bool inward, Index first) {
        for (Index cell = first; cell < std::min(first + batch, area); ++cell) {
            if (!map.isFree(cell)) continue;
            const std::int32_t distance = std::exchange(distances[cell], tooFar);
            heights_[cell].by[slot] = inward ? distance : -distance;
            if (distance == tooFar) continue; // Or pockets behind one-way barriers would take every landmark.
            nearest[cell] = std::min(nearest[cell], distance);
            if (Index& farthest = successors[parts.at(cell) - 1]; nearest[cell] > nearest[farthest]) farthest = cell;
        }
    };

    for (int slot = 0; slot < slotCount; ++slot) {
        const float fraction = static_cast<float>(slot) / slotCount;
        const bool inward = slot % 2 == 1;
        if (!inward) landmarks = successors;
        open.reset(0);
        for (const Index landmark : landmarks) {
            distances[landmark] = nearest[landmark] = 0;
            open.push({0, landmark});
            co_yield {1, fraction};
        }
        while (search(inward))
            co_yield {std::int64_t{4} * batch, fraction};
        for (Index first = 0; first < area; first += batch) {
            record(slot, inward, first);
            co_yield {batch, fraction};
        }
    }
}

} // namespace gridwright
