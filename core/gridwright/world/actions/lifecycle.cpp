// An agent's birth, brain, events and death.
#include <gridwright/world/actions/agent_handle.h>

#include <gridwright/world/actions/placing.h>
#include <gridwright/world/actions/trigger_events.h>
#include <gridwright/world/brains/brains.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/heading.h>

namespace gridwright {

using script::Value;

Result<AgentHandle> AgentHandle::spawn(TickContext& context, const Prototype& prototype, Rect area,
                                       std::string_view cause, std::uint32_t tag) {
    WorldState& state = context.state();
    if (!findById(state.world().types, prototype.type)) return Error{"there is no such type"};
    const std::size_t type = positionOf(state.world().types, prototype.type);
    const Traits& traits = state.plan->world->types[type];
    const Result<Cell> cell = findRoom(state, traits, area);
    if (!cell) return cell.error();
    const auto slot = state.agents.add(*cell, state.shape());
    if (!slot) return Error{concat("there are already ", maxAgents, " agents")};

    AgentHandle agent(context, *slot);
    agent.body().type = static_cast<std::uint16_t>(type);
    agent.body().team = static_cast<std::uint8_t>(prototype.team);
    agent.body().components = prototype.components.value_or(traits.components);
    state.agents.brains[*slot].own = prototype.brain;
    // Agents that spawn together sense in different ticks, which spreads the cost.
    state.perceptions.add(*slot,
                          static_cast<float>(Random(agent.id().value).unit() * toSeconds(traits.senses.interval)));
    const std::vector<Cell>& waypoints = state.plan->world->objects.waypointsOf(prototype);
    if (!prototype.stats.empty() || !prototype.modifiers.empty() || !waypoints.empty())
        agent.extras() = {.waypoints = waypoints, .stats = prototype.stats, .modifiers = prototype.modifiers};
    agent.note(AgentEntryKind::Life, cause, [&] { return concat("born at ", toString(*cell)); });
    agent.refresh();
    state.cache.agentAppears(state.agents, *slot);
    context.tellHost([&] {
        return RunEvent{RunEvent::Kind::Spawned, agent.id(), state.world().types[type].name, {}, agent.position(), tag};
    });
    if (prototype.facing == 0) {
        agent.currentOrder().heading = unitOf(vectorOf(state.shape(), agent.currentOrder().facing()));
    } else {
        agent.currentOrder().heading = directionAt(prototype.facing);
        agent.currentOrder().face(nearestHeading(state.shape(), agent.currentOrder().heading));
    }
    if (!waypoints.empty()) (void)agent.patrol("its waypoints"); // Cannot fail: the waypoints fit in the queue.
    agent.sync(); // A new agent has no brain to stop, so this is safe inside a script.
    return agent;
}

void AgentHandle::refresh() {
    const Traits& type = traits();
    body().clock = state_.clockOf(type.clock);
    body().solid = type.solid;
    if (body().footprint != footprintOf(type)) {
        dropRoute();
        body().footprint = static_cast<std::uint8_t>(footprintOf(type));
        agents_.put(slot_, currentStep().to, state_.shape());
    }
    const double speed = *statOf(state_, slot_, speedStat);
    const bool moves = body().components.has(Component::Mover) && !body().hosted;
    currentStep().speed = moves && speed > 0 ? static_cast<float>(std::min(speed, maxSpeed)) : 0;
    if (!body().components.has(Component::Senses)) state_.perceptions.forget(slot_);
}

void AgentHandle::kill(std::string_view cause) {
    if (!body().alive) return;
    note(AgentEntryKind::Life, cause, [] { return "gone"; });
    context_.tellHost([&] {
        return RunEvent{RunEvent::Kind::Removed, id(), state_.world().types[body().type].name, {}, position()};
    });
    dropRoute();
    state_.cache.agentLeaves(agents_, slot_);
    body().alive = false;
    --agents_.living;
    standOn(context_, slot_, Triggers::nowhere);
    if (const auto spawner = agents_.spawners.find(agents_.origins[slot_].spawner); spawner != agents_.spawners.end())
        --spawner->second.alive;
    state_.defer(work::SyncAgent{id()});
}

void AgentHandle::setComponent(Component component, bool present) {
    if (body().components.has(component) == present) return;
    note(AgentEntryKind::Life, {},
         [&] { return concat(present ? "gained " : "lost ", componentNames[static_cast<std::size_t>(component)]); });
    body().components.set(component, present);
    refresh();
    state_.defer(work::SyncAgent{id()});
}

void AgentHandle::setBrain(std::optional<Brain> brain) {
    note(AgentEntryKind::Life, {}, [] { return "changed its brain"; });
    agents_.brains[slot_].own = brain;
    state_.defer(work::SyncAgent{id()});
}

void AgentHandle::sync() {
    if (!body().alive) {
        stopBrain(context_, slot_);
        return agents_.free(slot_);
    }
    const BrainState& brain = agents_.brains[slot_];
    const Brain wanted = body().components.has(Component::Brain) ? brain.own.value_or(traits().brain) : Brain();
    if (wanted == brain.running) return;
    if (brain.running != Brain()) stopBrain(context_, slot_);
    startBrain(context_, slot_, wanted);
}

void AgentHandle::tell(std::string_view name, Value data, std::string_view cause) {
    if (!body().alive) return;
    note(AgentEntryKind::Message, cause, [&] { return std::string(name); });
    context_.tellHost([&] {
        return RunEvent{RunEvent::Kind::Agent, id(), std::string(name), context_.jsonForHost(data)};
    });
    // The engine's own events go only to a chart that mentions them, so that a crowd does not pay for unused events.
    if (const auto chart = chartOf(state_, slot_); chart && (cause.empty() || mentions(state_, chart->chart, name)))
        (void)postEvent(context_, *chart, name, data);
    if (state_.budget.putsOff())
        state_.defer(work::Notify{id(), std::string(name), state_.vm.retain(data)});
    else
        startHandlers(name, data);
}

void AgentHandle::startHandlers(std::string_view name, Value data) {
    for (const auto& [descriptor, handler] : agents_.extrasOf(slot_).handlers)
        if (matchesEvent(descriptor, name))
            startCoroutine(state_, slot_, state_.vm.value(handler), std::array{data, state_.vm.string(name)});
}

} // namespace gridwright
