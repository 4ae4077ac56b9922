#include <gridwright/world/systems/traffic.h>

namespace gridwright {
namespace {

int keyOf(Cell cell) {
    return cell.y * maxMapSide + cell.x;
}

} // namespace

Traffic::Traffic(const Agents& agents, const ClockSteps& elapsed) : agents_(agents), elapsed_(elapsed) {
    std::size_t solids = 0;
    agents.forEach([&](AgentSlot slot) { solids += agents.bodies[slot].solid; });
    claims_.resize(std::bit_ceil(3 * solids + 4));
    agents.forEach([&](AgentSlot slot) {
        if (!agents.bodies[slot].solid) return;
        AgentSlot& holder = holderOf(agents.currentSteps[slot].to);
        holder = std::min(holder, slot);
    });
    for (const auto& [slot, crossing] : agents.crossings) {
        if (!agents.bodies[slot].alive || !agents.bodies[slot].solid) continue;
        AgentSlot& holder = holderOf(agents.currentSteps[slot].from);
        holder = std::min(holder, slot);
    }
}

std::size_t Traffic::placeOf(int key) const {
    const std::size_t mask = claims_.size() - 1;
    std::size_t place = (key * goldenStep >> 32) & mask;
    while (claims_[place].key >= 0 && claims_[place].key != key)
        place = (place + 1) & mask;
    return place;
}

AgentSlot& Traffic::holderOf(Cell cell) {
    if (2 * used_ >= claims_.size())
        for (const Claim& claim : std::exchange(claims_, std::vector<Claim>(2 * claims_.size())))
            if (claim.key >= 0) claims_[placeOf(claim.key)] = claim;
    Claim& claim = claims_[placeOf(keyOf(cell))];
    used_ += std::exchange(claim.key, keyOf(cell)) < 0;
    return claim.slot;
}

std::optional<AgentSlot> Traffic::holder(Cell cell) const {
    const AgentSlot slot = claims_[placeOf(keyOf(cell))].slot;
    return slot == nobody ? std::nullopt : std::optional(slot);
}

void Traffic::claim(AgentSlot slot, Cell next, bool byLink) {
    if (AgentSlot& left = holderOf(agents_.currentSteps[slot].to); left == slot && !byLink) left = nobody;
    holderOf(next) = slot;
}

/// Agents that wait for each other in a ring keep raising each other's queue place, until all count as standing.
std::uint8_t Traffic::queuePlaceBehind(AgentSlot slot) const {
    const CurrentStep& stride = agents_.currentSteps[slot];
    const CurrentOrder& current = agents_.currentOrders[slot];
    if (stride.speed == 0 || elapsed_[agents_.bodies[slot].clock] == 0) return CurrentOrder::standing;
    if (stride.from != stride.to) return 1;
    return current.kind == OrderKind::None || current.queuePlace == CurrentOrder::standing ? CurrentOrder::standing
                                                                                           : current.queuePlace + 1;
}

bool Traffic::isBarred(Cell cell) const {
    const auto slot = holder(cell);
    return slot && queuePlaceBehind(*slot) == CurrentOrder::standing;
}

} // namespace gridwright
