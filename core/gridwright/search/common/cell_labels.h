// Numbers the parts of a map that steps and leaps hold together. Links play no part.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

class CellLabels {
public:
    /// What it takes to join two cells where barriers are one-way.
    enum class Joins : std::uint8_t { StepsBothWays, AnyMove };

    explicit CellLabels(const SearchMap& map) : stride_(map.padded().width) {}
    SlicedTask build(const SearchMap& map, Joins joins);

    /// Replaces each label by its entry in `merged`, whose highest is the new count.
    SlicedTask merge(std::span<const std::int32_t> merged);

    int count() const { return count_; }

    /// From 1, in reading order. 0 for a blocked cell. The cell must be on the map.
    std::int32_t at(SearchMap::Index cell) const { return labels_[cell]; }
    std::int32_t at(Cell cell) const { return labels_[(cell.y + 1) * stride_ + cell.x + 1]; }

private:
    void joinRow(const SearchMap& map, int y, Joins joins);
    void numberRow(int y);

    int stride_;
    int count_ = 0;
    std::vector<std::int32_t> labels_;
};

} // namespace gridwright
