#include <gridwright/world/state/perceptions.h>

namespace gridwright {

void Perceptions::add(AgentSlot slot, float due) {
    if (slot >= bySlot_.size()) bySlot_.resize(slot + 1);
    bySlot_[slot] = {due};
}

void Perceptions::forget(AgentSlot slot) {
    bySlot_[slot] = {.interests = bySlot_[slot].interests};
    sightings.erase(slot);
}

void Perceptions::setInterests(AgentSlot slot, Interests interests) {
    const Interests before = std::exchange(bySlot_[slot].interests, interests);
    for (std::size_t i = 0; i < listeners_.size(); ++i)
        listeners_[i] += interests.has(static_cast<Interest>(i)) - before.has(static_cast<Interest>(i));
}

void Perceptions::listen(AgentSlot slot, Interests interests) {
    interests.add(bySlot_[slot].interests);
    setInterests(slot, interests);
}

void Perceptions::stopListening(AgentSlot slot) {
    setInterests(slot, {});
    sightings.erase(slot);
    contacts.erase(slot);
}

std::optional<Point> Perceptions::lastKnown(AgentSlot watcher, AgentId agent) const {
    if (agent && bySlot_[watcher].nearest.agent == agent) return bySlot_[watcher].nearest.position;
    const auto own = sightings.find(watcher);
    if (own == sightings.end()) return std::nullopt;
    for (const auto* list : {&own->second.inView, &own->second.lost})
        if (const auto found = std::ranges::find(*list, agent, &LastSeen::agent); found != list->end())
            return found->position;
    return std::nullopt;
}

void Perceptions::hash(Hasher& hasher, const Agents& agents) const {
    const auto add = [&hasher](const LastSeen& seen) {
        hasher.add(seen.agent.value, seen.position.x, seen.position.y);
    };
    agents.forEach([&](AgentSlot slot) {
        hasher.add(bySlot_[slot].due, bySlot_[slot].count, bySlot_[slot].interests.bits);
        add(bySlot_[slot].nearest);
        if (const auto own = sightings.find(slot); own != sightings.end()) {
            hasher.add(own->second.inView.size(), own->second.lost.size());
            std::ranges::for_each(own->second.inView, add);
            std::ranges::for_each(own->second.lost, add);
        }
        if (const auto own = contacts.find(slot); own != contacts.end())
            for (const AgentId other : own->second)
                hasher.add(other.value);
    });
}

std::size_t Perceptions::memoryBytes() const {
    constexpr std::size_t nodeBytes = 96;
    std::size_t bytes = bySlot_.size() * sizeof(Awareness);
    for (const auto& [slot, own] : sightings)
        bytes += nodeBytes + (own.inView.size() + own.lost.size()) * sizeof(LastSeen);
    for (const auto& [slot, others] : contacts)
        bytes += nodeBytes + others.size() * sizeof(AgentId);
    return bytes;
}

} // namespace gridwright
