#include <gridwright/debug/debugger.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/base/text.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/world_state.h>

namespace gridwright {
namespace {

/// Bounds a step that runs on until something happens.
class StepLimit {
public:
    StepLimit(const Simulation& run, const Progress& progress)
        : run_(run), progress_(progress), lastTime_(run.time() + std::chrono::minutes(1)) {}

    bool reached() const { return run_.time() >= lastTime_ || Clock::now() > deadline_ || progress_.cancelled(); }

private:
    using Clock = std::chrono::steady_clock;

    const Simulation& run_;
    const Progress& progress_;
    Duration lastTime_;
    Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(2);
};

/// Tries the expression on a copy of the VM, so that a mistyped one leaves no error in the run.
Status tryExpression(const WorldState& state, const SetChartVariable& change) {
    const auto running = state.charts.find(change.chart.chart);
    if (running == state.charts.end()) return {};
    const auto tried = testExpressions(running->second.runtime, state.vm, instanceOf(state, change.chart),
                                       {change.expression}, state.scheduler.now(worldClock));
    return tried.front() ? Status() : Error{tried.front().error().message};
}

} // namespace

void Breakpoints::dropMissing(const Scenario& scenario) {
    std::set<std::tuple<Id<Chart>, StateId, TransitionId>> missing;
    for (const RunBreakpoint& point : charts)
        missing.emplace(point.chart.chart, point.at.state, point.at.transition);
    for (const Chart& chart : scenario.charts) {
        for (const ChartState& state : chart.states)
            missing.erase({chart.id, state.id, {}});
        for (const ChartTransition& transition : chart.transitions)
            missing.erase({chart.id, {}, transition.id});
    }
    std::erase_if(charts, [&](const RunBreakpoint& point) {
        return missing.contains({point.chart.chart, point.at.state, point.at.transition});
    });
}

RunDebugger::RunDebugger(const Scenario& scenario) : RunDebugger(Timeline(scenario), false) {}

RunDebugger::RunDebugger(Timeline timeline, bool replays) : timeline_(std::move(timeline)) {
    if (replays) replayEnd_ = timeline_.recording().end();
    if (!timeline_.current().betweenTicks()) timeline_.advance();
}

bool RunDebugger::hasReplayedAll() const {
    return replayEnd_ && timeline_.lastWholeTick() >= *replayEnd_;
}

void RunDebugger::beginPlaying() {
    unplayed_ = {};
    if (hasReplayedAll()) timeline_.seek(timeline_.recording().first());
}

bool RunDebugger::playTick(Duration step) {
    const Simulation& run = timeline_.current();
    if (!replayEnd_) return playOne(step) && !run.result();

    // A game may tick at another rate than the scenario's loop. The limit keeps tiny steps from holding up a pause.
    constexpr int mostTicks = 64;
    unplayed_ += step;
    for (int ticks = 0; ticks < mostTicks && !hasReplayedAll(); ++ticks) {
        const Duration next = run.betweenTicks() ? timeline_.recording().step(run.tick() + 1) : run.step();
        if (unplayed_ < next / 2) return true;
        unplayed_ -= next;
        if (!playOne()) return false;
    }
    unplayed_ = {};
    return !hasReplayedAll();
}

bool RunDebugger::playOne(std::optional<Duration> step) {
    return timeline_.advance(Until::TickEnd, watch(), step) && !timeline_.checks().failsAt(timeline_.current().tick());
}

void RunDebugger::followEdit(const Scenario& document, Progress* progress) {
    if (!document_) return timeline_.revise(document, progress);
    Scenario trial = document;
    std::erase_if(overrides_.settings, [&](const Setting& setting) {
        const auto before = readSetting(*document_, setting.name);
        const auto now = readSetting(document, setting.name);
        return !before || !now || *now != *before || *now == setting.value || !applySettings(trial, {&setting, 1});
    });
    if (document.schedule.seed != document_->schedule.seed || document.schedule.seed == overrides_.seed)
        overrides_.seed.reset();
    Scenario overridden = document;
    (void)applyOverrides(overridden, overrides_); // Each was tried above.
    timeline_.revise(overridden, progress);
    document_ = overrides_ == Overrides{} ? std::nullopt : std::optional(document);
}

void RunDebugger::restart(Overrides overrides) {
    replayEnd_.reset();
    unsavedInputs_ = false;
    timeline_.reset();
    if (std::exchange(overrides_, std::move(overrides)) == Overrides{} && overrides_ == Overrides{}) return;
    if (!document_) document_ = timeline_.document();
    followEdit(Scenario(*document_), nullptr);
    timeline_.reset();
}

Status RunDebugger::open(const command::OpenPlaythrough& open, Progress& progress) {
    if (unsavedInputs_ || replayEnd_) {
        timeline_.seek(timeline_.recording().end(), &progress);
        if (Status kept = takeSnapshot("the earlier run"); !kept) return kept;
    }
    restart(open.overrides);
    timeline_.reset(open.played);
    timeline_.seek(open.tick, &progress);
    return {};
}

Watch RunDebugger::watch() const {
    return {.debugger = &lines_, .chartBreakpoints = armed_};
}

Status RunDebugger::execute(const DebugCommand& request, Progress& progress) {
    Status status;
    const Overloaded obey{
        [&](const command::FollowEdit& edit) { followEdit(edit.document, &progress); },
        [&](const command::SetBreakpoints& set) {
            const auto& [lines, charts, agents, armed] = set.breakpoints;
            lines_.breakpoints = lines;
            armed_.clear();
            if (armed != Breakpoints::Armed::None) armed_ = armed == Breakpoints::Armed::Charts ? charts : agents;
        },
        [&](command::Reset) {
            restart({});
            timeline_.advance(Until::TickEnd, {.debugger = &lines_});
        },
        [&](command::ResetIfUnplayed) {
            if (timeline_.recording().end() > 0 || !timeline_.pendingInputs().empty()) return;
            replayEnd_.reset();
            timeline_.reset();
            timeline_.advance();
        },
        [&](const command::OpenPlaythrough& played) { status = open(played, progress); },
        [&](command::Seek seek) { timeline_.seek(seek.tick.value_or(timeline_.recording().end()), &progress); },
        [&](command::SeekTime seek) { timeline_.seek(timeline_.recording().tickAt(seek.time), &progress); },
        [&](command::SeekMoment seek) { timeline_.seekMoment(seek.moment, &progress); },
        [&](command::Step step) { timeline_.advance(step.until, watch()); },
        [&](command::StepBack) { timeline_.stepBack(&progress); },
        [&](command::StepToFiring) { status = stepToFiring(progress); },
        [&](command::StepScript step) {
            if (step.fromStart) timeline_.rewindToStart();
            status = stepScript(step.step, progress);
        },
        [&](command::StepChart step) {
            if (timeline_.stepChart(step.chart, step.stride, watch(), &progress)) return;
            status = Error{step.stride == ChartStride::Timer ? "no timer is running"
                                                             : "nothing is waiting to happen, so send an event"};
        },
        [&](command::StepChartBack step) { timeline_.stepChartBack(step.chart, step.stride, &progress); },
        [&](const command::Act& inputs) { status = act(inputs); },
        [&](command::Trace trace) { timeline_.trace(trace.agent); },
        [&](const command::TakeSnapshot& snapshot) { status = takeSnapshot(snapshot.name); },
        [&](const command::RestoreSnapshot& snapshot) { status = restoreSnapshot(snapshot.name, progress); },
        [&](const command::RemoveSnapshot& snapshot) {
            timeline_.removeSnapshot(snapshot.name);
            unsavedSnapshots_.erase(snapshot.name);
            snapshotOverrides_.erase(snapshot.name);
        },
        [&](const command::Append& more) { status = append(more.entries, progress); },
        [&](command::TakeOver) { replayEnd_.reset(); },
        [&](command::MarkSaved) {
            unsavedInputs_ = false;
            unsavedSnapshots_.clear();
        },
    };
    std::visit(obey, request);
    if (replayEnd_ > timeline_.recording().end()) replayEnd_.reset();
    return status;
}

Status RunDebugger::stepToFiring(const Progress& progress) {
    const Simulation& run = timeline_.current();
    const auto firings = [&] { return run.history().firings.total() + run.scheduler().size(TaskBuffer::Garbage); };
    for (const StepLimit limit(run, progress); !limit.reached();) {
        const std::size_t before = firings();
        const bool firing = run.phase() == System::Fire;
        if (!timeline_.advance(Until::PhaseEnd, watch()) || (firing && firings() > before)) return {};
    }
    return Error{concat("no named task fired, and none finished, up to tick ", run.tick())};
}

Status RunDebugger::stepScript(script::Step step, const Progress& progress) {
    const script::Debugger stepping{lines_.breakpoints, step};
    const Simulation& run = timeline_.current();
    const bool wasInScript = run.pausedInScript();
    for (const StepLimit limit(run, progress);
         timeline_.advance(Until::TickEnd, {.debugger = &stepping}) && !wasInScript;)
        if (run.idle() || limit.reached()) return Error{concat("no script ran, up to tick ", run.tick())};
    return {};
}

Status RunDebugger::act(const command::Act& act) {
    const Simulation& run = timeline_.current();
    for (const Input& input : act.inputs) {
        if (const auto* change = std::get_if<SetChartVariable>(&input))
            if (Status tried = tryExpression(stateOf(run), *change); !tried) return tried;
        // Acting in the past cuts off the future, and with it the release of the keys that are held now.
        if (std::holds_alternative<AgentInput>(input) && run.tick() < timeline_.recording().end() && holdsKeys(run))
            (void)timeline_.act(AgentInput(PlayerKey{"", false}));
        if (Status recorded = timeline_.act(input); !recorded) return recorded;
        replayEnd_.reset();
        unsavedInputs_ = true;
    }
    while (act.atOnce && !timeline_.pendingInputs().empty())
        if (!timeline_.advance(Until::TickEnd, watch())) break;
    return {};
}

Status RunDebugger::takeSnapshot(const std::string& typed) {
    const std::string wanted = typed.empty() ? concat("tick ", timeline_.current().tick()) : typed;
    const std::string name = timeline_.unusedSnapshotName(wanted);
    Status taken = timeline_.saveSnapshot(name);
    if (taken) unsavedSnapshots_.insert(name);
    if (taken) snapshotOverrides_[name] = overrides_;
    return taken;
}

Status RunDebugger::restoreSnapshot(const std::string& name, Progress& progress) {
    const auto replacesRecording = [&](const Timeline::SnapshotInfo& each) {
        return each.name == name && each.branched;
    };
    if (std::ranges::any_of(timeline_.snapshots(), replacesRecording)) {
        replayEnd_.reset();
        if (const Overrides own = snapshotOverrides_[name]; own != overrides_) restart(own);
    }
    return timeline_.restoreSnapshot(name, &progress);
}

Status RunDebugger::append(const std::vector<RecordingEntry>& entries, Progress& progress) {
    if (!replayEnd_) return Error{"the run no longer replays a recording"};
    const bool follows = hasReplayedAll();
    for (const RecordingEntry& entry : entries)
        if (Status taken = timeline_.append(entry); !taken) return taken;
    replayEnd_ = timeline_.recording().end();
    if (follows) timeline_.seek(*replayEnd_, &progress);
    return {};
}

} // namespace gridwright
