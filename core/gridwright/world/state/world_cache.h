// Data that the systems compute from the state and keep for speed. Results are the same with an empty cache.
#pragma once

#include <gridwright/search/pathfinder.h>
#include <gridwright/world/state/agents.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

class FlowSearch;
class ListenerGrids;
class Occupancy;

/// The map for one movement profile and footprint, with its path search and flow fields.
class Navigator {
public:
    /// The steps of a search that are taken at a time.
    static constexpr std::int64_t sliceSteps = 128;
    static constexpr std::size_t maxFlows = 8;

    Navigator(GroundPtr ground, Id<Profile> profile, int footprint);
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

    /// Whether there is any path. The first call on a new ground labels the map's regions.
    bool reaches(Cell from, Cell to) const;
    /// A cell on which the mover's footprint covers `goal`, and to which a path leads if one leads to any. With none
    /// free, it is the goal.
    Cell placingOver(Cell from, Cell goal) const;
    /// Of the cells that can be reached from a free one, the nearest to `goal` as the crow flies.
    Cell nearestReachable(Cell from, Cell goal) const;

    /// Takes the next slice of a lane's search.
    const PathResult& advance(std::size_t lane, PendingSearch& search);
    /// For a search that is not spread over ticks.
    Pathfinder& pathfinder() { return pathfinderOf(searchers_.back(), false); }

    /// The search for a goal in `paths.flows`, spread to as many cells as that entry has reached.
    FlowSearch& field(const Destination& goal, const PathQueue& paths);

private:
    struct Searcher {
        std::optional<Pathfinder> exact;
        std::optional<Pathfinder> hurried;
        std::optional<PendingSearch> search; ///< How far one of them has got.
    };

    Mover mover() const;
    Pathfinder& pathfinderOf(Searcher& searcher, bool hurried);

    GroundPtr ground_;
    Id<Profile> profile_;
    int footprint_;
    SearchMap map_;
    std::array<Searcher, PathQueue::laneCount + 1> searchers_;
    std::map<Destination, std::unique_ptr<FlowSearch>> fields_;
};

/// A copy starts empty. Assignment keeps the target's navigators, which later redo only the chunks that changed.
class WorldCache {
public:
    WorldCache();
    WorldCache(const WorldCache& other);
    ~WorldCache();
    WorldCache& operator=(const WorldCache& other) {
        if (this != &other) agentsMoved();
        return *this;
    }

    Navigator& navigator(const GroundPtr& ground, Id<Profile> profile, int footprint = 1);

    /// It holds every slot, so the caller must skip the agents that are not alive and detectable.
    const UniformGrid& grid(const Agents& agents);
    /// The caller must skip those that have died.
    const ListenerGrids& listeners(const Agents& agents, std::span<const Traits> types);
    void agentsMoved() { gridIsFresh_ = listenersAreFresh_ = occupancyIsFresh_ = false; }

    Occupancy& occupancy(const Agents& agents, const Map& map);
    /// Call these before an agent dies or is put elsewhere, and after it is born or has been put there.
    void agentLeaves(const Agents& agents, AgentSlot slot);
    void agentAppears(const Agents& agents, AgentSlot slot);

    /// The width of the grid's buckets, unless agents are sparse.
    static constexpr float bucketSide = 4;

private:
    std::map<std::pair<Id<Profile>, int>, Navigator> navigators_;
    UniformGrid grid_;
    bool gridIsFresh_ = false;
    std::unique_ptr<ListenerGrids> listeners_;
    bool listenersAreFresh_ = false;
    std::unique_ptr<Occupancy> occupancy_;
    bool occupancyIsFresh_ = false;
};

} // namespace gridwright
