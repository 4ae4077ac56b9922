// Finds the agents that may hear a sound, without looking at the others.
#pragma once

#include <gridwright/base/uniform_grid.h>
#include <gridwright/world/state/agents.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

/// Agents of like hearing share a grid, so that a few with keen ears do not widen the search among all the rest.
class ListenerGrids {
public:
    /// Holds the agents that are alive and detectable, and whose type hears.
    ListenerGrids(const Agents& agents, std::span<const Traits> types);

    /// Calls `visit(slot)`, in no particular order, for all whose hearing reaches the centre of a cell, and for some
    /// whose hearing reaches at least half the way.
    template <typename Visit>
    void forEachNear(Point centre, Visit visit) const {
        constexpr float offCentre = 1; // An agent hears from the centre of its cell.
        for (const auto& entry : byRange_) {
            const Group& group = entry.second;
            group.grid.forEachWithin(centre, static_cast<float>(entry.first) + offCentre,
                                     [&](std::uint32_t index, float /*squared*/) { visit(group.slots[index]); });
        }
    }

private:
    struct Group {
        std::vector<AgentSlot> slots;
        std::vector<Point> positions;
        UniformGrid grid;
    };

    std::map<unsigned, Group> byRange_; ///< By their hearing, rounded up to a power of two.
};

} // namespace gridwright
