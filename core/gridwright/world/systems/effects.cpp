// Flies projectiles and ages particles. Both come from pools, and go back to them.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {
namespace {

constexpr float hitRadius = 0.5F;

float dotOf(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Whether a hop is clear. It is shorter than a hexagon's side, so it cuts the corner of one other cell at most.
bool clearsHexagons(const SearchMap& map, Point from, Point to) {
    const Shape shape = map.shape();
    const Cell first = shape.cellAt(from);
    const Cell last = shape.cellAt(to);
    if (!map.bounds().contains(first)) return false;
    if (first == last) return true;
    Cell via = last;
    float soonest = INFINITY;
    for (Moves sides = shape.sides(first); sides != 0;) {
        const Cell next = first + steps[takeFirst(sides)];
        const Point out = shape.centreOf(next) - shape.centreOf(first);
        const float approach = dotOf(to - from, out);
        if (approach <= 0) continue;
        const float when = (0.5F + dotOf(shape.centreOf(first) - from, out)) / approach;
        if (when < soonest) via = next;
        soonest = std::min(soonest, when);
    }
    return map.isFree(via) && map.isFree(last) && inSight(map, first, via) && inSight(map, via, last);
}

/// From a shot to one of its edges. Sight over hexagons needs a clear line a hair to either side, and so does a shot.
Point toEdge(const SearchMap& map, const Projectile& shot, int edge) {
    const float speed = std::sqrt(shot.velocity.squaredLength());
    if (speed == 0) return {};
    return Point{-shot.velocity.y, shot.velocity.x} * ((edge == 0 ? 1.0F : -1.0F) * roundingOf(map.shape()) / speed);
}

/// Moves a shot by one hop. False if a wall or the map's edge stops it.
bool takeHop(const SearchMap& map, Projectile& shot, Point hop) {
    const Point from = shot.position;
    shot.position = from + hop;
    if (map.shape().hasDiagonals())
        return map.bounds().contains(cellAt(from)) && map.bounds().contains(cellAt(shot.position)) &&
               inSight(map, from, shot.position);
    if (const float squared = shot.velocity.squaredLength(); squared > 0)
        shot.position = shot.origin + shot.velocity * (dotOf(shot.position - shot.origin, shot.velocity) / squared);
    for (const int edge : {0, 1}) {
        const Point aside = toEdge(map, shot, edge);
        shot.edgeStopped[edge] = shot.edgeStopped[edge] || !clearsHexagons(map, from + aside, shot.position + aside);
    }
    return !shot.edgeStopped[0] || !shot.edgeStopped[1];
}

/// A barrier is thin enough for an agent behind it to be within the radius of a hit.
bool isExposed(const SearchMap& map, const Projectile& shot, Point agent) {
    return !map.hasBarriers() || inSight(map, shot.position + toEdge(map, shot, shot.edgeStopped[0] ? 1 : 0), agent);
}

/// Moves a shot in hops too short to pass through an agent or a wall. False once the shot has hit or expired.
bool fly(TickContext& context, const SearchMap& map, Projectile& shot, float seconds) {
    WorldState& state = context.state();
    const Point way = shot.velocity * std::min(seconds, shot.life);
    const int hops = 1 + static_cast<int>(std::min<float>(std::sqrt(way.squaredLength()), 2 * maxMapSide) / hitRadius);
    for (int hop = 0; hop < hops; ++hop) {
        if (!takeHop(map, shot, way * (1 / static_cast<float>(hops)))) return false;
        Nearest victim;
        gridOf(state).forEachWithin(shot.position, hitRadius, [&](AgentSlot slot, float squared) {
            const Body& body = state.agents.bodies[slot];
            if (!body.alive || !body.detectable) return;
            if (body.id == shot.shooter || (shot.team != 0 && body.team == shot.team)) return;
            if (isExposed(map, shot, state.agents.positions[slot])) victim.consider(slot, squared);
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
        if (!fly(context, map, shot, elapsed[shot.clock])) agents.projectiles.release(slot);
    });
    agents.bursts.forEach([&](std::uint32_t slot) {
        Burst& burst = agents.bursts[slot];
        burst.age += elapsed[burst.clock];
        if (burst.age >= Burst::life) agents.bursts.release(slot);
    });
}

} // namespace gridwright
