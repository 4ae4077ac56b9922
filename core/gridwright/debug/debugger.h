// Breakpoints and stepping for scripts, charts and agents. Unstable: later versions may change all of `debug/`.
#pragma once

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

struct Seek {
    Tick tick;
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

} // namespace command

using DebugCommand =
    std::variant<command::FollowEdit, command::SetBreakpoints, command::Reset, command::ResetIfUnplayed, command::Seek,
                 command::SeekTime, command::SeekMoment, command::Step, command::StepBack, command::StepToFiring,
                 command::StepScript, command::StepChart, command::StepChartBack, command::Act, command::Trace,
                 command::TakeSnapshot, command::RestoreSnapshot, command::RemoveSnapshot>;

/// Owns a run and its breakpoints. For one thread.
class RunDebugger {
public:
    /// Runs tick 0.
    explicit RunDebugger(const Scenario& scenario);

    const Timeline& timeline() const { return timeline_; }

    /// Another thread may cancel a long command through `progress`. An error says why a step found nothing to stop at,
    /// or why an input or a snapshot was refused.
    Status execute(const DebugCommand& request, Progress& progress);

    /// Runs one tick of that length, for playing. False when it stopped at a breakpoint, or the game has ended.
    bool playTick(Duration step) {
        return timeline_.advance(Until::TickEnd, watch(), step) && !timeline_.current().result();
    }

private:
    Watch watch() const;
    Status stepToFiring(const Progress& progress);
    Status stepScript(script::Step step, const Progress& progress);
    Status act(const command::Act& act);
    Status takeSnapshot(const std::string& typed);

    Timeline timeline_;
    script::Debugger lines_;
    std::vector<RunBreakpoint> armed_;
};

} // namespace gridwright
