// One deterministic run of a scenario. It is a value: a copy, even in mid-tick, goes on exactly as the original.
#pragma once

#include <gridwright/scenario/scenario.h>
#include <gridwright/world/state/game_result.h>
#include <gridwright/world/state/history.h>
#include <gridwright/world/state/input.h>
#include <gridwright/world/state/watch.h>

namespace gridwright {

struct WorldState;

/// How far to advance.
enum class Until : std::uint8_t { PhaseEnd, TickEnd };

/// For one thread at a time. Copies share only what never changes, so each may go to a thread of its own. A script that
/// fails ends only itself: the error goes to `history().errors` and to `Watch::onLog`.
class Simulation {
public:
    /// Starts at the beginning of tick 0, with the scenario's tasks in the front buffer and its scripts not yet run.
    /// The scenario must be valid, which it is if it was read from a file or made by edits.
    explicit Simulation(const Scenario& scenario);
    explicit Simulation(const PlanPtr& plan);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Finishes the tick that is under way, or else runs a whole one at the scenario's rate.
    void runTick(const Watch& watch = {});

    /// Begins a tick of `step` unscaled time, which applies `inputs` first. Only between ticks. `step` is positive, and
    /// at most `maxStep`.
    void beginTick(Duration step, std::span<const Input> inputs = {});

    /// For a replay: the tick that is about to run takes these answers in place of asking a game or a stand-in.
    void supplyAnswers(std::span<const HostAnswer> answers);

    /// Continues the current tick. False if it stopped at a breakpoint.
    bool advance(Until until = Until::TickEnd, const Watch& watch = {});

    /// The tick that is under way, or else the last one.
    Tick tick() const;
    /// That tick's length.
    Duration step() const;
    /// Unscaled.
    Duration time() const;
    bool betweenTicks() const;
    /// The system that runs next, or in which a breakpoint was hit. None between ticks and in tick 0.
    std::optional<System> phase() const;
    /// How many systems have run in the tick that is under way.
    std::size_t phasesDone() const;
    /// The microsteps that all charts have taken since the start.
    std::uint64_t microsteps() const;
    /// Whether the run is paused in a script, after a step or at a breakpoint.
    bool pausedInScript() const;
    /// Set while the run is paused in a chart.
    const std::optional<ChartPause>& chartPause() const;
    /// Whether the scenario's scripts have run. They do in tick 0, unless they take more than a tick's budget.
    bool hasStarted() const;
    /// What became of the work that did not fit in the tick.
    Overrun overrun() const;
    /// Set once a script has called `win` or `lose`. That tick runs to its end, and in later ones only time passes.
    const std::optional<GameResult>& result() const;
    /// Whether the game has ended, or there is no task, sleeping coroutine, queued message, agent, spawner or work that
    /// was put off left.
    bool idle() const;
    /// The number of living agents.
    std::size_t agentCount() const;

    // The references are valid until the run next advances.
    const Schedule& schedule() const;
    const World& world() const;
    const Scheduler& scheduler() const;
    const History& history() const;

    /// A copy of the scenario that is being run.
    Scenario scenario() const;

    /// Makes the history record this agent from now on.
    void trace(AgentId agent);

    /// Empties the history and traces no agent, which makes ticks and copies quicker. It changes no result.
    void forgetHistory();

    /// Equal for equal runs, between ticks.
    std::uint64_t hash() const;

private:
    friend struct Persistence;
    /// For the library's own inspection. `WorldState` is not installed.
    friend const WorldState& stateOf(const Simulation& simulation) { return *simulation.state_; }

    std::unique_ptr<WorldState> state_; ///< Never null.
};

} // namespace gridwright
