// Runs each agent's senses at their interval, and tells it who has come into view or left it.
#include <gridwright/world/systems/sensor.h>

#include <gridwright/base/compiler.h>
#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {
namespace {

struct Look {
    Body watcher;
    bool tracks = false; ///< It keeps all that it notices, and not only the nearest.
    std::uint8_t count = 0;
    LastSeen nearest;
    std::uint32_t first = 0; ///< Where its own begin among all that were tracked.
};

LastSeen lastSeenOf(const Agents& agents, Sensor::Sighting sighting) {
    return {agents.bodies[sighting.slot].id, agents.positions[sighting.slot]};
}

/// Goes through the agents by map row and not by slot, so that neighbouring queries share the processor's cache. Gives
/// what those who track have noticed.
std::vector<LastSeen> lookRound(WorldState& state, std::span<Look> looks, std::span<const Point> eyes) {
    constexpr float rowHeight = 16;
    Sensor sensor(state);
    UniformGrid rows;
    rows.build(eyes, rowHeight);
    std::vector<std::uint32_t> order;
    order.reserve(looks.size());
    rows.forEachWithin({}, INFINITY, [&](std::uint32_t index, float /*squared*/) { order.push_back(index); });
    std::vector<LastSeen> tracked;
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
        const std::size_t soon = order[std::min(turn + 4, order.size() - 1)];
        GRIDWRIGHT_PREFETCH(&looks[soon]);
        GRIDWRIGHT_PREFETCH(&eyes[soon]);
        Look& look = looks[order[turn]];
        const auto found = sensor.look(look.watcher, eyes[order[turn]]);
        look.count = static_cast<std::uint8_t>(found.size());
        if (found.empty()) continue;
        look.nearest = lastSeenOf(state.agents, std::ranges::min(found));
        if (!look.tracks) continue;
        look.first = static_cast<std::uint32_t>(tracked.size());
        std::ranges::sort(found);
        for (const Sensor::Sighting sighting : found)
            tracked.push_back(lastSeenOf(state.agents, sighting));
    }
    state.progress.times.examined += sensor.examined();
    return tracked;
}

/// Those of `some` that `others` lacks, in their order.
std::vector<LastSeen> notAmong(std::span<const LastSeen> some, std::span<const LastSeen> others) {
    std::vector<LastSeen> missing;
    if (std::ranges::equal(some, others, {}, &LastSeen::agent, &LastSeen::agent)) return missing;
    std::vector<AgentId> ids;
    ids.reserve(others.size());
    for (const LastSeen& other : others)
        ids.push_back(other.agent);
    std::ranges::sort(ids);
    for (const LastSeen& one : some)
        if (!std::ranges::binary_search(ids, one.agent)) missing.push_back(one);
    return missing;
}

void trackSightings(TickContext& context, AgentSlot slot, std::span<const LastSeen> inView) {
    WorldState& state = context.state();
    if (inView.empty() && !state.perceptions.sightings.find(slot)) return;
    Sightings& own = state.perceptions.sightings[slot];
    const std::vector<LastSeen> lost = notAmong(own.inView, inView);
    const std::vector<LastSeen> seen = notAmong(inView, own.inView);
    own.inView.assign(inView.begin(), inView.end());
    if (!seen.empty()) own.lost = notAmong(own.lost, seen);
    own.lost.insert(own.lost.end(), lost.begin(), lost.end());
    if (own.lost.size() > maxNoticed) own.lost.erase(own.lost.begin(), own.lost.end() - maxNoticed);

    AgentHandle watcher(context, slot);
    const auto tell = [&](std::string_view event, std::string_view verb, AgentId id) {
        const auto other = state.agents.findLiving(id);
        const std::string cause =
            !watcher.body().traced ? "senses" : concat(verb, other ? labelOf(state, *other) : "one that is gone");
        watcher.tell(event, script::Value::number(id.value), cause);
    };
    for (const LastSeen& other : lost)
        tell("lost", "it no longer notices ", other.agent);
    for (const LastSeen& other : seen)
        tell("seen", "it noticed ", other.agent);
}

} // namespace

void senseAgents(TickContext& context) {
    WorldState& state = context.state();
    const Agents& agents = state.agents;
    const ClockSteps elapsed = clockSteps(state);
    std::vector<Look> looks;
    std::vector<Point> eyes;
    agents.forEach([&](AgentSlot slot) {
        const Body& body = agents.bodies[slot];
        if (!body.components.has(Component::Senses) || elapsed[body.clock] == 0) return;
        Awareness& own = state.perceptions[slot];
        own.due -= elapsed[body.clock];
        if (own.due > 0) return;
        own.due = std::max(own.due + static_cast<float>(toSeconds(traitsOf(state, slot).senses.interval)), 0.0F);
        looks.push_back({body, own.interests.has(Interest::Sight)});
        eyes.push_back(agents.positions[slot]);
    });
    if (looks.empty()) return;
    const std::vector<LastSeen> tracked = lookRound(state, looks, eyes);
    for (const Look& look : looks) {
        const AgentSlot slot = Agents::slotOf(look.watcher.id);
        state.perceptions[slot].count = look.count;
        if (look.count > 0) state.perceptions[slot].nearest = look.nearest;
        if (look.tracks) trackSightings(context, slot, std::span(tracked).subspan(look.first, look.count));
    }
}

} // namespace gridwright
