#include <gridwright/world/brains/brains.h>

#include <gridwright/base/overloaded.h>

namespace gridwright {
namespace {

/// Calls `visit(id)`, unless the brain is none.
template <typename Visit>
void visitKind(const Brain& brain, Visit visit) {
    std::visit(Overloaded{[](std::monostate) {}, visit}, brain);
}

} // namespace

void startBrain(TickContext& context, AgentSlot slot, const Brain& brain) {
    visitKind(brain, [&](auto id) {
        if (brain_kind::start(context, slot, id)) context.state().agents.brains[slot].running = brain;
    });
}

void stopBrain(TickContext& context, AgentSlot slot) {
    WorldState& state = context.state();
    BrainState& brain = state.agents.brains[slot];
    visitKind(brain.running, [&](auto id) { brain_kind::stop(context, slot, id); });
    brain = {.own = brain.own};
    state.perceptions.stopListening(slot);
    AgentExtras* extras = state.agents.extras.find(slot);
    if (!extras) return;
    // The sweep ends a coroutine whose alarm was cancelled.
    for (const TaskHandle task : std::exchange(extras->tasks, {}))
        state.scheduler.cancel(task);
    for (const SubscriptionId subscription : std::exchange(extras->subscriptions, {}))
        if (const auto listener = state.bus.unsubscribe(subscription)) state.vm.release(listener->callback);
    for (const auto& [name, handler] : std::exchange(extras->handlers, {}))
        state.vm.release(handler);
    extras->waiters.clear();
}

bool keepsBrain(const Brain& brain, const Plan& before, const Plan& after) {
    bool keeps = true;
    visitKind(brain, [&](auto id) { keeps = brain_kind::isUnchanged(id, before, after); });
    return keeps;
}

Variables brainVariables(const WorldState& state, AgentSlot slot) {
    Variables variables;
    visitKind(state.agents.brains[slot].running, [&](auto id) { variables = brain_kind::variables(state, slot, id); });
    return variables;
}

void inspectBrain(const WorldState& state, AgentSlot slot, AgentView& view) {
    for (const TaskHandle handle : state.agents.extrasOf(slot).tasks) {
        const auto task = state.scheduler.find(handle);
        if (!task || task->buffer == TaskBuffer::Garbage) continue;
        AgentTimer& timer =
            view.timers.emplace_back(AgentTimer{state.taskLabel(*task), task->remaining,
                                                task->state == TaskState::Paused, state.jobs[task->payload].fiber});
        const script::FiberView fiber = state.vm.inspect(timer.fiber, 0);
        if (fiber.frames.empty()) continue;
        timer.item = script::programItem(*fiber.frames[0].program);
        timer.program = script::programName(*fiber.frames[0].program);
        timer.line = fiber.frames[0].line;
    }
    visitKind(state.agents.brains[slot].running, [&](auto id) { brain_kind::inspect(state, slot, id, view); });
}

} // namespace gridwright
