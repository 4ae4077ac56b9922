#include "widgets/document/live_run.h"

#include "widgets/document/run_worker.h"
#include "widgets/document/session_json.h"
#include "widgets/kit/text.h"

#include <gridwright/debug/run_inspection.h>

namespace gridwright {

LiveRun& LiveRun::of(Document& document) {
    LiveRun* run = find(document);
    return run ? *run : *new LiveRun(document);
}

LiveRun* LiveRun::find(const Document& document) {
    return document.findChild<LiveRun*>(QString(), Qt::FindDirectChildrenOnly);
}

LiveRun::LiveRun(Document& document) : Playback(&document), document_(document) {
    editTimer_.setSingleShot(true);
    editTimer_.setInterval(30);
    connect(&editTimer_, &QTimer::timeout, this, &LiveRun::sendEdits);
    progressTimer_.setInterval(100);
    progressTimer_.callOnTimeout(this, [this] {
        if (!isBusy()) progressTimer_.stop();
        if (seekProgress()) emit moved();
    });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (!editTimer_.isActive()) editTimer_.start();
        if (!change.touches(Aspect::Charts)) return;
        Breakpoints kept = breakpoints_;
        kept.dropMissing(document_.scenario());
        setBreakpoints(std::move(kept));
    });
    connect(&document, &Document::replaced, this, &LiveRun::open);
    document.session().keep(
        "line-breakpoints", this, [this] { return lineBreakpointsToJson(document_.scenario(), breakpoints_.lines); },
        [this](const QJsonValue& state) {
            setBreakpoints(&Breakpoints::lines, lineBreakpointsFromJson(document_.scenario(), state));
        });
    document.session().keep(
        "chart-breakpoints", this, [this] { return chartBreakpointsToJson(document_.scenario(), breakpoints_.charts); },
        [this](const QJsonValue& state) {
            setBreakpoints(&Breakpoints::charts, chartBreakpointsFromJson(document_.scenario(), state));
        });
    open();
}

LiveRun::~LiveRun() {
    worker_->abandon();
    job_.abandon();
}

void LiveRun::prepare(Timeline timeline, bool replays) {
    prepared_ = std::make_shared<Timeline>(std::move(timeline));
    preparedReplays_ = replays;
}

std::future<Timeline> LiveRun::copyTimeline() {
    const RunWorker::CopyTimeline request{std::make_shared<std::promise<Timeline>>()};
    std::future<Timeline> copy = request.copy->get_future();
    post(request);
    return copy;
}

/// Each file gets a worker of its own, so it need not wait for the last one's tick to end.
void LiveRun::open() {
    if (worker_) worker_->abandon();
    worker_ = std::make_shared<RunWorker>(
        [this] { QMetaObject::invokeMethod(this, &LiveRun::takeReport, Qt::QueuedConnection); });
    job_.abandon();
    job_.start([worker = worker_](Progress&, const Job::Deliver&) { worker->run(); });

    frame_ = {std::make_shared<const Simulation>(Scenario())};
    replies_.clear();
    seeking_.reset();
    playing_ = onDetour_ = false;
    breakpoints_ = {.armed = breakpoints_.armed};
    if (prepared_) {
        editTimer_.stop();
        frame_.replaying = preparedReplays_;
        post(RunWorker::Load{std::exchange(prepared_, nullptr), preparedReplays_});
    } else {
        sendEdits();
    }
    post(command::SetBreakpoints{breakpoints_});
    sendSettings();
    // The views get the first tick to show meanwhile. At the end the hashes have been checked and the history is whole.
    if (frame_.replaying)
        whenCaughtUp(this, [this] {
            if (!playing_ && !seeking_) seek(length());
        });
    emit breakpointsChanged();
    emit frameChanged();
    emit advanced();
    emit moved();
}

void LiveRun::sendEdits() {
    editTimer_.stop();
    post(command::FollowEdit{document_.scenario()});
}

template <typename Command>
std::uint64_t LiveRun::post(Command request) {
    if (editTimer_.isActive()) sendEdits();
    worker_->send(++lastSent_, std::move(request));
    if (!progressTimer_.isActive()) progressTimer_.start();
    return lastSent_;
}

std::uint64_t LiveRun::sendSettings() {
    return post(RunWorker::Configure{load_, speed_});
}

void LiveRun::takeReport() {
    auto report = worker_->takeReport();
    if (!report) return;
    const bool isNewSimulation = report->frame.simulation != frame_.simulation;
    frame_ = std::move(report->frame);
    lastDone_ = report->done;
    if (lastDone_ == lastSent_) {
        playing_ = report->playing;
        seeking_.reset();
    }
    emit frameChanged();
    if (isNewSimulation) emit advanced();
    emit moved();
    while (!replies_.empty() && replies_.begin()->first <= report->done) {
        const auto reply = replies_.extract(replies_.begin());
        const auto error = report->errors.find(reply.key());
        if (reply.mapped().context) reply.mapped().then(error == report->errors.end() ? Status() : error->second);
    }
}

std::vector<std::string> LiveRun::pausedClocks() const {
    std::vector<std::string> names;
    for (const ClockDefinition& clock : document_.scenario().schedule.clocks)
        if (willBePaused(simulation(), clock, frame_.pendingInputs)) names.push_back(clock.name);
    return names;
}

bool LiveRun::isWorldPaused() const {
    return willBePaused(simulation(), document_.scenario().schedule.clocks[worldClock], frame_.pendingInputs);
}

void LiveRun::send(DebugCommand request) {
    send(std::move(request), this, [this](const Status& status) {
        if (!status) emit document_.rejected(sentence(status.error().describe()));
    });
}

void LiveRun::send(DebugCommand request, QObject* context, std::function<void(const Status&)> then) {
    replies_.emplace(post(std::move(request)), Reply{context, std::move(then)});
}

void LiveRun::pauseAndSend(DebugCommand request) {
    setPlaying(false);
    send(std::move(request));
}

void LiveRun::whenCaughtUp(QObject* context, std::function<void()> then) {
    replies_.emplace(sendSettings(), Reply{context, [then = std::move(then)](const Status&) { then(); }});
}

void LiveRun::act(Input input) {
    send(command::Act{{std::move(input)}});
}

void LiveRun::interrupt() {
    worker_->interrupt();
}

void LiveRun::reset() {
    interrupt();
    post(command::Reset{});
}

void LiveRun::beginDetour() {
    if (!std::exchange(onDetour_, true)) post(RunWorker::Detour{true});
}

void LiveRun::endDetour() {
    if (!std::exchange(onDetour_, false)) return;
    interrupt();
    post(RunWorker::Detour{false});
    // The run that was set aside has missed any change to these.
    sendEdits();
    post(command::SetBreakpoints{breakpoints_});
}

void LiveRun::setLoad(const LoopLoad& load) {
    load_ = load;
    sendSettings();
}

void LiveRun::setSpeed(double speed) {
    speed_ = speed;
    sendSettings();
}

void LiveRun::setBreakpoints(Breakpoints breakpoints) {
    if (breakpoints == breakpoints_) return;
    breakpoints_ = std::move(breakpoints);
    post(command::SetBreakpoints{breakpoints_});
    emit breakpointsChanged();
}

qint64 LiveRun::position() const {
    return seeking_.value_or(simulation().tick());
}

QString LiveRun::describePosition() const {
    if (seeking_) return tr("going to tick %1…").arg(*seeking_);
    const Simulation& now = simulation();
    if (now.pausedInScript()) return tr("tick %1, in a script").arg(now.tick());
    if (const auto phase = now.phase())
        return (now.chartPause() ? tr("tick %1, in %2") : tr("tick %1, before %2"))
            .arg(now.tick())
            .arg(toQt(systemInfo(*phase).name));
    if (!now.betweenTicks() && now.tick() == 0) return tr("before tick 0");
    return tr("tick %1, %2 s").arg(now.tick()).arg(toSeconds(now.time()), 0, 'f', 2);
}

void LiveRun::seek(qint64 tick) {
    seeking_ = std::max<Tick>(tick, frame_.first);
    post(command::Seek{isReplaying() && tick == length() ? std::nullopt : seeking_});
    emit moved();
}

std::optional<double> LiveRun::seekProgress() const {
    return worker_->slowProgress();
}

QList<Playback::Snapshot> LiveRun::snapshots() const {
    QList<Snapshot> all;
    for (const auto& [name, tick, time, branched] : frame_.snapshots)
        all << Snapshot{toQt(name), tr("%1 s").arg(toSeconds(time), 0, 'f', 2),
                        branched ? std::nullopt : std::optional<qint64>(tick)};
    return all;
}

QList<qint64> LiveRun::failures() const {
    QList<qint64> ticks;
    for (const Verdict& verdict : frame_.verdicts)
        if (verdict.failed) ticks << verdict.tick;
    return ticks;
}

void LiveRun::restoreSnapshot(const QString& name) {
    if (seeking_) interrupt();
    pauseAndSend(command::RestoreSnapshot{name.toStdString()});
}

void LiveRun::stepForward() {
    post(command::Step{});
}

void LiveRun::stepBack() {
    post(command::StepBack{});
}

void LiveRun::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) == playing) return;
    post(RunWorker::Play{playing});
    emit moved();
}

} // namespace gridwright
