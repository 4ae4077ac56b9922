#include <gridwright/world/state/agents.h>

namespace gridwright {
namespace {

/// Adds any number of values to a hash.
class Digest {
public:
    explicit Digest(Hasher& hasher) : hasher_(hasher) {}

    void operator()(const auto&... values) { (add(values), ...); }

private:
    template <typename T>
    void add(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view> || !std::ranges::range<T>) {
            hasher_.add(value);
        } else {
            hasher_.add(std::ranges::size(value));
            for (const auto& item : value)
                add(item);
        }
    }
    template <typename Thing>
    void add(Id<Thing> id) {
        add(id.value);
    }
    template <typename A, typename B>
    void add(const std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }
    void add(std::monostate /*none*/) {}
    void add(const Brain& brain) {
        std::visit([&](auto id) { (*this)(brain.index(), id); }, brain);
    }
    void add(Cell cell) { (*this)(cell.x, cell.y); }
    void add(Point point) { (*this)(point.x, point.y); }
    void add(TaskHandle task) { add(task.serial); }
    void add(const Destination& goal) { (*this)(goal.profile, goal.x, goal.y, goal.footprint); }
    void add(const Flow& flow) { (*this)(flow.followers, flow.reached, flow.wanted, flow.complete, flow.restarts); }
    void add(const PathLane& lane) { (*this)(lane.requests, lane.search.slices, lane.search.hurried, lane.restarts); }
    void add(const RouteLine& line) { (*this)(line.from, line.to, line.steps); }
    void add(const TrafficState& own) {
        (*this)(own.since, own.movedAt, own.setback, own.waited, own.stalled, own.restsFor, own.ticksHeld, own.reroutes,
                own.otherWays, own.advancing, own.gathering, own.resting, own.nudged);
    }
    void add(const SpawnerState& spawner) { (*this)(spawner.waited.count(), spawner.alive); }
    void add(const Order& order) {
        (*this)(order.kind, order.cell, order.target, order.amount, order.text, order.nearest);
    }

    Hasher& hasher_;
};

} // namespace

const AgentExtras& Agents::extrasOf(AgentSlot slot) const {
    static const AgentExtras none;
    const AgentExtras* own = extras.find(slot);
    return own ? *own : none;
}

std::optional<AgentSlot> Agents::add(Cell cell, Shape shape) {
    const auto slot = bodies.acquire();
    if (!slot) return std::nullopt;
    const auto clear = [slot = *slot](auto&... arrays) {
        ((slot == arrays.size() ? arrays.push_back({}) : void(arrays[slot] = {})), ...);
    };
    clear(positions, earlierPositions, currentSteps, currentOrders, brains, origins);
    if (*slot < traffic.size()) traffic[*slot] = {};
    const AgentId last = bodies[*slot].id;
    bodies[*slot] = {.id = {last ? last.value + (1U << slotBits) : *slot + 1}, .present = true, .alive = true};
    origins[*slot].number = ++births;
    ++living;
    put(*slot, cell, shape);
    if (traced.size() < tracedUnasked) trace(*slot);
    return slot;
}

void Agents::reserve(std::size_t count) {
    const auto widen = [count](auto&... arrays) { (arrays.reserve(count), ...); };
    widen(positions, earlierPositions, currentSteps, currentOrders, brains, origins);
}

void Agents::free(AgentSlot slot) {
    Body& body = bodies[slot];
    if (body.traced) std::erase(traced, body.id);
    body.present = false;
    extras.erase(slot);
    turns.erase(slot);
    leaveLink(slot);
    // A slot that has used up its ids is retired.
    if (body.id.value <= UINT32_MAX - (1U << slotBits)) bodies.release(slot);
}

void Agents::put(AgentSlot slot, Cell cell, Shape shape) {
    leaveLink(slot);
    const Point middle = middleOf(shape, cell, bodies[slot].footprint);
    currentSteps[slot] = {.from = cell, .to = cell, .speed = currentSteps[slot].speed, .start = middle, .end = middle};
    currentOrders[slot].offCentre = false;
    positions[slot] = earlierPositions[slot] = middle;
}

void Agents::trace(AgentSlot slot) {
    if (!bodies[slot].traced) traced.push_back(bodies[slot].id);
    bodies[slot].traced = true;
}

void Agents::hash(Hasher& hasher) const {
    Digest add(hasher);
    add(births, spawners, heldKeys, paths.lanes, paths.flows, paths.sawUnreachable, paths.detourDebt);
    for (const std::string& key : otherHeldKeys)
        add(key);
    if (teleported) add(teleported);
    forEach([&](AgentSlot slot) {
        const Body& body = bodies[slot];
        const CurrentStep& step = currentSteps[slot];
        const CurrentOrder& current = currentOrders[slot];
        const AgentExtras& own = extrasOf(slot);
        add(body.id, body.type, body.team, body.components.bits, positions[slot]);
        add(step.from, step.to, step.progress, step.length, step.speed, step.start, step.end);
        add(current.cell, current.target, current.amount, current.kind, current.routing, current.facing(),
            current.heading, current.succeeded, current.nearest, current.fallsShort, current.replans, current.pathLane);
        add(own.slowGoal, own.givenGoal, own.flowChanges, own.patrol);
        if (slot < traffic.size()) add(traffic[slot]);
        if (const auto turn = turns.find(slot); turn != turns.end()) add(turn->second);
        if (body.hosted) add(true);
        if (own.line.steps > 0) add(own.line);
        if (current.link != LinkStage::None) add(current.link);
        if (current.link >= LinkStage::Waiting) add(crossings.at(slot).exit, crossings.at(slot).paid);
        if (current.link == LinkStage::Waiting) add(crossings.at(slot).steered);
        add(brains[slot].running, brains[slot].instance.serial, brains[slot].scope);
        add(own.orders, own.route, own.waypoints, own.stats, own.modifiers, own.speech, own.handlers, own.waiters);
    });
    projectiles.forEach([&](std::uint32_t slot) {
        const Projectile& shot = projectiles[slot];
        add(slot, shot.position, shot.velocity, shot.life, shot.damage, shot.shooter);
        if (shot.edgeStopped[0] || shot.edgeStopped[1]) add(shot.edgeStopped[0], shot.edgeStopped[1]);
    });
    bursts.forEach([&](std::uint32_t slot) { add(bursts[slot].position, bursts[slot].age, bursts[slot].particles); });
}

std::size_t Agents::memoryBytes() const {
    constexpr std::size_t nodeBytes = 96;
    const auto bytesOf = [](const auto&... arrays) { return ((arrays.size() * sizeof(arrays[0])) + ...); };
    std::size_t bytes = bodies.memoryBytes() + projectiles.memoryBytes() + bursts.memoryBytes() +
                        bytesOf(positions, earlierPositions, currentSteps, currentOrders, brains, origins) +
                        bytesOf(traffic) + (paths.asked.size() + crossings.size() + turns.size()) * nodeBytes;
    for (const PathLane& lane : paths.lanes)
        bytes += bytesOf(lane.requests);
    extras.forEach([&](AgentSlot /*slot*/, const AgentExtras& own) {
        bytes += sizeof(own) + (1 + own.stats.size()) * nodeBytes +
                 bytesOf(own.orders, own.route, own.waypoints, own.modifiers, own.speech, own.handlers, own.tasks);
    });
    return bytes + extras.memoryBytes();
}

} // namespace gridwright
