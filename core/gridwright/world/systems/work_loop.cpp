// Runs the scripts, charts and listeners that a system has set off.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/messages.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/systems/ground.h>
#include <gridwright/world/systems/host_inputs.h>

namespace gridwright {
namespace {

/// Charges what the last piece of work ran to the tick's budget, and to the work that it deferred.
void countInstructions(WorldState& state) {
    constexpr std::size_t maxDeferred = std::size_t{4} * maxAgents; // More work than this is dropped, and not put off.
    const std::int64_t run = state.vm.instructionsRun();
    state.budget.update(run, !state.overflows.empty() || state.deferred.size() > maxDeferred);
    for (auto item = state.deferred.rbegin(); item != state.deferred.rend() && !item->instructions; ++item)
        item->instructions = run - state.cascadeStart;
}

/// Whether the next piece of work resumes from a breakpoint. A pause must change no result, so nothing is counted then.
bool continuesFromBreakpoint(const WorldState& state) {
    if (!state.work.empty()) {
        const auto* fiber = std::get_if<work::Resume>(&state.work.back());
        return fiber && fiber->paused;
    }
    const auto* chart = state.deferred.empty() ? nullptr : std::get_if<work::RunChart>(&state.deferred.front().job);
    return chart && chart->effort.microsteps > 0;
}

void doDeferred(TickContext& context) {
    WorldState& state = context.state();
    auto& [next, instructions] = state.deferred.front();
    if (!continuesFromBreakpoint(state)) state.cascadeStart = state.vm.instructionsRun() - *instructions;
    if (auto* chart = std::get_if<work::RunChart>(&next)) {
        if (!runChart(context, *chart)) return;
        if (!chart->chart.agent) followCharts(context, chart->chart.chart);
    } else if (auto* message = std::get_if<Bus::Message>(&next)) {
        postMessage(context, std::move(*message));
    } else if (const auto* sync = std::get_if<work::SyncAgent>(&next)) {
        if (const auto slot = state.agents.find(sync->agent)) AgentHandle(context, *slot).sync();
    } else if (const auto* notice = std::get_if<work::Notify>(&next)) {
        if (const auto slot = state.agents.findLiving(notice->agent))
            AgentHandle(context, *slot).startHandlers(notice->event, state.vm.value(notice->data));
        state.vm.release(notice->data);
    } else if (auto* news = std::get_if<work::Announce>(&next)) {
        postToListeners(context, std::move(news->message));
    } else if (const auto* reply = std::get_if<work::Reply>(&next)) {
        (void)postEvent(context, reply->chart, reply->event, state.vm.value(reply->data)); // The chart may be gone.
        state.vm.release(reply->data);
    } else if (const auto* finish = std::get_if<work::Finish>(&next)) {
        finishAction(context, finish->action, state.vm.value(finish->result), "its stand-in");
        state.vm.release(finish->result);
    } else {
        const work::Resume& begin = std::get<work::Resume>(next);
        const bool orphaned = begin.caller.agent && !state.agents.findLiving(begin.caller.agent);
        if (orphaned)
            state.vm.stop(begin.fiber);
        else
            state.work.emplace_back(begin);
    }
    state.deferred.pop_front();
}

} // namespace

bool finishWork(TickContext& context) {
    WorldState& state = context.state();
    while (!state.atBreakpoint && !state.chartPause) {
        if (!continuesFromBreakpoint(state)) countInstructions(state);
        if (state.budget.putsOff()) return true;
        if (state.work.empty() && state.deferred.empty()) {
            state.cascadeStart = state.vm.instructionsRun();
            return true;
        }
        if (state.work.empty()) {
            doDeferred(context);
        } else if (const auto* item = std::get_if<work::Resume>(&state.work.back())) {
            const work::Resume next = *item;
            state.work.pop_back();
            // A fiber's own limit restarts after each `post` or `start`, so only the tick's budget bounds a deep stack
            // of fibers.
            if (next.paused || context.allowCallback())
                resumeFiber(context, next);
            else
                state.vm.stop(next.fiber);
        } else if (std::holds_alternative<work::Dispatch>(state.work.back())) {
            serveListener(context);
        } else {
            deliverNext(context);
        }
    }
    return false;
}

} // namespace gridwright
