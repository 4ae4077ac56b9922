// Breakpoints and stepping for scripts, charts and agents. Unstable: later versions may change all of `debug/`.
#pragma once

#include <gridwright/scenario/settings.h>
#include <gridwright/script/debug.h>
#include <gridwright/world/timeline.h>

namespace gridwright {

struct Breakpoints {
    /// Which chart breakpoints stop the run, besides `lines`.
    enum class Armed : std::uint8_t { None, Charts, Agents };

    std::set<script::Breakpoint> lines;
    std::vector<RunBreakpoint> charts; ///< For stepping one chart.
    std::vector<RunBreakpoint> agents; ///< For watching the world.
    Armed armed = Armed::None;

    /// Drops the `charts` breakpoints whose state or transition the scenario no longer has.
    void dropMissing(const Scenario& scenario);

    bool operator==(const Breakpoints&) const = default;
};

/// What a debugger can be told. Steps stop at breakpoints, and seeks do not.
namespace command {

/// Tells the run of an edit. See `Timeline::revise`.
struct FollowEdit {
    Scenario document;
};
struct SetBreakpoints {
    Breakpoints breakpoints;
};

/// Restarts the run, and runs tick 0. Only script breakpoints can stop it there.
struct Reset {};
/// Restarts the run if it has no ticks and no inputs yet, so that an edit shows at once.
struct ResetIfUnplayed {};

/// Restarts the run with these ticks in its recording, and goes to one of them. A run that has unsaved inputs is kept
/// as a snapshot.
struct OpenPlaythrough {
    Playthrough played;
    Tick tick = 0;
    /// They hold until the run is reset or left for a snapshot, or until an edit changes that very value.
    Overrides overrides;
};

struct Seek {
    std::optional<Tick> tick; ///< None for the end of the recording, which may have grown by then.
};
struct SeekTime {
    Duration time;
};
struct SeekMoment {
    Moment moment;
};

/// Runs to the end of the phase, or of the tick.
struct Step {
    Until until = Until::TickEnd;
};
struct StepBack {};
/// Runs until a named task has fired or any has finished, and stops before the sweep.
struct StepToFiring {};
/// Steps the paused script. If none is paused, it runs until a script starts.
struct StepScript {
    script::Step step;
    bool fromStart = false; ///< It first goes back to before tick 0.
};
struct StepChart {
    ChartRef chart;
    ChartStride stride;
};
struct StepChartBack {
    ChartRef chart;
    ChartStride stride;
};

/// Records inputs for the next tick.
struct Act {
    std::vector<Input> inputs;
    bool atOnce = false; ///< It also runs that tick.
};
/// See `Timeline::trace`.
struct Trace {
    AgentId agent;
};

/// An empty name becomes "tick 12". A name that is taken gets a number, as in "fight (2)".
struct TakeSnapshot {
    std::string name;
};
struct RestoreSnapshot {
    std::string name;
};
struct RemoveSnapshot {
    std::string name;
};

/// Adds to the recording that is being replayed. A run that stands at its end goes on to the new end. It fails once the
/// replay has ended, or its code has been edited.
struct Append {
    std::vector<RecordingEntry> entries;
};
/// Ends a replay, so that play goes on past the recording's end.
struct TakeOver {};
/// Says that a file now has the run's inputs and snapshots.
struct MarkSaved {};

} // namespace command

using DebugCommand =
    std::variant<command::FollowEdit, command::SetBreakpoints, command::Reset, command::ResetIfUnplayed, command::Seek,
                 command::SeekTime, command::SeekMoment, command::Step, command::StepBack, command::StepToFiring,
                 command::StepScript, command::StepChart, command::StepChartBack, command::Act, command::Trace,
                 command::TakeSnapshot, command::RestoreSnapshot, command::RemoveSnapshot, command::Append,
                 command::TakeOver, command::MarkSaved, command::OpenPlaythrough>;

/// What the user has done to a run that no file has.
struct UnsavedRun {
    bool inputs = false;
    bool snapshots = false;
};

/// Owns a run and its breakpoints. For one thread.
class RunDebugger {
public:
    /// Runs tick 0.
    explicit RunDebugger(const Scenario& scenario);

    /// Takes over the run of a save game or, with `replays`, of a recording. It runs tick 0 unless that has run.
    RunDebugger(Timeline timeline, bool replays);

    const Timeline& timeline() const { return timeline_; }
    UnsavedRun unsaved() const { return {unsavedInputs_, !unsavedSnapshots_.empty()}; }

    /// Those that differ from the document.
    const Overrides& overrides() const { return overrides_; }
    /// While it replays a recording, where that ends. An input ends the replay, as does all that drops recorded ticks.
    std::optional<Tick> replayEnd() const { return replayEnd_; }

    /// Another thread may cancel a long command through `progress`. An error says why a step found nothing to stop at,
    /// or why an input or a snapshot was refused.
    Status execute(const DebugCommand& request, Progress& progress);

    /// A replay that stands at its end goes back to its start.
    void beginPlaying();
    /// Runs one tick of that length, or in a replay the recorded ticks that fill it. False when it stopped at a
    /// breakpoint, a check failed, or the game or the replay has ended.
    bool playTick(Duration step);

private:
    Watch watch() const;
    /// False if it stopped at a breakpoint, or a check failed in that tick.
    bool playOne(std::optional<Duration> step = std::nullopt);
    Status open(const command::OpenPlaythrough& open, Progress& progress);
    void followEdit(const Scenario& document, Progress* progress);
    /// Starts anew with these, and with no tick run.
    void restart(Overrides overrides);
    Status stepToFiring(const Progress& progress);
    Status stepScript(script::Step step, const Progress& progress);
    Status act(const command::Act& act);
    Status takeSnapshot(const std::string& typed);
    Status restoreSnapshot(const std::string& name, Progress& progress);
    Status append(const std::vector<RecordingEntry>& entries, Progress& progress);
    bool hasReplayedAll() const;

    Timeline timeline_;
    Overrides overrides_;
    std::map<std::string, Overrides> snapshotOverrides_; ///< By the snapshot's name.
    std::optional<Scenario> document_;                   ///< Without the overrides, while there are any.
    script::Debugger lines_;
    std::vector<RunBreakpoint> armed_;
    std::optional<Tick> replayEnd_;
    Duration unplayed_{}; ///< Time that play has passed, and the replay has not.
    bool unsavedInputs_ = false;
    std::set<std::string> unsavedSnapshots_;
};

} // namespace gridwright
