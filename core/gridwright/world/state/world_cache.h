// Data that the systems compute from the state and keep for speed. Results are the same with an empty cache.
#pragma once

#include <gridwright/search/pathfinder.h>
#include <gridwright/world/state/agents.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

class FlowSearch;

/// The map for one movement profile, with its path search and flow fields.
class Navigator {
public:
    /// The steps of a search that are taken at a time.
    static constexpr std::int64_t sliceSteps = 128;
    static constexpr std::size_t maxFlows = 8;

    Navigator(GroundPtr ground, Id<Profile> profile);
    ~Navigator();
    void update(const GroundPtr& ground);

    const SearchMap& map() const { return map_; }

    struct Move {
        float cost = 0;
        bool isLink = false;
    };
    /// The cheapest legal step, leap, straight line or link from the one cell to the other.
    std::optional<Move> moveBetween(Cell from, Cell to) const;
    /// The links that the mover can take from this cell.
    std::span<const LinkEnd> linksFrom(Cell cell) const { return map_.linksOut().at(map_.indexOf(cell)); }

    /// The end of the first move on the way to a waypoint.
    Cell toward(Cell from, Cell waypoint) const;

    /// The nearest free cell within `reach` columns and rows. The way there may pass through walls, but crosses no
    /// barrier that bars it. On hexagons and among barriers, a tie goes to the cell nearest to `preferred`.
    std::optional<Cell> nearestFree(Cell cell, int reach, Cell preferred) const;

    /// Takes the search's next slice, and gives the cells that this expanded.
    std::int64_t advance(PendingSearch& search);
    const PathResult& result() const { return pathfinder_->result(); }

    /// The search for a goal in `paths.flows`, spread to as many cells as that entry has reached.
    FlowSearch& field(const Destination& goal, const PathQueue& paths);

private:
    Mover mover() const;

    GroundPtr ground_;
    Id<Profile> profile_;
    SearchMap map_;
    std::optional<Pathfinder> pathfinder_;
    std::optional<PendingSearch> search_; ///< How far the pathfinder has got.
    std::map<Destination, std::unique_ptr<FlowSearch>> fields_;
};

/// A copy starts empty. Assignment keeps the target's navigators, which later redo only the chunks that changed.
class WorldCache {
public:
    WorldCache() = default;
    WorldCache(const WorldCache& /*other*/) {}
    WorldCache& operator=(const WorldCache& other) {
        if (this != &other) agentsMoved();
        return *this;
    }

    Navigator& navigator(const GroundPtr& ground, Id<Profile> profile);

    /// It holds every slot, so the caller must skip the agents that are not alive and detectable.
    const UniformGrid& grid(const Agents& agents);
    void agentsMoved() { gridIsFresh_ = false; }

    /// The width of the grid's buckets, unless agents are sparse.
    static constexpr float bucketSide = 4;

private:
    std::map<Id<Profile>, Navigator> navigators_;
    UniformGrid grid_;
    bool gridIsFresh_ = false;
};

} // namespace gridwright
