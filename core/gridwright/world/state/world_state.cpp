#include <gridwright/world/state/world_state.h>

namespace gridwright {
namespace {

/// Roots are enough, since the VM's hash has the values that they hold.
void hashBus(Hasher& hasher, const Bus& bus) {
    hasher.add(bus.subscriptions().size());
    for (const auto& [key, listener] : bus.subscriptions())
        hasher.add(key.first, key.second, listener.callback.value, listener.clock, listener.agent.value);
    const auto hashMessages = [&hasher](const auto& messages) {
        hasher.add(messages.size());
        for (const auto& [name, payload] : messages)
            hasher.add(name, payload.value);
    };
    hashMessages(bus.queued());
    hashMessages(bus.cached());
}

} // namespace

ClockIndex WorldState::clockOf(Id<ClockDefinition> clock) const {
    const auto found = clockIndices.find(clock);
    return found == clockIndices.end() ? worldClock : found->second;
}

Result<ClockIndex> WorldState::findClock(std::string_view name) const {
    for (const ClockDefinition& clock : plan->schedule.clocks)
        if (clock.name == name) return clockIndices.at(clock.id);
    return Error{concat("there is no clock named '", name, '\'')};
}

std::string WorldState::taskLabel(const TaskInfo& task) const {
    const TaskJob& job = jobs[task.payload];
    if (!job.name.empty()) return job.name;
    switch (job.kind) {
    case JobKind::Wait: return concat("wait ", task.handle.serial);
    case JobKind::NextTick: return concat("nextTick ", task.handle.serial);
    case JobKind::Action: {
        const auto action = host.actions.find({job.token});
        return concat(action == host.actions.end() ? "action" : action->second.call.function, ' ', task.handle.serial);
    }
    case JobKind::Tween: return concat("tween ", task.handle.serial);
    case JobKind::ChartTimer: {
        const auto chart = charts.find(job.owner.chart);
        return concat(chart == charts.end() ? "chart" : chart->second.planned->chart.name, " timer ",
                      task.handle.serial);
    }
    default: return concat(task.loop ? "every " : "after ", task.handle.serial);
    }
}

Variables WorldState::globalsOf(script::Scope scope) const {
    Variables variables;
    if (scope)
        for (const std::string& name : vm.globalNames(scope))
            if (const auto value = vm.global(name, scope)) variables.emplace_back(name, *value);
    return variables;
}

void WorldState::hash(Hasher& hasher) const {
    hasher.add(tick, random.state(), vm.hash());
    scheduler.hash(hasher);
    for (const TaskJob& job : jobs) {
        hasher.add(job.kind, job.callback.value, job.fiber, job.name, job.owner.agent.value);
        if (const auto sleeper = sleepers.find(job.fiber); sleeper != sleepers.end()) {
            const Caller& caller = sleeper->second.caller;
            hasher.add(caller.clock, caller.task.serial, caller.subscription, caller.agent.value);
            if (caller.chart) hasher.add(caller.chart.value, caller.action);
        }
    }
    for (const auto& [job, tween] : tweens)
        hasher.add(tween.from, tween.to, tween.length.count(), tween.easing, tween.elapsed.count());
    for (const auto& [line, when] : overflows)
        hasher.add(when);
    if (budget.putsOff()) {
        budget.hash(hasher);
        hasher.add(inputs.size(), work.size(), deferred.size());
    }
    hashBus(hasher, bus);
    host.hash(hasher);
    agents.hash(hasher);
    perceptions.hash(hasher, agents);
    triggers.hash(hasher);
    ground.hash(hasher);
    if (result) hasher.add(result->won, result->message, result->tick);
    for (const auto& [id, chart] : charts)
        chart.runtime.hash(hasher);
}

std::size_t WorldState::memoryBytes() const {
    constexpr std::size_t nodeBytes = 128;
    const std::size_t nodes = namedTasks.size() + tweens.size() + sleepers.size() + 2 * bus.subscriptions().size() +
                              bus.queued().size() + bus.cached().size() + 2 * host.actions.size();
    std::size_t chartBytes = 0;
    for (const auto& [id, chart] : charts)
        chartBytes += sizeof(chart) + chart.runtime.memoryBytes();
    return sizeof(WorldState) + chartBytes + agents.memoryBytes() + perceptions.memoryBytes() + triggers.memoryBytes() +
           ground.memoryBytes() + vm.memoryBytes() + scheduler.memoryBytes() + jobs.size() * sizeof(TaskJob) +
           freeJobs.size() * sizeof(std::uint32_t) + nodes * nodeBytes + deferred.size() * sizeof(work::Deferred);
}

} // namespace gridwright
