#include <gridwright/world/systems/tick.h>

#include <gridwright/base/stopwatch.h>
#include <gridwright/world/actions/messages.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/systems/ground.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

/// Begins the system's next piece of work, and gives false if there was none. A system keeps its place in the state,
/// so that a breakpoint can stop it after any piece.
bool stepSystem(TickContext& context, System system, bool first) {
    WorldState& state = context.state();
    Scheduler& scheduler = state.scheduler;
    TickSample& sample = state.progress.sample;
    const bool putsOff = state.budget.putsOff();
    // Each agent system is one pass. It waits for the start, since new agents' brains may need the scripts' globals.
    const auto passOverAgents = [&](void (*pass)(TickContext&)) {
        if (!first || !state.start.done) return first;
        settleGround(context);
        pass(context);
        return true;
    };
    switch (system) {
    case System::Inputs:
        if (state.inputs.empty() || putsOff) return false;
        applyInput(context, state.inputs.front());
        state.inputs.pop_front();
        return true;
    case System::Clocks:
        scheduler.clocks().advance(state.step);
        if (!putsOff) state.budget.countWaiting(scheduler.size() + state.bus.queued().size());
        return false;
    case System::Merge:
        sample.front = static_cast<std::uint32_t>(scheduler.size(TaskBuffer::Front));
        scheduler.merge();
        return false;
    case System::Fire: {
        if (first) scheduler.collectDue();
        if (putsOff) scheduler.putOffDue();
        const auto firing = scheduler.fireNext();
        if (!firing) return false;
        ++sample.firings;
        fireTask(context, *firing);
        return true;
    }
    case System::Messages: {
        auto message = putsOff ? std::nullopt : state.bus.takeQueued();
        if (!message) return false;
        postMessage(context, *std::move(message));
        return true;
    }
    case System::Sweep:
        sample.garbage = static_cast<std::uint32_t>(scheduler.size(TaskBuffer::Garbage));
        sweepTasks(context);
        return false;
    case System::Spawn: return passOverAgents(runSpawners);
    case System::Paths: return passOverAgents(serveRequests);
    case System::Move: return passOverAgents(moveAgents);
    case System::Senses:
        return passOverAgents([](TickContext& tick) {
            runTriggers(tick);
            senseAgents(tick);
        });
    case System::Effects: return passOverAgents(moveEffects);
    }
    return false;
}

/// Begins the next of the scenario's scripts or, after the last, its charts and brains.
void stepStart(TickContext& context) {
    WorldState& state = context.state();
    if (state.start.scriptsRun == 0) {
        // The constructor placed the agents with no watch attached, so pass its errors on now.
        const History& history = state.history;
        for (std::size_t i = 0; i < history.errors.size(); ++i)
            for (std::int64_t left = history.countOf(history.errors[i]); left > 0; --left)
                context.passOn(history.errors[i]);
        reportFaultyTasks(context, *state.plan);
    }
    if (state.start.scriptsRun < state.plan->scripts.size())
        return runProgram(context, state.plan->scripts[state.start.scriptsRun++]);
    // Charts and brains come last, so that they can use what the scripts declare.
    state.deferred = std::exchange(state.start.waiting, {});
    state.start.done = true;
}

bool runPhase(TickContext& context, std::optional<System> system) {
    WorldState& state = context.state();
    while (finishWork(context)) {
        if (!state.start.done && !state.budget.putsOff()) {
            stepStart(context);
            continue;
        }
        if (!system || !stepSystem(context, *system, state.progress.stepsInPhase == 0)) return true;
        ++state.progress.stepsInPhase;
    }
    return false;
}

/// After the game's end, time passes and the run follows edits, so that a caller's loop still ends. Nothing else runs.
bool runPhaseAfterTheEnd(TickContext& context, System system) {
    WorldState& state = context.state();
    if (system == System::Clocks) state.scheduler.clocks().advance(state.step);
    if (system == System::Move) state.agents.earlierPositions = state.agents.positions;
    if (system == System::Inputs)
        for (const Input& input : std::exchange(state.inputs, {}))
            if (std::holds_alternative<Revise>(input)) applyInput(context, input);
    return true;
}

bool runTimedPhase(TickContext& context, System system) {
    const Stopwatch stopwatch;
    const bool finished = runPhase(context, system);
    context.state().progress.times.microseconds[static_cast<std::size_t>(system)] +=
        static_cast<float>(stopwatch.seconds() * 1e6);
    return finished;
}

void endTick(WorldState& state) {
    TickProgress progress = std::exchange(state.progress, {.ended = true});
    state.host.recorded.clear();
    progress.sample.tick = progress.times.tick = state.tick;
    progress.sample.time = state.time();
    progress.sample.back = static_cast<std::uint32_t>(state.scheduler.size(TaskBuffer::Back));
    state.history.ticks.add(progress.sample);
    if (!state.plan->ground) return;
    state.history.times.add(progress.times);
    if (state.tick % Census::interval == 0) takeCensus(state);
}

} // namespace

void beginTick(WorldState& state, Duration step, std::span<const Input> inputs) {
    ++state.tick;
    state.step = step;
    state.inputs.insert(state.inputs.end(), inputs.begin(), inputs.end());
    state.budget.beginTick(state.vm.instructionsRun());
    std::erase_if(state.overflows, [&](const auto& overflow) { return overflow.second < state.tick - 1; });
    state.bus.beginTick();
    state.progress.ended = false;
}

std::optional<System> currentPhase(const WorldState& state) {
    if (state.progress.ended || state.tick == 0) return std::nullopt;
    return state.plan->phases[state.progress.phase];
}

bool finishPhase(TickContext& context) {
    WorldState& state = context.state();
    const std::optional<System> system = currentPhase(state);
    const bool finished = state.isOver()                 ? runPhaseAfterTheEnd(context, *system)
                          : system && state.plan->ground ? runTimedPhase(context, *system)
                                                         : runPhase(context, system);
    if (!finished) return false;
    state.progress.stepsInPhase = 0;
    if (!system || ++state.progress.phase == state.plan->phases.size()) endTick(state);
    return true;
}

} // namespace gridwright
