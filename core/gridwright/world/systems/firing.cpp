// Runs what a due task stands for: a callback, a sleeping coroutine, a tween or a chart's timer.
#include <gridwright/base/compiler.h>
#include <gridwright/base/text.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/curve.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

void stepTween(TickContext& context, const Firing& firing) {
    WorldState& state = context.state();
    Tween& tween = state.tweens.at(firing.payload);
    tween.elapsed += state.scheduler.clocks().step(firing.clock);
    const bool last = tween.elapsed >= tween.length;
    const double u = last ? 1 : toSeconds(tween.elapsed) / toSeconds(tween.length);
    if (!context.allowCallback()) return;
    const std::int64_t before = state.vm.instructionsRun();
    const auto curve = findCurve(*state.plan, tween.easing);
    const auto shaped = curve ? shape(*curve, u, state.vm) : curve.error();
    if (last || !shaped) state.scheduler.cancel(firing.handle);
    if (!shaped) {
        if (state.vm.instructionsRun() - before >= maxFiberInstructions) state.budget.countRunaway();
        const auto& easings = state.plan->schedule.easings;
        const auto easing = std::ranges::find(easings, tween.easing, &EasingDefinition::name);
        return context.report(
            errorIn(easing != easings.end() ? *easing : EasingDefinition{{}, tween.easing}, shaped.error()));
    }
    const TaskJob& job = state.jobs[firing.payload];
    runCallback(context, job.callback, {firing.clock, firing.handle, 0, job.owner.agent},
                std::array{script::Value::number(blend(tween.from, tween.to, *shaped)), script::Value::number(u)});
}

/// A crowd's timers fire in no order of memory, and each needs its job and then its agent. GCC drops a
/// call to a function that does nothing but prefetch, so this is inline.
GRIDWRIGHT_INLINE void prefetchFirings(const WorldState& state) {
    if (const auto later = state.scheduler.payloadAfter(3)) {
        GRIDWRIGHT_PREFETCH(&state.jobs[*later].kind);
        GRIDWRIGHT_PREFETCH(&state.jobs[*later].token);
    }
    const auto next = state.scheduler.payloadAfter(1);
    const Agents& agents = state.agents;
    const AgentSlot slot = Agents::slotOf(next ? state.jobs[*next].owner.agent : AgentId());
    if (slot >= agents.bodies.made()) return;
    GRIDWRIGHT_PREFETCH(&agents.bodies[slot]);
    GRIDWRIGHT_PREFETCH(&agents.brains[slot].running);
    GRIDWRIGHT_PREFETCH(&agents.brains[slot].scope);
}

} // namespace

void fireTask(TickContext& context, const Firing& firing) {
    WorldState& state = context.state();
    prefetchFirings(state);
    TaskJob& job = state.jobs[firing.payload];
    if (!job.name.empty()) state.history.firings.add({state.tick, state.time(), job.name});
    if (firing.skips)
        context.report(Error{concat(job.name.empty() ? "a loop" : concat("the loop '", job.name, '\''),
                                    " skipped firings: a tick holds at most ", Scheduler::maxFiringsPerTick,
                                    " of one loop, and ", Scheduler::maxRepeatsPerTick, " repeats of all")});
    if (job.kind == JobKind::Callback)
        return runCallback(context, job.callback, {firing.clock, firing.handle, 0, job.owner.agent});
    if (job.kind == JobKind::ChartTimer) return fireChartTimer(context, job.owner, job.token);
    if (job.kind == JobKind::Tween) return stepTween(context, firing);

    state.scheduler.cancel(firing.handle); // `nextTick` is a looping task, since only those are due at a tick's end.
    wakeSleeper(context, job);
}

} // namespace gridwright
