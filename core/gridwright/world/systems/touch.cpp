// Finds the zones and objects that agents have stepped on, and the agents that they touch.
#include <gridwright/world/systems/sensor.h>

#include <gridwright/world/actions/trigger_events.h>

namespace gridwright {
namespace {

void findContacts(TickContext& context) {
    WorldState& state = context.state();
    const Agents& agents = state.agents;
    auto& contacts = state.perceptions.contacts;
    Sensor sensor(state);
    agents.forEach([&](AgentSlot slot) {
        if (!state.perceptions[slot].interests.has(Interest::Touch) || !agents.bodies[slot].detectable) return;
        const auto found = sensor.touching(agents.bodies[slot], agents.positions[slot]);
        if (found.empty()) return void(contacts.erase(slot));
        std::ranges::sort(found);
        std::vector<AgentId>& now = contacts[slot];
        const std::vector<AgentId> before = std::exchange(now, {});
        now.reserve(found.size());
        for (const Sensor::Sighting other : found) {
            now.push_back(agents.bodies[other.slot].id);
            if (!std::ranges::binary_search(before, now.back())) tellOfContact(context, slot, other.slot);
        }
        std::ranges::sort(now);
    });
    state.progress.times.examined += sensor.examined();
}

void visitCells(TickContext& context) {
    WorldState& state = context.state();
    const SearchMap& map = walls(state);
    state.agents.forEach([&](AgentSlot slot) {
        const int footprint = state.agents.bodies[slot].footprint;
        const Point corner = state.agents.positions[slot] - middleOffset(map.shape(), footprint);
        standOn(context, slot, {cellUnder(map, corner), footprint});
    });
}

} // namespace

void runTriggers(TickContext& context) {
    const WorldState& state = context.state();
    if (!state.triggers.layout->empty()) visitCells(context);
    if (state.perceptions.anyoneWaitsFor(Interest::Touch)) findContacts(context);
}

} // namespace gridwright
