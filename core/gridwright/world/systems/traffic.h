// Keeps solid agents apart during one pass of the move system.
#pragma once

#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

class Traffic {
public:
    Traffic(const Agents& agents, const ClockSteps& elapsed);

    /// The solid agent that is on the cell, or is stepping to it. One inside a link holds both of its ends.
    std::optional<AgentSlot> holder(Cell cell) const;
    /// Reserves `next`. Call it before the agent begins its move there.
    void claim(AgentSlot slot, Cell next, bool byLink);

    /// The `CurrentOrder::queuePlace` for an agent that waits behind this one.
    std::uint8_t queuePlaceBehind(AgentSlot slot) const;
    bool isBarred(Cell cell) const;

private:
    static constexpr AgentSlot nobody = UINT32_MAX;

    struct Claim {
        int key = -1;
        AgentSlot slot = nobody;
    };

    /// Where the key is, or else where it would go.
    std::size_t placeOf(int key) const;
    AgentSlot& holderOf(Cell cell);

    const Agents& agents_;
    const ClockSteps& elapsed_;
    std::vector<Claim> claims_; ///< A hash table with linear probing, never more than half full.
    std::size_t used_ = 0;
};

} // namespace gridwright
