// What it takes to replay a run: where it started, the length of each tick, the inputs and the game's answers.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/world/state/input.h>

#include <map>
#include <span>

namespace gridwright {

class Simulation;

/// The entries in which a recording is written out while it grows.
namespace recorded {

inline constexpr std::size_t maxBookmarks = 1000;

/// Begins the recording. A later one begins it anew.
struct Start {
    PlanPtr plan;
    std::shared_ptr<const Simulation> state; ///< Null for a run that has not begun.
};

/// The ticks up to `last`, each of length `step`. The rest belongs to `last`.
struct Ticks {
    Tick last = 0;
    Duration step{};
    std::vector<Input> inputs;
    std::vector<HostAnswer> answers;
    std::optional<std::uint64_t> hash;
};

/// The game rolled back, so what came after `tick` no longer counts.
struct Rewind {
    Tick tick = 0;
};

struct Bookmark {
    std::string name;
    Tick tick = 0;
};

} // namespace recorded

/// All that was done to a run from its start, to be played again on any version of its scenario. It has no edits and no
/// hashes.
using Playthrough = std::vector<recorded::Ticks>;

using RecordingEntry = std::variant<recorded::Start, recorded::Ticks, recorded::Rewind, recorded::Bookmark>;
using Recorder = std::function<void(const RecordingEntry&)>;

/// The start of a recording that begins where the run is.
recorded::Start startOf(const Simulation& run);

/// A small run is hashed in every tick, and a large one less often, so that recording stays cheap.
Tick ticksBetweenHashes(const Simulation& simulation);

class Recording {
public:
    explicit Recording(recorded::Start start);

    const PlanPtr& origin() const { return start_.plan; }
    /// The run as the recording found it.
    Simulation start() const;
    /// Whether it began in mid-run, as after a game was loaded.
    bool startsMidRun() const { return start_.state != nullptr; }

    /// The earliest tick that can be reached.
    Tick first() const { return first_; }
    /// The last tick that has begun.
    Tick end() const { return end_; }

    /// Adds an input to the tick after the end.
    void addInput(Input input) { inputs_[end_ + 1].push_back(std::move(input)); }
    /// Adds a tick. If there is a `revision`, it goes before the tick's other inputs, which may rely on it.
    void addTick(Duration step, std::optional<Revise> revision);
    /// `ticks.last` is past the end, or is tick 0.
    void add(recorded::Ticks ticks);
    /// Forgets all that comes after `tick`.
    void cutAfter(Tick tick);

    /// The inputs that the tick applies, in order.
    std::span<const Input> inputs(Tick tick) const;
    std::span<const HostAnswer> answers(Tick tick) const;
    /// The hashes that the run had when it was written out, by tick.
    const std::map<Tick, std::uint64_t>& hashes() const { return hashes_; }
    /// The length of a tick from 1 to `end()`. Those up to `first()` count as equal.
    Duration step(Tick tick) const { return runOf(tick).step; }
    /// The unscaled time after a tick from 0 to the end.
    Duration timeAt(Tick tick) const;
    /// The first tick that reaches `time`, or the end.
    Tick tickAt(Duration time) const;

    /// Whether any of its edits changes a chart.
    bool editsCharts() const;
    /// The ticks up to `last`. It must not have begun in mid-run.
    Playthrough playthrough(Tick last) const;

    /// A copy in which every plan has the seed, the source and the charts of `document`. Nothing if all have them.
    std::optional<Recording> withCodeOf(const Plan& document) const;

    /// Replays it up to `last`, and gives the recorder its entries with fresh hashes. `dress` may exchange a plan for
    /// an equal one. False if it was cancelled.
    bool replayInto(const Recorder& recorder, Tick last, const std::function<PlanPtr(const PlanPtr&)>& dress,
                    Progress* progress) const;

private:
    /// Consecutive ticks of equal length. A run with a fixed step needs only one of these.
    struct Run {
        Tick first;
        Duration start;
        Duration step;
    };

    const Run& runOf(Tick tick) const;
    void extendTo(Tick last, Duration step);

    recorded::Start start_;
    Tick first_ = 0;
    Tick end_ = 0;
    std::vector<Run> runs_;
    std::map<Tick, std::vector<Input>> inputs_;
    std::map<Tick, std::vector<HostAnswer>> answers_;
    std::map<Tick, std::uint64_t> hashes_;
};

} // namespace gridwright
