// What auto prepares for weighted terrain: each cell's distances to and from landmarks, for a closer estimate.
//
// Each such distance is a height, which no step lowers by more than the step costs. So a cell's height above the
// goal is a consistent estimate. That holds between any cells, whether or not they reach the landmark.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/search/common/search_map.h>

namespace gridwright {

class CellLandmarks {
public:
    /// Two for each of eight landmarks, since the way back may cost more. Each takes a search of the whole map.
    static constexpr int slotCount = 16;

    /// For each landmark, minus the distance from it, and then the distance to it.
    struct alignas(64) Heights {
        std::array<std::int32_t, slotCount> by;
    };

    /// An upper bound on the memory that they take for each cell of the map, with their building or a search.
    static constexpr std::int64_t bytesPerCell = 100;

    /// It is empty until it is built. `SearchMap::landmarks` builds and shares one, for a mover that only steps.
    explicit CellLandmarks(const SearchMap& map);
    SlicedTask build(const SearchMap& map);

    const Heights& at(SearchMap::Index cell) const { return heights_[cell]; }

    /// Never more than any path costs. It may be 0 away from the goal.
    Distance estimate(SearchMap::Index cell, const Heights& goal) const {
        std::int32_t highest = 0;
        GRIDWRIGHT_UNROLL(1) // Once it is unrolled, GCC does not vectorise it.
        for (int slot = 0; slot < slotCount; ++slot)
            highest = std::max(highest, heights_[cell].by[slot] - goal.by[slot]);
        return Distance{highest} << shift_;
    }

private:
    int shift_; ///< The low bits that each step loses. Rounding whole distances would break the consistency.
    std::vector<Heights> heights_;
};

} // namespace gridwright
