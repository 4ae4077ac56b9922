#include <gridwright/debug/run_inspection.h>

#include <gridwright/base/text.h>
#include <gridwright/script/name_check.h>
#include <gridwright/search/lines.h>
#include <gridwright/world/state/agent_queries.h>
#include <gridwright/world/state/tasks.h>

namespace gridwright {

const script::Vm& vmOf(const Simulation& run) {
    return stateOf(run).vm;
}

PausedScript pausedScript(const Simulation& run) {
    const WorldState& state = stateOf(run);
    if (!state.atBreakpoint) return {};
    const script::FiberId fiber = std::get<work::Resume>(state.work.back()).fiber;
    return {state.vm.inspect(fiber, 0), fiber};
}

std::string evaluateWatch(const Simulation& run, std::string_view expression) {
    const auto program = script::compile(expression, {"watch", script::SourceKind::Expression});
    if (!program) return program.error().message;
    script::Vm vm = vmOf(run);
    script::SealedHost host("a watch cannot call the simulation");
    host.time = run.scheduler().now(worldClock);
    const script::Outcome outcome = vm.run(host, vm.load(*program));
    if (!outcome.failed()) return vm.display(outcome.value);
    const std::string_view name = script::undefinedNameIn(vm.failure().message);
    return name.empty() ? vm.failure().message : concat("Watches see only globals, and ", name, " is not one");
}

const std::vector<System>& phasesOf(const Simulation& run) {
    return stateOf(run).plan->phases;
}

std::optional<TaskInfo> findTask(const Simulation& run, const TaskReference& task) {
    return findTask(stateOf(run), task);
}

TaskReference referenceTo(const Simulation& run, const TaskInfo& task) {
    const std::string& name = stateOf(run).jobs[task.payload].name;
    return name.empty() ? TaskReference(task.handle) : name;
}

std::string taskLabel(const Simulation& run, const TaskInfo& task) {
    return stateOf(run).taskLabel(task);
}

std::optional<bool> taskCompiles(const Simulation& run, std::string_view name) {
    const Plan& plan = *stateOf(run).plan;
    const auto known = plan.taskByName.find(name);
    if (known == plan.taskByName.end()) return std::nullopt;
    return plan.tasks[known->second].program != nullptr;
}

std::optional<ClockIndex> findClock(const Simulation& run, Id<ClockDefinition> clock) {
    const auto& indices = stateOf(run).clockIndices;
    const auto found = indices.find(clock);
    return found == indices.end() ? std::nullopt : std::optional(found->second);
}

std::string clockName(const Simulation& run, ClockIndex clock) {
    for (const ClockDefinition& definition : run.schedule().clocks)
        if (findClock(run, definition.id) == clock) return definition.name;
    return "(removed)";
}

bool willBePaused(const Simulation& run, const ClockDefinition& clock, std::span<const Input> pending) {
    const auto index = findClock(run, clock.id);
    if (!index) return false;
    bool paused = run.scheduler().clocks().settings(*index).paused;
    const auto apply = [&](const Input& input) {
        if (const auto* control = std::get_if<ControlClock>(&input); control && control->name == clock.name)
            paused = control->paused.value_or(paused);
    };
    std::ranges::for_each(stateOf(run).inputs, apply);
    std::ranges::for_each(pending, apply);
    return paused;
}

BusView viewBus(const Simulation& run) {
    const WorldState& state = stateOf(run);
    BusView view;
    for (const auto& [key, listener] : state.bus.subscriptions()) {
        if (view.topics.empty() || view.topics.back().name != key.first) view.topics.push_back({key.first});
        ++view.topics.back().listeners;
    }
    for (const auto& [name, payload] : state.bus.queued())
        view.queued.push_back({name, state.vm.value(payload)});
    for (const auto& [name, payload] : state.bus.cached())
        view.cached.push_back({name, state.vm.value(payload)});
    return view;
}

bool isMovedByGame(const Simulation& run, AgentId agent) {
    const Agents& agents = stateOf(run).agents;
    const auto slot = agents.findLiving(agent);
    return slot && agents.bodies[*slot].hosted;
}

const HostCall* awaitedAction(const Simulation& run, const TaskInfo& task) {
    if (task.buffer == TaskBuffer::Garbage) return nullptr;
    const WorldState& state = stateOf(run);
    const TaskJob& job = state.jobs[task.payload];
    const auto found = state.host.actions.find({job.token});
    return job.kind == JobKind::Action && found != state.host.actions.end() ? &found->second.call : nullptr;
}

const HostCall* awaitedAction(const Simulation& run, script::FiberId fiber) {
    const WorldState& state = stateOf(run);
    for (const auto& [id, action] : state.host.actions)
        if (const auto task = state.scheduler.find(action.alarm); task && state.jobs[task->payload].fiber == fiber)
            return &action.call;
    return nullptr;
}

Brain brainOf(const Simulation& run, AgentId agent) {
    const Agents& agents = stateOf(run).agents;
    const auto slot = agents.findLiving(agent);
    return slot ? agents.brains[*slot].running : Brain();
}

Id<Placement> ownPlacementOf(const Simulation& run, AgentId agent) {
    const WorldState& state = stateOf(run);
    const auto slot = state.agents.findLiving(agent);
    const Placement* placement =
        slot ? state.plan->world->findPlacement(state.agents.origins[*slot].placement) : nullptr;
    return placement && placement->count == 1 ? placement->id : Id<Placement>();
}

AgentId agentPlacedBy(const Simulation& run, Id<Placement> id) {
    const WorldState& state = stateOf(run);
    const Placement* placement = state.plan->world->findPlacement(id);
    const AgentId agent = placement ? state.agents.findNamed(placement->name) : AgentId();
    return state.agents.findLiving(agent) ? agent : AgentId();
}

std::uint32_t slotOf(AgentId agent) {
    return Agents::slotOf(agent);
}

double senseRadiusOf(const Simulation& run, AgentId agent) {
    const WorldState& state = stateOf(run);
    const auto slot = state.agents.findLiving(agent);
    return slot && state.agents.bodies[*slot].components.has(Component::Senses) ? traitsOf(state, *slot).senses.radius
                                                                                : 0;
}

RouteView routeOf(const Simulation& run, AgentId agent) {
    const Agents& agents = stateOf(run).agents;
    const AgentSlot slot = Agents::slotOf(agent);
    const Map& map = stateOf(run).plan->ground->map;
    const std::vector<Cell> route = waypointsOf(agents, slot);
    // Equal steps make a straight line only on squares, and a link must keep both of its ends.
    RouteView view{map.shape.hasDiagonals() && map.links->empty() ? turnsOf(route) : route};
    view.turns.push_back(agents.currentSteps[slot].to);
    std::ranges::reverse(view.turns);
    if (const CurrentOrder& current = agents.currentOrders[slot]; current.kind == OrderKind::MoveTo)
        view.goals.push_back(current.cell);
    for (const Order& order : agents.extrasOf(slot).orders)
        if (order.kind == OrderKind::MoveTo) view.goals.push_back(order.cell);
    return view;
}

bool holdsKeys(const Simulation& run) {
    return stateOf(run).agents.heldKeys != 0 || !stateOf(run).agents.otherHeldKeys.empty();
}

UniformGrid bucketsOf(const Simulation& run) {
    UniformGrid grid;
    grid.build(stateOf(run).agents.positions, WorldCache::bucketSide);
    return grid;
}

PoolView projectilePool(const Simulation& run) {
    const auto& pool = stateOf(run).agents.projectiles;
    return {pool.size(), pool.made()};
}

} // namespace gridwright
