// Lets each agent with senses look round at its interval, and tells it when the nearest that it notices changes.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/agents/agent_handle.h>

namespace gridwright {

void senseAgents(ScriptRunner& runner) {
    WorldState& state = runner.state();
    Agents& agents = state.agents;
    const ClockSteps elapsed = clockSteps(state);
    const SearchMap& map = walls(state);
    agents.forEach([&](AgentSlot slot) {
        const Body& body = agents.bodies[slot];
        if (!body.components.has(Component::Senses) || elapsed[body.clock] == 0) return;
        Perception& perception = agents.perceptions[slot];
        perception.due -= elapsed[body.clock];
        if (perception.due > 0) return;
        const Senses& senses = traitsOf(state, slot).senses;
        perception.due = std::max(perception.due + static_cast<float>(toSeconds(senses.interval)), 0.0F);

        Nearest nearest;
        perception.count = 0;
        forEachNoticed(state, map, slot, senses, [&](AgentSlot other, float squared) {
            ++perception.count;
            nearest.consider(other, squared);
        });
        const AgentId seen = nearest.slot ? agents.bodies[*nearest.slot].id : AgentId();
        const AgentId before = std::exchange(perception.nearest, seen);
        if (seen == before) return;
        const std::string cause = !body.traced ? "senses"
                                  : seen       ? "it noticed " + labelOf(state, *nearest.slot)
                                               : "it notices nobody";
        AgentHandle(runner, slot)
            .tell(seen ? "seen" : "lost", script::Value::number((seen ? seen : before).value), cause);
    });
}

} // namespace gridwright
