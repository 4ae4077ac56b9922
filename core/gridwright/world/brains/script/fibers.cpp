#include <gridwright/world/brains/script/fibers.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

void reportFailure(TickContext& context, const Diagnostic& failure) {
    context.report(failure);
    if (failure.kind != Diagnostic::Kind::Limit) return;
    WorldState& state = context.state();
    state.budget.countRunaway();
    // Cancel the task or subscription that ran the script, which would only hit the limit again.
    state.scheduler.cancel(context.caller().task);
    if (const auto listener = state.bus.unsubscribe(context.caller().subscription))
        state.vm.release(listener->callback);
}

template <typename Run>
void runFiber(TickContext& context, const Caller& caller, Run run) {
    WorldState& state = context.state();
    context.enterFiber(caller);
    const script::Outcome outcome = run(state.vm);
    if (outcome.failed()) reportFailure(context, state.vm.failure());
    if (caller.chart && (outcome.finished() || outcome.failed()))
        state.defer(work::Reply{{caller.chart, caller.agent},
                                (outcome.failed() ? "error." : "done.") + state.host.functions[caller.action],
                                state.vm.retain(outcome.value)});
    if (caller.standsInFor && (outcome.finished() || outcome.failed()))
        state.defer(work::Finish{caller.standsInFor, state.vm.retain(outcome.value)});
    if (outcome.state == script::Outcome::State::Paused) {
        state.work.emplace_back(work::Resume{outcome.fiber, caller, {}, true});
        state.atBreakpoint = true;
    }
}

} // namespace

void runProgram(TickContext& context, const PlannedCode& code) {
    if (!code.program) return context.report(code.error);
    if (context.allowCallback())
        runFiber(context, {}, [&](script::Vm& vm) { return vm.run(context, vm.load(code.program)); });
}

void runCallback(TickContext& context, script::Root callback, const Caller& caller,
                 std::span<const script::Value> arguments) {
    if (context.allowCallback())
        runFiber(context, caller, [&](script::Vm& vm) { return vm.call(context, vm.value(callback), arguments); });
}

void resumeFiber(TickContext& context, const work::Resume& fiber) {
    runFiber(context, fiber.caller, [&](script::Vm& vm) { return vm.resume(context, fiber.fiber, fiber.result); });
}

void wakeSleeper(TickContext& context, TaskJob& job, std::optional<script::Value> result) {
    if (!context.allowCallback()) return; // The sweep ends the coroutine.
    if (const auto sleeper = context.state().sleepers.extract(std::exchange(job.fiber, 0)))
        resumeFiber(context, {sleeper.key(), sleeper.mapped().caller, result.value_or(sleeper.mapped().result)});
}

script::FiberId startCoroutine(WorldState& state, AgentSlot slot, script::Value function,
                               std::span<const script::Value> arguments) {
    const Body& body = state.agents.bodies[slot];
    const script::FiberId fiber = state.vm.spawn(function, arguments);
    state.defer(work::Resume{fiber, {.clock = body.clock, .agent = body.id}});
    return fiber;
}

bool allowWork(TickContext& context) {
    constexpr std::int64_t workCost = 200; // In instructions.
    constexpr std::size_t maxWorkDepth = 1000;
    WorldState& state = context.state();
    state.vm.charge(workCost);
    // The outermost fiber has the lower limit, so that the limit stops it, and not a listener that it keeps calling.
    const std::int64_t limit = maxCascadeInstructions + (state.work.empty() ? 0 : maxCascadeInstructions / 4);
    const bool tooDeep = state.work.size() >= maxWorkDepth;
    if (!tooDeep && state.vm.instructionsRun() - state.cascadeStart <= limit) return true;
    stopCaller(context, Diagnostic::Kind::Limit,
               tooDeep ? concat("coroutines and messages are nested more than ", maxWorkDepth, " deep")
                       : concat("the script and all that it set off ran more than ", maxCascadeInstructions,
                                " instructions in one tick"));
    return false;
}

script::Value awaitWork(TickContext& context, script::Value result) {
    WorldState& state = context.state();
    state.work.insert(state.work.end() - 1, work::Resume{state.vm.currentFiber(), context.caller(), result});
    return state.vm.suspend();
}

void stopCaller(TickContext& context, Diagnostic::Kind kind, std::string message) {
    script::Vm& vm = context.state().vm;
    Diagnostic failure = vm.callSite();
    failure.kind = kind;
    failure.message = std::move(message);
    reportFailure(context, failure);
    vm.stop(vm.currentFiber());
}

} // namespace gridwright
