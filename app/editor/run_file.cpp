#include "app/editor/run_file.h"

#include "widgets/document/live_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"

namespace gridwright {
namespace {

/// Whether the entry brings another scenario, which only opening the file again puts in the document.
bool bringsScenario(const RecordingEntry& entry) {
    const auto isRevision = [](const Input& input) { return std::holds_alternative<Revise>(input); };
    const auto* ticks = std::get_if<recorded::Ticks>(&entry);
    return ticks ? std::ranges::any_of(ticks->inputs, isRevision) : std::holds_alternative<recorded::Start>(entry);
}

} // namespace

RunFile::RunFile(Document& document, QWidget& window)
    : document_(document), window_(window),
      takeOver_(makeAction(this, {tr("Take &Over"), tr("Stop replaying, and play on from here without the game")},
                           [this] { LiveRun::of(document_).send(command::TakeOver{}); })),
      goToDeparture_(makeAction(this, {tr("Go to &Departure"), tr("Go to where the replay differs from its recording")},
                                [this] {
                                    LiveRun& run = LiveRun::of(document_);
                                    if (const auto departure = run.frame().departure) run.pauseAt(departure->tick);
                                })),
      openAgain_(makeAction(this, {tr("Open Recording A&gain"), tr("Read the recording anew from its file")},
                            [this] { emit openRequested(QString(followed_->path)); })) {
    timer_.setInterval(100);
    timer_.callOnTimeout(this, &RunFile::poll);
    connect(&document, &Document::replaced, this, &RunFile::stopFollowing);
    refresh();
}

bool RunFile::open(const QString& path, const std::function<void(Scenario)>& replaceDocument) {
    const QString name = QFileInfo(path).fileName();
    const auto version = versionOf(path);
    auto opened = waitForResult(
        &window_, tr("Reading %1…").arg(name),
        [path](Progress& progress) { return openRun(path, Timeline::defaultBudget, progress); }, OnCancel::Abandon);
    if (opened && !*opened) showError(&window_, toQt(opened->error().message));
    if (!opened || !*opened) return false;

    auto& [timeline, file] = **opened;
    Scenario scenario = timeline.document();
    LiveRun& run = LiveRun::of(document_);
    run.prepare(std::move(timeline), file != nullptr);
    replaceDocument(std::move(scenario));
    if (!file) {
        emit reported(tr("%1 is a save game. Play (F5) goes on from where it was saved.").arg(name), false, nullptr);
        return true;
    }
    followed_ = Followed{path, file, version, file->damage(), file->endsInMidLine()};
    connect(&run, &LiveRun::frameChanged, this, &RunFile::refresh, Qt::UniqueConnection);
    timer_.start();
    refresh();
    return true;
}

bool RunFile::save(const QString& name) {
    LiveRun& run = LiveRun::of(document_);
    run.setPlaying(false);
    const auto spareTheGames = [this](const QString& chosen) -> Status {
        const bool isWritten = followed_ && (followed_->hasGrown || followed_->beganAnew);
        if (!isWritten || QFileInfo(chosen) != QFileInfo(followed_->path)) return {};
        return Error{tr("A game may still be writing that file. Choose another name.").toStdString()};
    };
    const QString path =
        askSavePath(&window_, tr("Save Recording"), {tr("Gridwright recording (*.%1)").arg(recordingSuffix)},
                    QFileInfo(name).completeBaseName() + (followed_ ? "-copy." : ".") + recordingSuffix, spareTheGames);
    if (path.isEmpty()) return false;
    std::future<Timeline> copy = run.copyTimeline();
    std::optional<Status> written; // Set unless Cancel came in time.
    waitForWork(&window_, tr("Saving the recording…"), [&](Progress& progress) {
        while (copy.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            if (progress.cancelled()) return;
        Timeline timeline = copy.get();
        timeline.dropKeyframes();
        // Only a tick that has run can be written with its inputs.
        if (const Tick next = timeline.recording().end() + 1; !timeline.recording().inputs(next).empty())
            timeline.seek(next, &progress);
        if (Status status = writeRecording(timeline, path, progress); status || !progress.cancelled())
            written = std::move(status);
    });
    if (written && !*written)
        showError(
            &window_,
            tr("%1\n\nNothing on disk was changed, and your run is still open.").arg(toQt(written->error().message)));
    if (!written || !*written) return false;
    run.send(command::MarkSaved{});
    if (followed_) followed_->mayGo = true;
    if (followed_ && QFileInfo(followed_->path) == QFileInfo(path)) stopFollowing();
    emit saved(path);
    return true;
}

bool RunFile::hasUnsavedRun() const {
    const LiveRun* run = LiveRun::find(document_);
    return run && (run->frame().unsaved.inputs || run->frame().unsaved.snapshots);
}

bool RunFile::mayDiscard(const QString& name) {
    const bool onlyHere = followed_ && !followed_->mayGo && (followed_->replaced || !followed_->version);
    if (!hasUnsavedRun() && !onlyHere) return true;
    LiveRun& run = LiveRun::of(document_);
    run.setPlaying(false);
    const auto [inputs, snapshots] = run.frame().unsaved;
    const QString what = onlyHere     ? tr("the run, which its file no longer holds,")
                         : !snapshots ? tr("the run that you played")
                         : inputs     ? tr("the run that you played, and its snapshots,")
                                      : tr("the run's snapshots");
    const int answer = ask(&window_, QMessageBox::Question, tr("Keep %1 in a recording?").arg(what),
                           {tr("&Save Recording…"), tr("&Discard"), tr("Cancel")});
    return answer == 0 ? save(name) : answer == 1;
}

void RunFile::stopFollowing() {
    timer_.stop();
    reading_.cancel();
    followed_.reset();
    refresh();
}

void RunFile::poll() {
    refresh(); // A half-written line counts as cut short only after a while.
    if (reading_.isBusy() || followed_->appending || followed_->beganAnew || userIsBusy()) return;
    const auto version = versionOf(followed_->path);
    if (std::exchange(followed_->version, version) == version || !version) return;
    reading_.start([this, file = followed_->file](Progress& progress, const Job::Deliver& deliver) {
        const auto entries = std::make_shared<Result<std::vector<RecordingEntry>>>(file->readMore(progress));
        deliver([this, entries, damage = file->damage(), endsInMidLine = file->endsInMidLine(),
                 replaced = file->wasReplaced()] {
            followed_->replaced = replaced;
            followed_->fault = *entries ? damage : entries->error();
            followed_->endsInMidLine = endsInMidLine;
            if (*entries && !(*entries)->empty()) take(*std::move(*entries));
        });
    });
}

void RunFile::take(std::vector<RecordingEntry> entries) {
    LiveRun& run = LiveRun::of(document_);
    if (std::ranges::any_of(entries, bringsScenario)) {
        followed_->beganAnew = true;
        // Someone who has rewound is studying a game that is now nowhere else.
        const bool watchesEnd = run.isReplaying() && !run.isPlaying() && run.position() == run.length();
        if (!watchesEnd || hasUnsavedRun() || document_.isModified() || userIsBusy()) return;
        followed_->mayGo = true;
        openAgain_->trigger();
        return;
    }
    if (followed_->refused) return;
    followed_->hasGrown = followed_->appending = true;
    run.send(command::Append{std::move(entries)}, this, [this](const Status& status) {
        if (!followed_) return;
        followed_->appending = false;
        followed_->refused = !status;
    });
}

QString RunFile::describeFile() const {
    const Followed& now = *followed_;
    const QString name = QFileInfo(now.path).fileName();
    if (now.beganAnew && !now.replaced)
        return tr("The game has loaded another run, which %1 holds after this one.").arg(name);
    if (now.beganAnew)
        return tr("%1 now holds a new recording. The earlier one stays open here, and Save Recording keeps it.")
            .arg(name);
    if (!now.version) return tr("%1 is no longer on disk. Save Recording keeps it.").arg(name);
    if (now.refused || !LiveRun::of(document_).isReplaying())
        return tr("The run goes its own way now, and no longer follows %1. That has not changed the file.").arg(name);
    if (now.fault) return tr("%1. What came before that replays.").arg(toQt(now.fault->message));
    constexpr qint64 longestWriteMs = 1000;
    if (now.endsInMidLine && std::abs(now.version->modified.msecsTo(QDateTime::currentDateTime())) > longestWriteMs)
        return tr("%1 was cut short in the middle of a line. It replays as far as it goes.").arg(name);
    constexpr qint64 longestSilenceS = 30;
    if (now.hasGrown && now.version->modified.secsTo(QDateTime::currentDateTime()) > longestSilenceS)
        return tr("The game has stopped writing %1. If it goes on, so does the recording here.").arg(name);
    if (now.hasGrown)
        return tr("Following %1 as the game writes it. Rewind to look back, and go to the end (Ctrl+End) to follow "
                  "again.")
            .arg(name);
    return tr("%1 is a recording. Play it (F5), drag the timeline, or click a row of a history to go to that moment.")
        .arg(name);
}

void RunFile::refresh() {
    const LiveRun* run = followed_ ? &LiveRun::of(document_) : nullptr;
    const LiveRun* anyRun = LiveRun::find(document_); // It goes on replaying after its file has been saved over.
    takeOver_->setEnabled(anyRun && anyRun->isReplaying());
    goToDeparture_->setEnabled(run && run->frame().departure);
    openAgain_->setEnabled(run != nullptr);
    if (!run) return;

    QString text = describeFile();
    const bool hasLeft = followed_->beganAnew || followed_->refused || !run->isReplaying();
    QAction* offer = hasLeft ? openAgain_ : nullptr;
    const auto& departure = followed_->beganAnew ? std::nullopt : run->frame().departure;
    if (departure) {
        text = sentence(departure->describe()) + ' ' + text;
        offer = goToDeparture_;
    }
    if (std::exchange(followed_->report, text) != text)
        emit reported(text, departure || (followed_->fault && !hasLeft), offer);
}

} // namespace gridwright
