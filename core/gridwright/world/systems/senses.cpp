// Runs each agent's senses at their interval, and sends it an event when the nearest agent that it senses changes.
#include <gridwright/world/systems/sensor.h>

#include <gridwright/base/compiler.h>
#include <gridwright/world/actions/agent_handle.h>

#include <cstring>

namespace gridwright {
namespace {

struct Look {
    Body watcher;
    AgentId nearest;
    std::uint32_t count = 0;
};

/// Goes through the agents by map row and not by slot, so that neighbouring queries share the processor's cache.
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

/// Reads eight cells at a time, so a wall just to the right of the area may also make it return false.
bool isOpenGround(const SearchMap& map, Rect area) {
    constexpr std::uint64_t blocked = SearchMap::blockedRank * 0x0101010101010101U;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); x += 8) {
            std::uint64_t ranks = 0;
            std::memcpy(&ranks, map.ranks() + map.indexOf({x, y}), sizeof(ranks));
            if ((ranks & blocked) != 0) return false;
        }
    return true;
}

} // namespace

Sensor::Sensor(WorldState& state)
    : state_(state), walls_(walls(state)), grid_(state.cache.grid(state.agents)), rounding_(roundingOf(state.shape())),
      cellsPerUnit_(1 / std::min(state.shape().pitch().x, state.shape().pitch().y)),
      margin_(state.shape().hasDiagonals() ? 1 : 3) {}

std::span<Sensor::Sighting> Sensor::around(const Body& watcher, Point eye, const Senses& senses) {
    const Agents& agents = state_.agents;
    const float radius = static_cast<float>(senses.radius) + rounding_;
    found_.clear();
    grid_.forEachWithin(eye, radius, [&](AgentSlot slot, float squared) {
        GRIDWRIGHT_PREFETCH(&agents.bodies[slot]); // Neighbours on the map are far apart in memory.
        found_.push_back({squared, slot});
    });
    std::erase_if(found_, [&](Sighting other) {
        const Body& body = agents.bodies[other.slot];
        return !body.alive || !body.detectable || body.id == watcher.id ||
               (senses.enemiesOnly && (body.team == 0 || body.team == watcher.team)) ||
               (senses.looksFor && !state_.plan->world->types[body.type].isA(senses.looksFor));
    });
    if (!senses.needsSight) return found_;
    // With many to look at, it is quicker to learn first whether there is any wall in reach.
    const int reach = static_cast<int>(radius * cellsPerUnit_) + margin_;
    if (4 * std::ssize(found_) > reach && !walls_.hasBarriers() &&
        isOpenGround(walls_, Rect::at(cellUnder(walls_, eye), {1, 1}).grown(reach).intersected(walls_.bounds())))
        return found_;
    std::erase_if(found_, [&](Sighting other) { return !inSight(walls_, eye, agents.positions[other.slot]); });
    return found_;
}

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
