// Which cells can reach which.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/search/search_map.h>

namespace gridwright {

class Regions {
public:
    static constexpr std::int64_t bytesPerCell = sizeof(std::int32_t);

    /// The map's regions, labelled now unless they are already. Null if cancelled.
    static std::shared_ptr<const Regions> of(const SearchMap& map, Progress& progress);

    Regions(const SearchMap& map, Progress& progress);

    int count() const { return count_; }

    /// From 1, in reading order. 0 for a blocked cell.
    std::int32_t at(Cell cell) const { return labels_[(cell.y + 1) * stride_ + cell.x + 1]; }

private:
    int stride_;
    int count_ = 0;
    std::vector<std::int32_t> labels_;
};

} // namespace gridwright
