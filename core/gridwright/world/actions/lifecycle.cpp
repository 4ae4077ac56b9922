// An agent's birth, brain, events and death.
#include <gridwright/world/actions/agent_handle.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/world/brains/chart/running_charts.h>

namespace gridwright {
namespace {

using script::Value;

std::optional<Cell> freeCellIn(const SearchMap& map, Rect area, Random& random) {
    constexpr int tries = 32;
    constexpr int reach = 16;
    area = area.intersected(map.bounds());
    Cell cell = area.origin();
    for (int i = 0; i < tries && area.size().area() > 1; ++i) {
        cell = area.origin() + Cell{random.below(area.width), random.below(area.height)};
        if (map.isFree(cell)) break;
    }
    return nearestCell(Rect::at(cell, {1, 1}).grown(reach), cell, [&](Cell near) { return map.isFree(near); });
}

} // namespace

const Traits& traitsOf(const WorldState& state, AgentSlot slot) {
    return state.plan->world->types[state.agents.bodies[slot].type];
}

std::string labelOf(const WorldState& state, AgentSlot slot) {
    const Origin& origin = state.agents.origins[slot];
    const Placement* placement = state.plan->world->findPlacement(origin.placement);
    return placement && placement->count == 1 ? placement->name
                                              : concat(traitsOf(state, slot).name, ' ', origin.number);
}

Colour colourOf(const WorldState& state, AgentSlot slot) {
    const int team = state.agents.bodies[slot].team;
    return team == 0 ? traitsOf(state, slot).colour : teamColours[team - 1];
}

std::optional<ChartRef> chartOf(const WorldState& state, AgentSlot slot) {
    const auto* chart = std::get_if<Id<Chart>>(&state.agents.brains[slot].running);
    return chart ? std::optional(ChartRef{*chart, state.agents.bodies[slot].id}) : std::nullopt;
}

Result<AgentHandle> AgentHandle::spawn(ScriptRunner& runner, const Prototype& prototype, Rect area,
                                       std::string_view cause) {
    WorldState& state = runner.state();
    if (!findById(state.world().types, prototype.type)) return Error{"there is no such type"};
    const std::size_t type = positionOf(state.world().types, prototype.type);
    const Traits& traits = state.plan->world->types[type];
    const SearchMap& map = state.cache.navigator(state.plan->ground, traits.profile).map();
    if (area.intersected(map.bounds()).empty()) return Error{concat(toString(area.origin()), " is off the map")};
    const auto cell = freeCellIn(map, area, state.random);
    if (!cell) return Error{concat("there is no free cell at or near ", toString(area.origin()))};
    const auto slot = state.agents.add(*cell);
    if (!slot) return Error{concat("there are already ", maxAgents, " agents")};

    AgentHandle agent(runner, *slot);
    agent.body().type = static_cast<std::uint16_t>(type);
    agent.body().team = static_cast<std::uint8_t>(prototype.team);
    agent.body().components = prototype.components.value_or(traits.components);
    state.agents.brains[*slot].own = prototype.brain;
    // Agents that are born together look in different ticks, which spreads the cost.
    state.agents.perceptions[*slot].due =
        static_cast<float>(Random(agent.id().value).unit() * toSeconds(traits.senses.interval));
    if (!prototype.stats.empty() || !prototype.modifiers.empty() || !prototype.waypoints.empty())
        agent.extras() = {.waypoints = prototype.waypoints, .stats = prototype.stats, .modifiers = prototype.modifiers};
    agent.note(AgentEntryKind::Life, cause, [&] { return concat("born at ", toString(*cell)); });
    agent.refresh();
    if (!prototype.waypoints.empty()) (void)agent.patrol("its waypoints"); // They fit in the queue.
    agent.settle(); // With no brain to stop, that is safe anywhere.
    return agent;
}

void AgentHandle::refresh() {
    const Traits& type = traits();
    body().clock = state_.clockOf(type.clock);
    body().solid = type.solid;
    const double speed = *statOf(state_, slot_, speedStat);
    currentStep().speed =
        body().components.has(Component::Mover) && speed > 0 ? static_cast<float>(std::min(speed, maxSpeed)) : 0;
    if (!body().components.has(Component::Senses)) agents_.perceptions[slot_] = {};
}

void AgentHandle::kill(std::string_view cause) {
    if (!body().alive) return;
    note(AgentEntryKind::Life, cause, [] { return "gone"; });
    dropRoute();
    body().alive = false;
    --agents_.living;
    if (const auto spawner = agents_.spawners.find(agents_.origins[slot_].spawner); spawner != agents_.spawners.end())
        --spawner->second.alive;
    state_.defer(work::Settle{id()});
}

void AgentHandle::setComponent(Component component, bool present) {
    if (body().components.has(component) == present) return;
    note(AgentEntryKind::Life, {},
         [&] { return concat(present ? "gained " : "lost ", componentNames[static_cast<std::size_t>(component)]); });
    body().components.set(component, present);
    refresh();
    state_.defer(work::Settle{id()});
}

void AgentHandle::setBrain(std::optional<Brain> brain) {
    note(AgentEntryKind::Life, {}, [] { return "changed its brain"; });
    agents_.brains[slot_].own = brain;
    state_.defer(work::Settle{id()});
}

void AgentHandle::settle() {
    if (!body().alive) {
        stopBrain();
        return agents_.free(slot_);
    }
    const BrainState& mind = agents_.brains[slot_];
    const Brain wanted = body().components.has(Component::Brain) ? mind.own.value_or(traits().brain) : Brain();
    if (wanted == mind.running) return;
    if (mind.running != Brain()) stopBrain();
    startBrain(wanted);
}

void AgentHandle::startBrain(const Brain& brain) {
    BrainState& mind = agents_.brains[slot_];
    const PlannedWorld& plan = *state_.plan->world;
    const auto run = [&](const auto& items, const std::vector<Compiled>& programs, auto item) {
        if (!findById(items, item)) return;
        mind.running = brain;
        const std::size_t position = positionOf(items, item);
        if (!programs[position]) return runner_.report(programs[position].error(), titleOf(items[position]));
        mind.scope = state_.vm.createScope(script::Scope{});
        startCoroutine(state_.vm.function(state_.vm.load(*programs[position]), mind.scope));
    };
    std::visit(Overloaded{[](std::monostate) {},
                          [&](Id<BrainScript> script) { run(plan.world.scripts, plan.scripts, script); },
                          [&](Id<BlockProgram> program) { run(plan.world.programs, plan.programs, program); },
                          [&](Id<Chart> chart) {
                              if (!state_.charts.contains(chart)) return;
                              mind.running = brain;
                              mind.instance = state_.charts.at(chart).runtime.create();
                              state_.defer(work::RunChart{{chart, id()}});
                          }},
               brain);
}

void AgentHandle::stopBrain() {
    if (const auto chart = chartOf(state_, slot_)) destroyInstance(runner_, *chart);
    BrainState& mind = agents_.brains[slot_];
    if (mind.scope) state_.vm.releaseScope(mind.scope);
    mind = {.own = mind.own};
    AgentExtras* own = agents_.findExtras(slot_);
    if (!own) return;
    // The sweep ends a coroutine whose alarm was cancelled.
    for (const TaskHandle task : std::exchange(own->tasks, {}))
        state_.scheduler.cancel(task);
    for (const SubscriptionId subscription : std::exchange(own->subscriptions, {}))
        if (const auto listener = state_.bus.unsubscribe(subscription)) state_.vm.release(listener->callback);
    for (const auto& [name, handler] : std::exchange(own->handlers, {}))
        state_.vm.release(handler);
    own->waiters.clear();
}

script::FiberId AgentHandle::startCoroutine(Value function, std::span<const Value> arguments) {
    const script::FiberId fiber = state_.vm.spawn(function, arguments);
    state_.defer(work::Resume{fiber, {.clock = body().clock, .agent = id()}});
    return fiber;
}

void AgentHandle::tell(std::string_view name, Value data, std::string_view cause) {
    if (!body().alive) return;
    note(AgentEntryKind::Message, cause, [&] { return std::string(name); });
    // The engine's own events go only to a chart that mentions them, so that they cost a crowd nothing.
    if (const auto chart = chartOf(state_, slot_); chart && (cause.empty() || mentions(state_, chart->chart, name)))
        (void)postEvent(runner_, *chart, name, data);
    if (state_.budget.putsOff())
        state_.defer(work::Notify{id(), std::string(name), data});
    else
        startHandlers(name, data);
}

void AgentHandle::startHandlers(std::string_view name, Value data) {
    for (const auto& [descriptor, handler] : agents_.extrasOf(slot_).handlers)
        if (matchesEvent(descriptor, name))
            startCoroutine(state_.vm.value(handler), std::array{data, state_.vm.string(name)});
}

std::string AgentHandle::callingCode() const {
    if (state_.vm.currentFiber() == 0) return "the user";
    const auto caller = agents_.find(runner_.context().agent);
    const std::string who = caller && caller != slot_ ? labelOf(state_, *caller) + ", in " : "";
    if (runner_.inChart()) return caller == slot_ ? "" : who + "a chart";
    const script::Failure site = state_.vm.callSite();
    return concat(who, site.program, isBlockProgram(site.program) ? ", block " : ":", site.error.line);
}

void AgentHandle::record(AgentEntryKind kind, std::string text, std::string_view cause) const {
    state_.history.addAgentEntry({{state_.tick},
                                  state_.scheduler.clocks().now(unscaledClock),
                                  id(),
                                  kind,
                                  std::move(text),
                                  cause.empty() ? callingCode() : std::string(cause),
                                  state_.history.brains.total()});
}

} // namespace gridwright
