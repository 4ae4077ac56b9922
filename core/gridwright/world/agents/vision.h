// What an agent sees, for an editor to draw. All of it only reads. Positions are in the plane of the map's `Shape`.
#pragma once

#include <gridwright/search/common/search_map.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

struct Ground;

/// Where a watcher last saw another agent, which may have died since.
struct KnownPosition {
    AgentId agent;
    Point position;
    bool inView = false; ///< Its last look noticed that agent.
};

/// First those that its last look noticed, nearest first, and then those that it lost, latest first. An agent whose
/// brain waits for neither `seen` nor `lost` knows only the nearest.
std::vector<KnownPosition> knownPositions(const Simulation& simulation, AgentId watcher);

/// Keep one from frame to frame. It holds a map of the walls, and redoes only the parts of that which change. For one
/// thread. An agent that is gone, or lacks the senses component, sees nothing.
class Vision {
public:
    /// The outline of all the places where a look would notice an agent now: the cells in sight of the watcher's own,
    /// cut to its radius and its cone. Each ring is closed, and the non-zero rule fills them. `blend` is as in
    /// `agentDots`.
    std::vector<std::vector<Point>> outlineOf(const Simulation& simulation, AgentId watcher, float blend = 1);

    /// Those that a look would notice now, nearest first. It takes a pass over all agents.
    std::vector<AgentId> agentsInView(const Simulation& simulation, AgentId watcher);

private:
    const SearchMap& wallsOf(const Simulation& simulation);

    std::shared_ptr<const Ground> ground_;
    std::optional<SearchMap> walls_;
};

} // namespace gridwright
