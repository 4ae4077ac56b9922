// A map that any threads may edit and search at once. Edits reach the `SearchMap` at the next search.
#pragma once

#include <gridwright/search/common/search_map.h>

#include <atomic>
#include <shared_mutex>

namespace gridwright::c {

class SharedMap {
public:
    static constexpr std::string_view kind = "map";

    explicit SharedMap(Map map) : size_(map.grid.size()), map_(std::move(map)) {}

    Size size() const { return size_; }
    /// `cell` and `area` must be on the map.
    Cost costAt(Cell cell) const;
    /// Fails if the map would have too many different costs.
    Status setCost(Rect area, Cost cost);
    /// The text lasts until the next call.
    const char* toScenario();

    /// No edit reaches `map` while this is held.
    struct Searchable {
        std::shared_lock<std::shared_mutex> lock;
        const std::shared_ptr<SearchMap>& map;
    };
    /// After an edit, it waits for the searches that are under way.
    Searchable searchable();

private:
    Result<TerrainId> terrainFor(Cost cost, Rect replaced);
    void catchUp();

    const Size size_;
    mutable std::mutex editing_; ///< Guards the next two.
    Map map_;
    std::string scenario_;

    std::atomic<bool> edited_ = true;
    std::mutex catchingUp_;
    std::shared_mutex searching_;
    std::shared_ptr<SearchMap> searchMap_; ///< Null at first, and after an update that ran out of memory.
};

} // namespace gridwright::c
