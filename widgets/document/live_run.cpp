#include "widgets/document/live_run.h"

#include "widgets/document/run_worker.h"
#include "widgets/document/session_json.h"
#include "widgets/kit/text.h"

#include <QCoreApplication>
#include <QThread>

namespace gridwright {

LiveRun& LiveRun::of(Document& document) {
    auto* run = document.findChild<LiveRun*>(QString(), Qt::FindDirectChildrenOnly);
    return run ? *run : *new LiveRun(document);
}

LiveRun::LiveRun(Document& document) : Playback(&document), document_(document) {
    revising_.setSingleShot(true);
    revising_.setInterval(30);
    connect(&revising_, &QTimer::timeout, this, &LiveRun::sendEdits);
    connect(&document, &Document::changed, this, [this] {
        if (!revising_.isActive()) revising_.start();
    });
    connect(&document, &Document::replaced, this, &LiveRun::open);
    document.session().keep(
        "line-breakpoints", this, [this] { return lineBreakpointsToJson(document_.scenario(), breakpoints_); },
        [this](const QJsonValue& state) { setBreakpoints(lineBreakpointsFromJson(document_.scenario(), state)); });
    open();
}

LiveRun::~LiveRun() {
    worker_->abandon();
}

/// Each file gets a worker of its own, so it need not wait for the last one's tick to end.
void LiveRun::open() {
    if (worker_) worker_->abandon();
    worker_ = std::make_shared<RunWorker>(
        [this] { QMetaObject::invokeMethod(this, &LiveRun::takeReport, Qt::QueuedConnection); });
    QThread* thread = QThread::create([worker = worker_] { worker->run(); });
    thread->setParent(QCoreApplication::instance()); // Which waits for it, once the windows have gone.
    connect(thread, &QThread::finished, thread, &QObject::deleteLater);
    thread->start();

    frame_ = {std::make_shared<const Simulation>(Scenario())};
    replies_.clear();
    seeking_.reset();
    playing_ = false;
    breakpoints_.clear();
    sendEdits();
    sendSettings();
    emit breakpointsChanged();
    emit framed();
    emit advanced();
    emit moved();
}

void LiveRun::sendEdits() {
    revising_.stop();
    worker_->send(++asked_, RunWorker::Follow{document_.scenario()});
}

template <typename Command>
std::uint64_t LiveRun::send(Command command) {
    if (revising_.isActive()) sendEdits();
    worker_->send(++asked_, std::move(command));
    return asked_;
}

void LiveRun::sendSettings() {
    send(RunWorker::Configure{controls_, load_, speed_, {breakpoints_}});
}

void LiveRun::takeReport() {
    auto report = worker_->takeReport();
    if (!report) return;
    const bool another = report->frame.simulation != frame_.simulation;
    frame_ = std::move(report->frame);
    done_ = report->done;
    if (done_ == asked_) {
        playing_ = report->playing;
        seeking_.reset();
    }
    emit framed();
    if (another) emit advanced();
    emit moved();
    while (!replies_.empty() && replies_.begin()->first <= report->done) {
        const auto reply = replies_.extract(replies_.begin());
        const auto error = report->errors.find(reply.key());
        if (reply.mapped().context) reply.mapped().then(error == report->errors.end() ? Status() : error->second);
    }
}

std::vector<std::string> LiveRun::pausedClocks() const {
    const WorldState& state = simulation().state();
    std::vector<std::string> names;
    for (const ClockDefinition& clock : document_.scenario().schedule.clocks) {
        const auto index = state.clockIndices.find(clock.id);
        if (index == state.clockIndices.end()) continue;
        bool paused = simulation().scheduler().clocks().settings(index->second).paused;
        const auto apply = [&](const auto& inputs) {
            for (const Input& input : inputs)
                if (const auto* control = std::get_if<ControlClock>(&input); control && control->name == clock.name)
                    paused = control->paused.value_or(paused);
        };
        apply(state.inputs);
        apply(frame_.pendingInputs);
        if (paused) names.push_back(clock.name);
    }
    return names;
}

void LiveRun::perform(Work work) {
    perform(std::move(work), this, [this](const Status& status) {
        if (!status) emit document_.rejected(sentence(status.error().describe()));
    });
}

void LiveRun::perform(Work work, QObject* context, std::function<void(const Status&)> then) {
    replies_.emplace(send(std::move(work)), Reply{context, std::move(then)});
}

void LiveRun::act(Input input) {
    perform([input = std::move(input)](Timeline& timeline, const Watch&) { return timeline.act(input); });
}

void LiveRun::interrupt() {
    worker_->interrupt();
}

void LiveRun::reset() {
    interrupt();
    send(RunWorker::Move::Reset);
}

void LiveRun::setControls(RunControls controls) {
    controls_ = std::move(controls);
    sendSettings();
}

void LiveRun::setLoad(const LoopLoad& load) {
    load_ = load;
    sendSettings();
}

void LiveRun::setSpeed(double speed) {
    speed_ = speed;
    sendSettings();
}

void LiveRun::setBreakpoints(std::set<script::Breakpoint> breakpoints) {
    if (breakpoints == breakpoints_) return;
    breakpoints_ = std::move(breakpoints);
    sendSettings();
    emit breakpointsChanged();
}

void LiveRun::renameProgram(const std::string& from, const std::string& to) {
    std::set<script::Breakpoint> renamed;
    for (const auto& [program, line] : breakpoints_)
        renamed.insert({program == from ? to : program, line});
    setBreakpoints(std::move(renamed));
}

qint64 LiveRun::position() const {
    return seeking_.value_or(simulation().tick());
}

QString LiveRun::describePosition() const {
    if (seeking_) return tr("going to tick %1…").arg(*seeking_);
    const Simulation& now = simulation();
    if (now.pausedFiber()) return tr("tick %1, in a script").arg(now.tick());
    if (const auto phase = now.phase())
        return tr("tick %1, before %2").arg(now.tick()).arg(toQt(systemInfo(*phase).name));
    if (const auto phase = now.worldPhase())
        return tr("tick %1, in %2").arg(now.tick()).arg(toQt(worldSystemNames[static_cast<std::size_t>(*phase)]));
    if (!now.betweenTicks() && now.tick() == 0) return tr("before tick 0");
    return tr("tick %1, %2 s").arg(now.tick()).arg(toSeconds(now.time()), 0, 'f', 2);
}

void LiveRun::seek(qint64 tick) {
    seeking_ = std::max<Tick>(tick, 0);
    send(RunWorker::Seek{*seeking_});
    emit moved();
}

void LiveRun::stepForward() {
    send(RunWorker::Move::Forward);
}

void LiveRun::stepBack() {
    send(RunWorker::Move::Back);
}

void LiveRun::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) == playing) return;
    send(RunWorker::Play{playing});
    emit moved();
}

} // namespace gridwright
