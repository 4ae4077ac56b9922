#include "widgets/charts/stepping/chart_run.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/document/session_json.h"
#include "widgets/kit/text.h"

#include <map>

#include <gridwright/chart/runtime/isolated_host.h>

namespace gridwright {
namespace {

constexpr std::size_t maxRemarks = 40;

/// Records an input, and runs until the tick that applies it has ended or met a breakpoint.
Status actNow(Timeline& timeline, const Watch& watch, const Input& input) {
    Status status = timeline.act(input);
    while (status && !timeline.pendingInputs().empty())
        if (!timeline.advance(Until::TickEnd, watch)) break;
    return status;
}

} // namespace

ChartRun::ChartRun(ChartSelection& selection) : selection_(selection), live_(LiveRun::of(selection.document())) {
    connect(&live_, &Playback::moved, this, &Playback::moved);
    connect(&live_, &LiveRun::advanced, this, [this] {
        stall_.clear();
        update();
        followBreakpoint();
    });
    connect(&selection, &ChartSelection::chartChanged, this, [this] {
        stall_.clear();
        pruneBreakpoints();
        update();
    });

    connect(&selection.document(), &Document::replaced, this, [this] {
        wantedTime_.reset();
        steps_ = 0;
        setBreakpoints({});
    });
    Document& document = selection.document();
    document.session().keep(
        "chart-breakpoints", this,
        [this, &document] { return chartBreakpointsToJson(document.scenario(), breakpoints_); },
        [this, &document](const QJsonValue& state) {
            setBreakpoints(chartBreakpointsFromJson(document.scenario(), state));
        });
    patience_.setSingleShot(true);
    patience_.setInterval(400);
    patience_.callOnTimeout(this, [this] {
        if (isSlow()) emit updated();
    });
}

void ChartRun::setActive(bool active) {
    active_ = active;
    if (!active) live_.setControls({});
    sendControls();
    update();
}

void ChartRun::update() {
    if (!active_) return;
    view_ = viewChart(live_.simulation(), chart());
    emit updated();
}

void ChartRun::followBreakpoint() {
    const auto& pause = live_.simulation().chartPause();
    if (!active_ || !pause || !pause->breakpoint) return;
    const RunBreakpoint hit = *pause->breakpoint;
    selection_.selectChart(hit.chart.chart);
    emit selection_.revealRequested({hit.at.state, hit.at.transition});
}

QStringList ChartRun::externalQueue() const {
    QStringList names = toQtList(view_.externalQueue);
    for (const Input& input : live_.frame().pendingInputs)
        if (const auto* sent = std::get_if<SendEvent>(&input); sent && sent->chart == chart())
            names << toQt(sent->name);
    return names;
}

std::vector<ChartRun::Remark> ChartRun::remarks() const {
    const Simulation& simulation = live_.simulation();
    const Chart& shown = selection_.chart();
    std::vector<Remark> remarks;
    if (const auto& pause = simulation.chartPause(); pause && pause->breakpoint && pause->chart == chart()) {
        const ChartBreakpoint& hit = pause->breakpoint->at;
        remarks.push_back({tr("Paused at the breakpoint on %1.").arg(nameOf(shown, {hit.state, hit.transition}))});
        if (!pause->fault.empty()) remarks.push_back({tr("Its condition failed: %1.").arg(toQt(pause->fault)), true});
    }
    if (!view_.haltReason.empty()) remarks.push_back({sentence(view_.haltReason), true});
    if (view_.finalState) remarks.push_back({tr("The chart has finished in %1.").arg(toQt(*view_.finalState))});
    if (!stall_.isEmpty() && remarks.empty()) remarks.push_back({stall_});

    const auto say = [&](const ChartNote& note, bool isProblem) {
        if (remarks.size() >= maxRemarks) return;
        // Most begin with a state's name, whose case must stay.
        const std::string text = describeNote(shown, note);
        remarks.push_back({note.transition && !isProblem ? toQt(text) + '.' : sentence(text), isProblem});
    };
    for (const ChartNote& note : lastRefusals(simulation, chart()))
        say(note, false);
    const std::vector<FoldedEntry> recent = foldedChartHistory(simulation, chart(), 200);
    const auto lastEvent =
        std::find_if(recent.rbegin(), recent.rend(), [](const FoldedEntry& row) { return row.entry.note.external; });
    for (const FoldedEntry& row : std::span(lastEvent.base(), recent.end()))
        if (row.entry.note.kind == ChartNote::Kind::Error) say(row.entry.note, true);
    return remarks;
}

void ChartRun::perform(const LiveRun::Work& work, const std::function<void(const Status&)>& then) {
    live_.setPlaying(false);
    const auto watched = [work, breakpoints = breakpoints_](Timeline& timeline, Watch watch) {
        watch.chartBreakpoints = breakpoints;
        return work(timeline, watch);
    };
    if (then)
        live_.perform(watched, this, then);
    else
        live_.perform(watched);
}

void ChartRun::send(const QString& event, const QString& json, bool queueOnly) {
    const SendEvent input{chart(), event.toStdString(), json.toStdString()};
    if (queueOnly || isPlaying()) return live_.act(input);
    perform([input](Timeline& timeline, const Watch& watch) { return actNow(timeline, watch, input); });
}

void ChartRun::setVariable(const std::string& name, const QString& expression) {
    const auto assign = [input = SetChartVariable{chart(), name, expression.toStdString()}](
                            Timeline& timeline, const Watch& watch) -> Status {
        // Tried on a copy first, so that a slip of the fingers leaves no trace in the run.
        const WorldState& state = timeline.current().state();
        if (const auto running = state.charts.find(input.chart.chart); running != state.charts.end()) {
            const auto tried = testExpressions(running->second.runtime, state.vm, running->second.own,
                                               {input.expression}, state.scheduler.now(worldClock));
            if (!tried.front()) return Error{tried.front().error().message};
        }
        return actNow(timeline, watch, input);
    };
    perform(assign, [this, resume = isPlaying()](const Status& status) {
        if (!status) emit selection_.document().rejected(sentence(status.error().describe()));
        if (resume && !live_.simulation().chartPause()) setPlaying(true);
    });
}

void ChartRun::step(ChartStride stride) {
    if (steps_++ == 0) patience_.start();
    perform(
        [stride, stepped = chart()](Timeline& timeline, const Watch& watch) -> Status {
            if (timeline.stepChart(stepped, stride, watch, watch.progress)) return {};
            return Error{stride == ChartStride::Timer ? "no timer is running"
                                                      : "nothing is waiting to happen, so send an event"};
        },
        [this](const Status& status) {
            --steps_;
            if (!status) stall_ = sentence(status.error().message);
            update();
        });
}

void ChartRun::stopStepping() {
    if (steps_ == 0) return;
    live_.interrupt();
    seek(position());
}

void ChartRun::stepBack(ChartStride stride) {
    perform([stride, stepped = chart()](Timeline& timeline, const Watch& watch) {
        timeline.stepChartBack(stepped, stride, watch.progress);
        return Status();
    });
}

void ChartRun::seekTime(Duration time) {
    // Of the times that a drag passes while a seek is under way, only the last matters.
    if (std::exchange(wantedTime_, time)) return;
    perform(
        [time](Timeline& timeline, const Watch& watch) {
            timeline.seek(timeline.recording().tickAt(time), watch.progress);
            return Status();
        },
        [this, time](const Status&) {
            if (const auto wanted = std::exchange(wantedTime_, std::nullopt); wanted && wanted != time)
                seekTime(*wanted);
        });
}

void ChartRun::seekMoment(Moment moment) {
    perform([moment](Timeline& timeline, const Watch& watch) {
        timeline.seekMoment(moment, watch.progress);
        return Status();
    });
}

void ChartRun::setBreakpoints(std::vector<RunBreakpoint> breakpoints) {
    if (breakpoints == breakpoints_) return;
    breakpoints_ = std::move(breakpoints);
    sendControls();
    emit breakpointsChanged();
}

/// A new state may be given the id of one that was deleted, and must not inherit its breakpoint.
void ChartRun::pruneBreakpoints() {
    std::map<Id<Chart>, ChartParts> gone;
    for (const RunBreakpoint& point : breakpoints_)
        gone[point.chart.chart].emplace(point.at.state, point.at.transition);
    for (const Chart& chart : selection_.document().scenario().charts) {
        if (!gone.contains(chart.id)) continue;
        ChartParts& parts = gone[chart.id];
        for (const ChartState& state : chart.states)
            parts.erase(state.id);
        for (const ChartTransition& transition : chart.transitions)
            parts.erase(transition.id);
    }
    std::vector<RunBreakpoint> kept = breakpoints_;
    std::erase_if(kept, [&](const RunBreakpoint& point) {
        return gone[point.chart.chart].contains({point.at.state, point.at.transition});
    });
    setBreakpoints(std::move(kept));
}

void ChartRun::sendControls() {
    if (!active_) return;
    live_.setControls({.play = [breakpoints = breakpoints_](Timeline& timeline, Watch watch, Duration step) {
        watch.chartBreakpoints = breakpoints;
        return timeline.advance(Until::TickEnd, watch, step);
    }});
}

QString ChartRun::describePosition() const {
    const Simulation& now = live_.simulation();
    if (view_.status == ChartStatus::Created) return tr("before the start");
    return tr("%1 s, tick %2").arg(toSeconds(now.time()), 0, 'f', 2).arg(now.tick());
}

} // namespace gridwright
