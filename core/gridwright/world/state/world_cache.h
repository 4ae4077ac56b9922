// What the systems derive from the state to be quick. Whether it is warm or cold changes no result.
#pragma once

#include <gridwright/search/pathfinder.h>
#include <gridwright/world/agents/world_plan.h>
#include <gridwright/world/state/agents.h>

namespace gridwright {

class FlowWave;

/// The ground as one profile sees it.
class Navigator {
public:
    /// The steps of a search that are taken at a time.
    static constexpr std::int64_t sliceSteps = 128;
    static constexpr std::size_t maxFlows = 8;

    Navigator(GroundPtr ground, Id<Profile> profile);
    ~Navigator();
    void update(const GroundPtr& ground);

    const SearchMap& map() const { return map_; }

    /// The length of a legal step, leap or straight line, times the terrain's cost.
    std::optional<float> lengthOf(Cell from, Cell to) const;
    /// The end of the first step on the way to a waypoint.
    Cell toward(Cell from, Cell waypoint) const;

    /// Takes the search's next slice, and gives the cells that this expanded.
    std::int64_t advance(PendingSearch& search);
    const PathResult& result() const { return pathfinder_->result(); }

    /// The field of one of `paths.flows`, spread as far as that says.
    FlowWave& field(const Destination& goal, const PathQueue& paths);

private:
    Mover mover() const;

    GroundPtr ground_;
    Id<Profile> profile_;
    SearchMap map_;
    std::optional<Pathfinder> pathfinder_;
    std::optional<PendingSearch> search_; ///< What the pathfinder stands at.
    std::map<Destination, std::unique_ptr<FlowWave>> fields_;
};

/// It is no part of a copy. One that is assigned to keeps its navigators, which catch up by what has changed.
class WorldCache {
public:
    WorldCache() = default;
    WorldCache(const WorldCache& /*other*/) {}
    WorldCache& operator=(const WorldCache& other) {
        if (this != &other) agentsMoved();
        return *this;
    }

    Navigator& navigator(const GroundPtr& ground, Id<Profile> profile);

    /// Of all slots. Whoever asks skips those that are not alive and settled.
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
