// The move system: every agent goes on with its move, begins the next, and turns.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/traffic.h>

namespace gridwright {
namespace {

/// Goes on with the moves that are under way. Gives the agents that are at rest, or need more than that.
std::vector<Ready> advanceAgents(Agents& agents, const ClockSteps& elapsed) {
    std::vector<Ready> ready;
    agents.earlierPositions = agents.positions;
    agents.forEach([&](AgentSlot slot) {
        Body& body = agents.bodies[slot];
        CurrentStep& step = agents.currentSteps[slot];
        if (!body.detectable) body.detectable = true; // Reading is cheaper than writing.
        if (body.hosted) [[unlikely]] {
            agents.earlierPositions[slot] = std::exchange(step.start, agents.positions[slot]);
            return;
        }
        const float seconds = elapsed[body.clock];
        if (seconds != 0 && !Walker::glide(step, agents.positions[slot], seconds)) ready.push_back({slot, seconds});
    });
    return ready;
}

void turnAgents(WorldState& state, const ClockSteps& elapsed) {
    Agents& agents = state.agents;
    for (auto turn = agents.turns.begin(); turn != agents.turns.end();) {
        const auto [slot, target] = *turn;
        Point& heading = agents.currentOrders[slot].heading;
        const double rate = traitsOf(state, slot).turnRate;
        const double most = rate > 0 ? rate * elapsed[agents.bodies[slot].clock] : 360;
        const Point by = directionAt(cross(heading, target) < 0 ? -most : most);
        const Point turned{heading.x * by.x - heading.y * by.y, heading.x * by.y + heading.y * by.x};
        const bool done = most >= 180 || (target - heading).squaredLength() <= (turned - heading).squaredLength();
        heading = done ? target : unitOf(turned);
        turn = done ? agents.turns.erase(turn) : std::next(turn);
    }
}

} // namespace

void moveAgents(TickContext& context) {
    WorldState& state = context.state();
    Agents& agents = state.agents;
    const ClockSteps elapsed = clockSteps(state);
    std::int64_t& debt = agents.paths.detourDebt;
    debt = std::max<std::int64_t>(debt - state.world().settings.pathBudget / 4 - 1, 0);
    Walker walker(context);
    std::vector<Ready> solids;
    const std::vector<Ready> ready = advanceAgents(agents, elapsed);
    for (std::size_t turn = 0; turn < ready.size(); ++turn) {
        walker.prefetch(ready, turn);
        auto [slot, seconds] = ready[turn];
        const CurrentStep& step = agents.currentSteps[slot];
        if (step.progress < 1) seconds = walker.advance(slot, seconds);
        if (step.progress < 1) continue;
        const CurrentOrder& current = agents.currentOrders[slot];
        if (current.kind == OrderKind::None && !agents.bodies[slot].player && !current.offCentre) continue;
        if (agents.bodies[slot].solid)
            solids.push_back({slot, seconds});
        else
            walker.walk(slot, seconds);
    }
    state.cache.agentsMoved();
    if (!solids.empty()) Traffic(context, walker).run(std::move(solids));
    turnAgents(state, elapsed);
    state.cache.agentsMoved();
}

} // namespace gridwright
