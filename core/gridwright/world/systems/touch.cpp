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
    std::vector<Sensor::Sighting> met;
    agents.forEach([&](AgentSlot slot) {
        if (!state.perceptions[slot].interests.has(Interest::Touch) || !agents.bodies[slot].detectable) return;
        const auto found = sensor.touching(agents.bodies[slot], agents.positions[slot]);
        if (found.empty()) return contacts.erase(slot);
        const auto idOf = [&](Sensor::Sighting other) { return agents.bodies[other.slot].id; };
        std::ranges::sort(found, {}, idOf);
        std::vector<AgentId>& known = contacts[slot];
        met.clear();
        auto next = known.begin();
        for (const Sensor::Sighting other : found) {
            next = std::find_if(next, known.end(), [&](AgentId id) { return id >= idOf(other); });
            if (next == known.end() || *next != idOf(other)) met.push_back(other);
        }
        known.resize(found.size());
        std::ranges::transform(found, known.begin(), idOf);
        std::ranges::sort(met);
        for (const Sensor::Sighting other : met)
            tellOfContact(context, slot, other.slot);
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
