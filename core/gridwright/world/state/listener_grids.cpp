#include <gridwright/world/state/listener_grids.h>

#include <bit>
#include <cmath>

namespace gridwright {

ListenerGrids::ListenerGrids(const Agents& agents, std::span<const Traits> types) {
    agents.forEach([&](AgentSlot slot) {
        const double hearing = types[agents.bodies[slot].type].senses.hearing;
        if (hearing == 0 || !agents.bodies[slot].detectable) return;
        Group& group = byRange_[std::bit_ceil(static_cast<unsigned>(std::ceil(hearing)))];
        group.slots.push_back(slot);
        group.positions.push_back(agents.positions[slot]);
    });
    for (auto& [range, group] : byRange_)
        group.grid.build(group.positions, static_cast<float>(range));
}

} // namespace gridwright
