// A run inside a game. The game gives inputs and answers, ticks the run, and then reads its events and agents.
#pragma once

#include <gridwright/world/recording.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

/// The pose and the state of one agent. The names last until the run is restored or destroyed.
struct AgentState {
    AgentId id;
    Point position;
    Point heading;          ///< A unit vector.
    std::string_view type;  ///< Both of these end with a zero.
    std::string_view state; ///< The first active atomic state of its chart, or empty.
    int team = 0;
    float health = 0;
    Colour colour = 0;
};

/// For one thread at a time. The game's functions may read the run and call `act`, and nothing else that changes it.
class HostedRun {
public:
    static constexpr std::size_t maxPendingInputs = 2'000'000;

    /// The scripts run in the first `tick`, so that the game can define its functions first.
    explicit HostedRun(const Scenario& scenario) : simulation_(scenario) {}
    /// Takes over a run that is between ticks, or has not begun.
    explicit HostedRun(Simulation simulation, std::vector<Input> pending = {});

    /// A copy is a point to roll back to. It has the same functions, and does not record.
    HostedRun(const HostedRun& other);
    HostedRun(HostedRun&& other) noexcept = default;
    HostedRun& operator=(const HostedRun& other) = delete;
    HostedRun& operator=(HostedRun&& other) noexcept = default;
    ~HostedRun() = default;

    /// Provides a function that the scenario declares. An empty callback brings its stand-in back.
    Status define(const std::string& name, HostCallback callback);

    /// Takes an input for the next tick. It refuses a name that the scenario lacks.
    Status act(Input input);
    std::span<const Input> pendingInputs() const { return pending_; }

    /// Runs one tick, of the scenario's step by default. A step is positive, and at most `maxStep`.
    Status tick(std::optional<Duration> step = std::nullopt);
    /// Runs only tick 0, in which the scripts start, unless that has run.
    void start();
    /// What happened in the latest `tick` or `start`, in order.
    std::span<const RunEvent> events() const { return link_.events; }

    const Simulation& simulation() const { return simulation_; }
    /// Fills the list with all living agents, and reuses its memory.
    void readAgents(std::vector<AgentState>& agents) const;
    /// The variable's value as JSON.
    Result<std::string> variable(VariableOwner owner, const std::string& name) const;
    /// With the agent's modifiers.
    Result<double> stat(AgentId agent, const std::string& name) const;
    /// The actions that the game has yet to finish, oldest first.
    std::vector<HostCall> pendingActions() const;
    Result<Id<AgentType>> findType(const std::string& name) const;
    /// A chart that runs on its own.
    Result<ChartRef> findChart(const std::string& name) const;

    /// Goes to the state of `copy`, and keeps its own functions. The recording rewinds if the copy is from its past,
    /// and otherwise begins anew.
    Status restore(const HostedRun& copy);

    /// Records from now on. An empty recorder ends the recording.
    Status record(Recorder recorder);
    /// Names the latest tick in the recording.
    Status bookmark(const std::string& name);

private:
    void runTick(Duration step, std::vector<Input> inputs);
    void beginRecording();

    Simulation simulation_;
    std::vector<Input> pending_;
    HostLink link_;
    std::uint64_t mark_ = 0; ///< Only this run and its copies have it, and only until they tick.

    Recorder recorder_;
    Tick firstRecorded_ = 0;
    std::vector<std::uint64_t> marks_; ///< Of each tick that the recording holds.
    Tick nextHash_ = 0;
    std::size_t bookmarks_ = 0;
};

} // namespace gridwright
