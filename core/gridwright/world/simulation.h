// One deterministic run of a scenario. It is a value: a copy, even in mid-tick, goes on exactly as the original.
#pragma once

#include <gridwright/scenario/scenario.h>
#include <gridwright/world/runner.h>

namespace gridwright {

/// How far to advance.
enum class Until : std::uint8_t { PhaseEnd, TickEnd };

/// For one thread at a time. Copies share only what never changes, so each may go to a thread of its own. A script that
/// fails ends only itself: the error goes to `history().errors` and to `Watch::onLog`.
class Simulation {
public:
    /// Stands at the beginning of tick 0, with the scenario's tasks in the front buffer and its scripts not yet run.
    /// The scenario must be valid, as one that was read from a file or made by edits is.
    explicit Simulation(const Scenario& scenario);
    explicit Simulation(const PlanPtr& plan);

    /// Finishes the tick that is under way, or else runs a whole one at the scenario's rate.
    void runTick(const Watch& watch = {});

    /// Begins a tick of `step` unscaled time, which applies `inputs` first. Only between ticks. `step` is positive, and
    /// at most `maxStep`.
    void beginTick(Duration step, std::span<const Input> inputs = {});

    /// Goes on with the tick that is under way. False when it stopped short, at a breakpoint.
    bool advance(Until until = Until::TickEnd, const Watch& watch = {});

    /// The tick that is under way, or else the last one.
    Tick tick() const { return state_.tick; }
    bool betweenTicks() const { return betweenTicks_; }
    /// The system that runs next, or in which a breakpoint was hit. None between ticks, in tick 0 and in the world's
    /// systems.
    std::optional<System> phase() const;
    /// The same, for the world's systems.
    std::optional<WorldSystem> worldPhase() const;
    /// How many systems have run in the tick that is under way.
    std::size_t phasesDone() const { return phase_; }
    /// Unscaled.
    Duration time() const { return scheduler().clocks().now(unscaledClock); }
    /// The fiber that stands at a breakpoint, for `Vm::inspect`.
    std::optional<script::FiberId> pausedFiber() const;
    /// Set when it stopped short in a chart: after a step, or at a breakpoint.
    const std::optional<ChartPause>& chartPause() const { return state_.chartPause; }
    /// Whether the scenario's scripts have run. They do in tick 0, unless they take more than a tick's budget.
    bool hasStarted() const { return started_; }
    /// Whether there is no task, sleeping coroutine, queued message, agent, spawner or work that was put off left.
    bool idle() const;

    // For reading. What these lead to holds until the run next moves.
    const WorldState& state() const { return state_; }
    const Schedule& schedule() const { return state_.plan->schedule; }
    const Scheduler& scheduler() const { return state_.scheduler; }
    const History& history() const { return state_.history; }

    /// Has the history record an agent from now on.
    void trace(AgentId agent);

    /// Equal for equal runs, between ticks.
    std::uint64_t hash() const;

private:
    bool runPhase(ScriptRunner& runner);
    bool runTimedPhase(ScriptRunner& runner);
    bool stepSystem(System system, ScriptRunner& runner, bool first);
    void stepStart(ScriptRunner& runner);
    void endTick();
    std::size_t phaseCount() const;

    WorldState state_;
    bool betweenTicks_ = false;
    std::size_t phase_ = 0;
    std::size_t stepsInPhase_ = 0;
    TickSample sample_;
    SystemTimes times_;
    bool started_ = false;
    std::size_t scriptsRun_ = 0;
    std::deque<work::Deferred> starts_; ///< Of charts and brains, which wait until the scripts have run.
};

} // namespace gridwright
