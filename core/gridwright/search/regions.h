// Which cells can reach which.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

/// A label for each cell, which two cells share exactly when there is a path between them. It is a snapshot, which any
/// number of threads may read.
class Regions {
public:
    static constexpr std::int64_t bytesPerCell = sizeof(std::int32_t);

    /// The map's regions, labelled now unless they are already. Null if cancelled.
    static std::shared_ptr<const Regions> of(const SearchMap& map, Progress& progress);

    /// Always labels them anew. If that is cancelled, `at` must not be called.
    Regions(const SearchMap& map, Progress& progress);

    int count() const { return count_; }

    /// From 1, in reading order. 0 for a blocked cell. `cell` must be on the map.
    std::int32_t at(Cell cell) const { return labels_[(cell.y + 1) * stride_ + cell.x + 1]; }

private:
    friend class Lazy<const Regions>;

    explicit Regions(const SearchMap& map) : stride_(map.padded().width) {}
    SlicedTask build(const SearchMap& map);
    void joinRow(const SearchMap& map, int y);
    void numberRow(int y);

    int stride_;
    int count_ = 0;
    std::vector<std::int32_t> labels_;
};

} // namespace gridwright
