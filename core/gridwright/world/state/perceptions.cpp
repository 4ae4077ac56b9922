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
    const Sightings* own = sightings.find(watcher);
    if (!own) return std::nullopt;
    for (const auto* list : {&own->inView, &own->lost})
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
        if (const Sightings* own = sightings.find(slot)) {
            hasher.add(own->inView.size(), own->lost.size());
            std::ranges::for_each(own->inView, add);
            std::ranges::for_each(own->lost, add);
        }
        if (const std::vector<AgentId>* own = contacts.find(slot))
            for (const AgentId other : *own)
                hasher.add(other.value);
    });
}

std::size_t Perceptions::memoryBytes() const {
    constexpr std::size_t nodeBytes = 96;
    std::size_t bytes = bySlot_.size() * sizeof(Awareness) + sightings.memoryBytes() + contacts.memoryBytes();
    sightings.forEach([&](AgentSlot /*slot*/, const Sightings& own) {
        bytes += nodeBytes + (own.inView.size() + own.lost.size()) * sizeof(LastSeen);
    });
    contacts.forEach([&](AgentSlot /*slot*/, const std::vector<AgentId>& others) {
        bytes += nodeBytes + others.size() * sizeof(AgentId);
    });
    return bytes;
}

} // namespace gridwright
