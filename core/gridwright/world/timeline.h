// A simulation with its past: it records what is done to the run, and seeks by replaying from a keyframe.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/world/check_monitor.h>
#include <gridwright/world/recording.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

/// For one thread. To show the run on another, hand it a copy of `current()`.
class Timeline {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20;
    static constexpr std::size_t maxSnapshots = 100;
    static constexpr std::size_t maxTraced = 16;

    /// Starts at the beginning of tick 0. `budget` is the most bytes that keyframes may take.
    explicit Timeline(const Scenario& scenario, std::size_t budget = defaultBudget);

    /// Begins a replay. `append` takes the entries that follow.
    explicit Timeline(const recorded::Start& start, std::size_t budget = defaultBudget);

    /// The run at its current position. The reference stays valid through every seek.
    const Simulation& current() const { return current_; }
    Tick lastWholeTick() const { return current_.tick() - (current_.betweenTicks() ? 0 : 1); }
    const Recording& recording() const { return recording_; }

    /// The scenario as of the latest edit.
    Scenario document() const;

    /// Takes the next entry of a recording, and stays at its tick unless the entry takes that away. A bookmark becomes
    /// a snapshot. What was played past the last entry is dropped. It fails once the recorded ticks have been changed.
    Status append(RecordingEntry entry);
    /// Replays the run, and each snapshot's, and gives the recorder their entries. False if it was cancelled.
    bool record(const Recorder& recorder, Progress* progress = nullptr) const;

    /// Where a replay first had another hash than the recording's.
    struct Departure {
        Tick tick = 0;
        std::optional<Tick> lastAgreed; ///< The recording's hash before that one.

        /// "the replay departs from its recording at tick 12"
        std::string describe() const;
        bool operator==(const Departure&) const = default;
    };
    const std::optional<Departure>& departure() const { return departure_; }

    /// What the scenario's checks have come to, as far as the recording has ever been run.
    const CheckMonitor& checks() const { return checks_; }

    /// Advances the run, and begins a tick if none is under way. False if it stopped at a breakpoint. A recorded tick
    /// replays as it was. A new tick lasts `step`, or by default the scenario's step.
    bool advance(Until until = Until::TickEnd, const Watch& watch = {}, std::optional<Duration> step = std::nullopt);

    /// Goes to the end of `tick`, running on if that is past the recording. When cancelled, it stops at an earlier one.
    void seek(Tick tick, Progress* progress = nullptr);
    /// Goes to the end of the tick before this one, or from tick 0 to its beginning.
    void stepBack(Progress* progress = nullptr);
    /// Goes to the beginning of tick 0, before any script has run, and keeps the recording. One that began in mid-run
    /// goes back only to there.
    void rewindToStart();
    /// Starts anew from the latest document, and keeps only the named snapshots.
    void reset();

    /// The same, but the recording then holds these ticks.
    void reset(const Playthrough& played);

    /// Goes to just after a microstep, such as a history entry's.
    void seekMoment(Moment moment, Progress* progress = nullptr);

    /// Runs until the chart has advanced by `stride` or a breakpoint is hit. False if neither happened. It lets time
    /// pass only while an event may still reach the chart: up to an hour for the chart's own timers, and ten seconds
    /// for scripts and agents.
    bool stepChart(ChartRef chart, ChartStride stride, Watch watch = {}, Progress* progress = nullptr);
    /// Undoes the chart's latest microstep, event or timer, by going to just after the microstep before it.
    void stepChartBack(ChartRef chart, ChartStride stride, Progress* progress = nullptr);

    /// Makes the history record an agent that is not traced automatically, from now on and in every replay. Only the
    /// last `maxTraced` agents that were asked for are kept.
    void trace(AgentId agent);

    /// Records an input for the next tick, unless `checkInput` refuses it. In the past, that cuts off the future.
    Status act(Input input);
    /// The inputs that the next tick will apply.
    std::span<const Input> pendingInputs() const { return recording_.inputs(current_.tick() + 1); }

    /// Updates the run after an edit, an undo or a redo. If source code, a chart or the seed changed, the run restarts
    /// and replays to the same tick, phase or microstep. If it was paused in a script, it replays to the start of that
    /// phase. The next call finishes a cancelled replay, unless the run was moved meanwhile. Any other change is
    /// applied in the next tick, like an input, and so is every change to a recording that began in mid-run.
    void revise(const Scenario& document, Progress* progress = nullptr);

    /// Replaces any snapshot of the same name. A snapshot has its own recording, so it survives when the future is cut
    /// off.
    Status saveSnapshot(const std::string& name);
    /// `wanted`, or else "wanted (2)" and so on: the first that no snapshot has.
    std::string unusedSnapshotName(const std::string& wanted) const;
    /// Fails if there is none of that name. Going to a bookmark replays the run to it.
    Status restoreSnapshot(const std::string& name, Progress* progress = nullptr);
    void removeSnapshot(const std::string& name) { snapshots_.erase(name); }

    struct SnapshotInfo {
        std::string name;
        Tick tick;
        Duration time;
        bool branched = false; ///< It is not on the present recording, so restoring it replaces that.
    };
    /// In order of name.
    std::vector<SnapshotInfo> snapshots() const;

    /// The most ticks that a seek within the recording has to replay.
    Tick keyframeSpacing() const { return spacing_; }
    std::size_t keyframeBytes() const { return keyframeBytes_; }
    /// Frees all keyframes. That changes no result, and they come back as the run passes them.
    void dropKeyframes();

private:
    struct Snapshot {
        Tick tick;
        Duration time;
        std::optional<Simulation> simulation;    ///< None for a bookmark.
        std::shared_ptr<const Recording> branch; ///< Null while it lies on the timeline's own recording.
    };

    /// A position in a run that stays meaningful after an edit to its code.
    struct Place {
        Tick tick;
        std::optional<std::size_t> phasesDone; ///< None between ticks.
        std::uint64_t microstep;               ///< Zero unless a chart stopped it.
    };

    static constexpr Tick closestSpacing = 32;
    static constexpr int maxRolledBackBranches = 16;

    Place place() const;
    void goTo(Place place, Progress* progress);
    void cutAfter(Tick tick);
    /// Call it before the recording changes after `tick`. The snapshots there keep the recording as it is.
    void branchAfter(Tick tick);
    /// Keeps what `append` gave within reach, before another recording takes its place.
    void bookmarkEnd(const std::string& name);
    void replaceRecording(Recording recording);
    /// Whether the checks were edited. If so, the run is back at its start, for them to see all of it.
    bool followChecks();
    void compareHash();
    void keepKeyframe();
    void countKeyframeBytes();

    PlanPtr document_;
    Recording recording_;
    Simulation current_;
    PlanPtr latest_;                 ///< It runs as `document_` does, and also has the edits that no run can tell.
    std::optional<Tick> appendedTo_; ///< The end of what `append` gave, while that is whole.
    bool isFromGame_;                ///< It was read from a file, so its run may wait for a game that is not there.
    int rolledBackBranches_ = 0;
    std::optional<Departure> departure_;

    CheckMonitor checks_;
    std::optional<Place> unreached_; ///< Where a cancelled `revise` was going.
    std::map<Tick, Simulation> keyframes_;
    Tick spacing_ = closestSpacing;
    std::size_t budget_;
    std::size_t keyframeBytes_ = 0;

    std::map<std::string, Snapshot> snapshots_;
    std::vector<AgentId> traced_;
};

} // namespace gridwright
