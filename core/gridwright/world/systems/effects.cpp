// Flies projectiles and ages particles. Both come from pools, and go back to them.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {
namespace {

constexpr float hitRadius = 0.5F;

/// Moves a shot in hops too short to pass through an agent or a wall. False once the shot has hit or expired.
bool fly(TickContext& context, const SearchMap& map, Projectile& shot, float seconds) {
    WorldState& state = context.state();
    const Point way = shot.velocity * std::min(seconds, shot.life);
    const int hops = 1 + static_cast<int>(std::min<float>(std::sqrt(way.squaredLength()), 2 * maxMapSide) / hitRadius);
    for (int hop = 0; hop < hops; ++hop) {
        const Point from = shot.position;
        shot.position = from + way * (1 / static_cast<float>(hops));
        if (!map.bounds().contains(cellUnder(map, shot.position)) || !inSight(map, from, shot.position)) return false;
        Nearest victim;
        state.cache.grid(state.agents).forEachWithin(shot.position, hitRadius, [&](AgentSlot slot, float squared) {
            const Body& body = state.agents.bodies[slot];
            if (!body.alive || !body.detectable) return;
            if (body.id == shot.shooter || (shot.team != 0 && body.team == shot.team)) return;
            // A barrier is thin enough for an agent behind it to be within the radius.
            if (!map.hasBarriers() || inSight(map, shot.position, state.agents.positions[slot]))
                victim.consider(slot, squared);
        });
        if (!victim.slot) continue;
        const auto shooter = state.agents.find(shot.shooter);
        const bool named = shooter && state.agents.bodies[*victim.slot].traced;
        AgentHandle(context, *victim.slot)
            .hurt(shot.damage, named ? "a shot from " + labelOf(state, *shooter) : "a shot");
        return false;
    }
    shot.life -= seconds;
    return shot.life > 0;
}

} // namespace

void moveEffects(TickContext& context) {
    Agents& agents = context.state().agents;
    const ClockSteps elapsed = clockSteps(context.state());
    const SearchMap& map = walls(context.state());
    agents.projectiles.forEach([&](std::uint32_t slot) {
        Projectile& shot = agents.projectiles[slot];
        if (!map.bounds().contains(cellUnder(map, shot.position)) || !fly(context, map, shot, elapsed[shot.clock]))
            agents.projectiles.release(slot);
    });
    agents.bursts.forEach([&](std::uint32_t slot) {
        Burst& burst = agents.bursts[slot];
        burst.age += elapsed[burst.clock];
        if (burst.age >= Burst::life) agents.bursts.release(slot);
    });
}

} // namespace gridwright
