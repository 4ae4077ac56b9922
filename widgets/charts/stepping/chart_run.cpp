#include "widgets/charts/stepping/chart_run.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/kit/text.h"

#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright {
namespace {

constexpr std::size_t maxRemarks = 40;

} // namespace

ChartRun::ChartRun(ChartSelection& selection)
    : selection_(selection), live_(LiveRun::of(selection.document())),
      inspected_(InspectedAgent::of(selection.document())) {
    listBrains();
    connect(&selection.document(), &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::World)) listBrains();
    });
    connect(&live_, &Playback::moved, this, &Playback::moved);
    connect(&live_, &LiveRun::advanced, this, [this] {
        stepError_.clear();
        update();
        followBreakpoint();
    });
    const auto showAnother = [this] {
        stepError_.clear();
        update();
    };
    connect(&selection, &ChartSelection::chartChanged, this, showAnother);
    connect(&inspected_, &InspectedAgent::changed, this, showAnother);
    connect(&live_, &LiveRun::breakpointsChanged, this, &ChartRun::aimBreakpoints);

    connect(&selection.document(), &Document::replaced, this, [this] {
        wantedTime_.reset();
        pendingSteps_ = 0;
        followed_ = {};
    });
    slowStepTimer_.setSingleShot(true);
    slowStepTimer_.setInterval(400);
    slowStepTimer_.callOnTimeout(this, [this] {
        if (isSlow()) emit updated();
    });
}

void ChartRun::setActive(bool active) {
    active_ = active;
    live_.setBreakpoints(&Breakpoints::armed, active ? Breakpoints::Armed::Charts : Breakpoints::Armed::None);
    update();
}

ChartRef ChartRun::chart() const {
    const Id<Chart> id = selection_.chart().id;
    return id && inspected_.chart().chart == id ? inspected_.chart() : ChartRef{id};
}

void ChartRun::listBrains() {
    brains_.clear();
    forEachBrainUser(selection_.document().scenario().world, [this](const auto& /*user*/, const Brain& brain) {
        if (const auto* id = std::get_if<Id<Chart>>(&brain)) brains_.insert(*id);
    });
    update();
}

void ChartRun::update() {
    if (!active_) return;
    followAgent();
    aimBreakpoints();
    view_ = viewChart(live_.simulation(), chart());
    emit updated();
}

/// Goes to the chart of an agent that is newly inspected, and keeps up with the shown one if it changes its brain.
/// Otherwise the user's choice of chart stands.
void ChartRun::followAgent() {
    const ChartRef now = inspected_.chart();
    const ChartRef before = std::exchange(followed_, now);
    if (now == before || !findById(selection_.document().scenario().charts, now.chart)) return;
    if (now.agent != before.agent || selection_.chart().id == before.chart) selection_.selectChart(now.chart);
}

void ChartRun::followBreakpoint() {
    const auto& pause = live_.simulation().chartPause();
    const std::uint64_t microstep = pause && pause->breakpoint ? live_.simulation().microsteps() : 0;
    // Only a new hit moves the view, as the user may have gone to another chart since.
    if (std::exchange(lastHit_, microstep) == microstep || microstep == 0 || !active_) return;
    const RunBreakpoint hit = *pause->breakpoint;
    if (pause->chart.agent) inspected_.choose(pause->chart.agent);
    selection_.selectChart(hit.chart.chart);
    emit selection_.revealRequested({hit.at.state, hit.at.transition});
}

void ChartRun::setPausesOnlyForShownAgent(bool only) {
    pausesOnlyForShownAgent_ = only;
    aimBreakpoints();
}

void ChartRun::aimBreakpoints() {
    const ChartRef shown = chart();
    std::vector<RunBreakpoint> points = breakpoints();
    for (RunBreakpoint& point : points)
        point.chart.agent = pausesOnlyForShownAgent_ && point.chart.chart == shown.chart ? shown.agent : AgentId();
    if (points != breakpoints()) setBreakpoints(std::move(points));
}

QJsonValue ChartRun::sessionState() const {
    return chart().agent ? inspected_.label() : QString();
}

/// An agent that has been selected since the file was opened comes before the one that is remembered.
void ChartRun::restoreSession(const QJsonValue& state) {
    followed_ = {};
    update();
    const std::string label = state.toString().toStdString();
    if (label.empty()) return;
    live_.whenCaughtUp(this, [this, label] {
        for (const AgentId agent : agentsRunning(live_.simulation(), chart().chart))
            if (!inspected_.id() && agentLabel(live_.simulation(), agent) == label) inspected_.choose(agent);
    });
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
    if (!stepError_.isEmpty() && remarks.empty()) remarks.push_back({stepError_});

    const auto addNote = [&](const ChartNote& note, bool isProblem) {
        if (remarks.size() >= maxRemarks) return;
        // Most begin with a state's name, whose case must stay.
        const std::string text = describeNote(shown, note);
        remarks.push_back({note.transition && !isProblem ? toQt(text) + '.' : sentence(text), isProblem});
    };
    for (const ChartNote& note : lastRefusals(simulation, chart()))
        addNote(note, false);
    const std::vector<FoldedEntry> recent = foldedChartHistory(simulation, chart(), 200);
    const auto lastEvent =
        std::find_if(recent.rbegin(), recent.rend(), [](const FoldedEntry& row) { return row.entry.note.external; });
    for (const FoldedEntry& row : std::span(lastEvent.base(), recent.end()))
        if (row.entry.note.kind == ChartNote::Kind::Error) addNote(row.entry.note, true);
    return remarks;
}

void ChartRun::send(const QString& event, const QString& json, bool queueOnly) {
    live_.send(command::Act{{SendEvent{chart(), event.toStdString(), json.toStdString()}}, !queueOnly && !isPlaying()});
}

void ChartRun::setVariable(const std::string& name, const QString& expression) {
    const bool resume = isPlaying();
    setPlaying(false);
    live_.send(command::Act{{SetChartVariable{chart(), name, expression.toStdString()}}, true}, this,
               [this, resume](const Status& status) {
                   if (!status) emit selection_.document().rejected(sentence(status.error().describe()));
                   if (resume && !live_.simulation().chartPause()) setPlaying(true);
               });
}

void ChartRun::step(ChartStride stride) {
    if (pendingSteps_++ == 0) slowStepTimer_.start();
    setPlaying(false);
    live_.send(command::StepChart{chart(), stride}, this, [this](const Status& status) {
        --pendingSteps_;
        if (!status) stepError_ = sentence(status.error().message);
        update();
    });
}

void ChartRun::stopStepping() {
    if (pendingSteps_ == 0) return;
    live_.interrupt();
    seek(position());
}

void ChartRun::seekTime(Duration time) {
    // Of the times that a drag passes while a seek is under way, only the last matters.
    if (std::exchange(wantedTime_, time)) return;
    setPlaying(false);
    live_.send(command::SeekTime{time}, this, [this, time](const Status&) {
        if (const auto wanted = std::exchange(wantedTime_, std::nullopt); wanted && wanted != time) seekTime(*wanted);
    });
}

QString ChartRun::describePosition() const {
    const Simulation& now = live_.simulation();
    if (view_.status == ChartStatus::Created) return tr("before the start");
    return tr("%1 s, tick %2").arg(toSeconds(now.time()), 0, 'f', 2).arg(now.tick());
}

} // namespace gridwright
