// Lets each agent with senses look round at its interval, and tells it when the nearest that it notices changes.
#include <gridwright/world/systems/sensor.h>

#include <gridwright/base/compiler.h>
#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {
namespace {

struct Look {
    Body watcher;
    AgentId nearest;
    std::uint32_t count = 0;
};

/// It goes row by row and not slot by slot, so that one look finds in the processor's cache what the last one read.
void lookRound(WorldState& state, std::span<Look> looks, std::span<const Point> eyes) {
    constexpr float rowHeight = 16;
    Sensor sensor(state);
    UniformGrid rows;
    rows.build(eyes, rowHeight);
    std::vector<std::uint32_t> order;
    order.reserve(looks.size());
    rows.forEachWithin({}, INFINITY, [&](std::uint32_t index, float /*squared*/) { order.push_back(index); });
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
        const std::size_t soon = order[std::min(turn + 4, order.size() - 1)];
        GRIDWRIGHT_PREFETCH(&looks[soon]);
        GRIDWRIGHT_PREFETCH(&eyes[soon]);
        const std::size_t index = order[turn];
        Look& look = looks[index];
        const auto found = sensor.around(look.watcher, eyes[index], state.plan->world->types[look.watcher.type].senses);
        look.count = static_cast<std::uint32_t>(found.size());
        if (!found.empty()) look.nearest = state.agents.bodies[std::ranges::min(found).slot].id;
    }
}

void perceive(AgentHandle agent, WorldState& state, const Look& look) {
    Perception& perception = state.agents.perceptions[agent.slot()];
    perception.count = look.count;
    const AgentId seen = look.nearest;
    const AgentId before = std::exchange(perception.nearest, seen);
    if (seen == before) return;
    const std::string cause = !look.watcher.traced ? "senses"
                              : seen               ? "it noticed " + labelOf(state, Agents::slotOf(seen))
                                                   : "it notices nobody";
    agent.tell(seen ? "seen" : "lost", script::Value::number((seen ? seen : before).value), cause);
}

} // namespace

void senseAgents(TickContext& context) {
    WorldState& state = context.state();
    Agents& agents = state.agents;
    const ClockSteps elapsed = clockSteps(state);
    std::vector<Look> looks;
    std::vector<Point> eyes;
    agents.forEach([&](AgentSlot slot) {
        const Body& body = agents.bodies[slot];
        if (!body.components.has(Component::Senses) || elapsed[body.clock] == 0) return;
        float& due = agents.perceptions[slot].due;
        due -= elapsed[body.clock];
        if (due > 0) return;
        due = std::max(due + static_cast<float>(toSeconds(traitsOf(state, slot).senses.interval)), 0.0F);
        looks.push_back({body});
        eyes.push_back(agents.positions[slot]);
    });
    if (looks.empty()) return;
    lookRound(state, looks, eyes);
    for (const Look& look : looks)
        perceive({context, Agents::slotOf(look.watcher.id)}, state, look);
}

} // namespace gridwright
