#include <gridwright/world/simulation.h>

#include <gridwright/base/stopwatch.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

Simulation::Simulation(const Scenario& scenario) : Simulation(makePlan(scenario)) {}

Simulation::Simulation(const PlanPtr& plan) {
    state_.random = Random(plan->schedule.seed);
    state_.vm = script::Vm({.instructions = maxFiberInstructions});
    declareScriptApi(state_.vm);
    // Starting is the same as revising an empty schedule.
    state_.plan = makePlan(Schedule{});
    state_.clockIndices = {{unscaledClockId, unscaledClock}, {worldClockId, worldClock}};
    const Watch nobody;
    (void)ScriptRunner(state_, nobody).adopt(plan); // A schedule's limits are below a run's.
    starts_.swap(state_.deferred);
}

void Simulation::runTick(const Watch& watch) {
    if (betweenTicks_) beginTick(schedule().loop.step());
    advance(Until::TickEnd, watch);
}

void Simulation::beginTick(Duration step, std::span<const Input> inputs) {
    ++state_.tick;
    state_.step = step;
    state_.inputs.insert(state_.inputs.end(), inputs.begin(), inputs.end());
    state_.budget.beginTick(state_.vm.instructionsRun());
    std::erase_if(state_.overflows, [this](const auto& overflow) { return overflow.second < state_.tick - 1; });
    state_.bus.beginTick();
    betweenTicks_ = false;
}

bool Simulation::advance(Until until, const Watch& watch) {
    ScriptRunner runner(state_, watch);
    while (!betweenTicks_) {
        if (!(state_.plan->ground && state_.tick > 0 ? runTimedPhase(runner) : runPhase(runner))) return false;
        stepsInPhase_ = 0;
        if (state_.tick == 0 || ++phase_ >= phaseCount()) endTick();
        if (until == Until::PhaseEnd) break;
    }
    return true;
}

std::size_t Simulation::phaseCount() const {
    return schedule().systems.size() + (state_.plan->ground ? worldSystemNames.size() : 0);
}

bool Simulation::runTimedPhase(ScriptRunner& runner) {
    const std::size_t column = phase() ? static_cast<std::size_t>(*phase()) : phase_;
    const Stopwatch stopwatch;
    const bool finished = runPhase(runner);
    times_.microseconds[column] += static_cast<float>(stopwatch.seconds() * 1e6);
    return finished;
}

bool Simulation::runPhase(ScriptRunner& runner) {
    if (const auto system = worldPhase()) {
        constexpr std::array systems{runSpawners, serveRequests, moveAgents, senseAgents, moveEffects};
        // The world waits for the scripts, since the brains of new agents may need what those declare.
        if (stepsInPhase_++ == 0 && started_) systems[static_cast<std::size_t>(*system)](runner);
        return runner.finishWork();
    }
    const std::optional<System> system = phase();
    while (runner.finishWork()) {
        if (!started_ && !state_.budget.putsOff()) {
            stepStart(runner);
            continue;
        }
        if (!system || !stepSystem(*system, runner, stepsInPhase_ == 0)) return true;
        ++stepsInPhase_;
    }
    return false;
}

void Simulation::stepStart(ScriptRunner& runner) {
    if (scriptsRun_ == 0) {
        // No watch was there to hear of what went wrong in placing the agents.
        for (std::size_t i = 0; runner.watch().onLog && i < history().errors.size(); ++i)
            for (std::int64_t left = history().countOf(history().errors[i]); left > 0; --left)
                runner.watch().onLog(history().errors[i]);
        runner.reportFaultyTasks(*state_.plan);
    }
    if (scriptsRun_ < schedule().scripts.size()) {
        const std::size_t script = scriptsRun_++;
        return runner.runProgram(state_.plan->scripts[script], titleOf(schedule().scripts[script]));
    }
    // Charts and brains come last, so that they can use what the scripts declare.
    state_.deferred = std::exchange(starts_, {});
    started_ = true;
}

/// Begins the system's next piece of work, and gives false if there was none. A system keeps its place in the state,
/// so that a breakpoint can stop it after any piece.
bool Simulation::stepSystem(System system, ScriptRunner& runner, bool first) {
    Scheduler& scheduler = state_.scheduler;
    const bool putsOff = state_.budget.putsOff();
    switch (system) {
    case System::Inputs:
        if (state_.inputs.empty() || putsOff) return false;
        runner.apply(state_.inputs.front());
        state_.inputs.pop_front();
        return true;
    case System::Clocks:
        scheduler.clocks().advance(state_.step);
        if (!putsOff) state_.budget.countWaiting(scheduler.size() + state_.bus.queued().size());
        return false;
    case System::Merge:
        sample_.front = static_cast<std::uint32_t>(scheduler.size(TaskBuffer::Front));
        scheduler.merge();
        return false;
    case System::Fire: {
        if (first) scheduler.collectDue();
        if (putsOff) scheduler.putOffDue();
        const auto firing = scheduler.fireNext();
        if (!firing) return false;
        ++sample_.firings;
        runner.fire(*firing);
        return true;
    }
    case System::Messages: {
        auto message = putsOff ? std::nullopt : state_.bus.takeQueued();
        if (!message) return false;
        if (const Status sent = runner.send(Delivery::Post, *std::move(message)); !sent) runner.report(sent.error());
        return true;
    }
    case System::Sweep:
        sample_.garbage = static_cast<std::uint32_t>(scheduler.size(TaskBuffer::Garbage));
        sweepTasks(state_);
        return false;
    }
    return false;
}

void Simulation::endTick() {
    sample_.tick = state_.tick;
    sample_.time = time();
    sample_.back = static_cast<std::uint32_t>(scheduler().size(TaskBuffer::Back));
    state_.history.ticks.add(std::exchange(sample_, {}));
    if (state_.plan->ground) {
        times_.tick = state_.tick;
        state_.history.times.add(std::exchange(times_, {}));
        if (state_.tick % Census::interval == 0) takeCensus(state_);
    }
    phase_ = 0;
    betweenTicks_ = true;
}

std::optional<System> Simulation::phase() const {
    if (betweenTicks_ || state_.tick == 0 || worldPhase()) return std::nullopt;
    return schedule().systems[phase_];
}

std::optional<WorldSystem> Simulation::worldPhase() const {
    if (phase_ < schedule().systems.size()) return std::nullopt;
    return static_cast<WorldSystem>(phase_ - schedule().systems.size());
}

void Simulation::trace(AgentId agent) {
    if (const auto slot = state_.agents.findLiving(agent)) state_.agents.trace(*slot);
}

std::optional<script::FiberId> Simulation::pausedFiber() const {
    if (!state_.atBreakpoint) return std::nullopt;
    return std::get<work::Resume>(state_.work.back()).fiber;
}

bool Simulation::idle() const {
    return betweenTicks_ && scheduler().size() == 0 && state_.bus.queued().empty() && state_.agents.living == 0 &&
           state_.world().spawners.empty() && !state_.budget.putsOff();
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    state_.hash(hasher);
    return hasher.digest();
}

} // namespace gridwright
