// Which cells can reach which.
#pragma once

#include <gridwright/search/common/cell_labels.h>

namespace gridwright {

/// A label for each cell, which two cells share exactly when each can reach the other. One-way barriers and links may
/// also lead from one region to another. It is a snapshot, which any number of threads may read.
class Regions {
public:
    static constexpr std::int64_t bytesPerCell = sizeof(std::int32_t);

    /// The map's regions, labelled now unless they are already. Null if cancelled.
    static std::shared_ptr<const Regions> of(const SearchMap& map, Progress& progress);

    /// Always labels them anew. If that is cancelled, `at` must not be called.
    Regions(const SearchMap& map, Progress& progress);

    int count() const { return labels_.count(); }

    /// From 1, in reading order. 0 for a blocked cell. `cell` must be on the map.
    std::int32_t at(Cell cell) const { return labels_.at(cell); }

    /// Whether there is a path between two cells on the map. Between regions it searches the one-way moves.
    bool reaches(Cell from, Cell to) const;

    /// By label: whether a path from this cell leads to that region. To ask about many cells, use this.
    std::vector<bool> reachedFrom(Cell from) const;

    /// Whether any move leads from one region to another.
    bool hasOneWayMoves() const { return !exits_.empty(); }

private:
    friend class Lazy<const Regions>;

    /// From one label to another.
    using Exit = std::pair<std::int32_t, std::int32_t>;

    explicit Regions(const SearchMap& map) : labels_(map) {}
    SlicedTask build(const SearchMap& map);
    void addExit(SearchMap::Index from, SearchMap::Index to);
    void findExits(const SearchMap& map, int y);
    void sortExits();
    std::span<const Exit> exitsOf(std::int32_t label) const;
    std::vector<std::int32_t> mergeCycles();

    CellLabels labels_;
    std::vector<Exit> exits_;              ///< Sorted.
    std::vector<std::int32_t> firstExits_; ///< By label, and one more: where its exits begin.
};

} // namespace gridwright
