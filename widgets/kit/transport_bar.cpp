#include "widgets/kit/transport_bar.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"
#include "widgets/kit/timeline_slider.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QToolButton>

namespace gridwright {
namespace {

int sliderValue(qint64 position) {
    return static_cast<int>(std::min<qint64>(position, INT_MAX));
}

} // namespace

TransportBar::TransportBar()
    : QToolBar(tr("Transport")), snapshots_(new QMenu(tr("Go to S&napshot"), this)), slider_(new TimelineSlider),
      position_(makePlainLabel()), progress_(new QProgressBar), speed_(new QComboBox) {
    setObjectName("transport");
    const auto whilePaused = [this](const ActionSpec& spec, void (*go)(Playback&)) {
        return makeAction(this, spec, [this, go] {
            playback_->setPlaying(false);
            go(*playback_);
        });
    };
    play_ = makeAction(this, {tr("&Play or Pause"), tr("Play or pause"), "play", Qt::Key_F5},
                       [this] { playback_->setPlaying(!playback_->isPlaying()); });
    commands_ = {
        whilePaused({tr("To &Start"), tr("Go to the start"), "to-start", Qt::CTRL | Qt::Key_Home},
                    [](Playback& run) { run.seek(run.firstPosition()); }),
        whilePaused({tr("Step &Back"), tr("Step back"), "step-back", Qt::SHIFT | Qt::Key_F10},
                    [](Playback& run) { run.stepBack(); }),
        play_,
        whilePaused({tr("S&tep"), tr("Step forward"), "step", Qt::Key_F10}, [](Playback& run) { run.stepForward(); }),
        whilePaused({tr("To &End"), tr("Go to the end"), "to-end", Qt::CTRL | Qt::Key_End},
                    [](Playback& run) { run.seek(run.length()); })};
    addActions(commands_);

    stop_ = makeAction(this, {tr("Stop See&king"), tr("Stop a long replay at the point that it has reached"), "stop"},
                       [this] { playback_->interrupt(); });
    commands_ << stop_;
    addSnapshotCommands();

    slider_->setAccessibleName(tr("Timeline"));
    connect(slider_, &QSlider::valueChanged, this, [this](int position) { playback_->pauseAt(position); });
    addWidget(slider_);

    position_->setWordWrap(false);
    position_->setAlignment(Qt::AlignCenter);
    progress_->setAccessibleName(tr("Progress of the replay"));
    progress_->setFormat(tr("replaying, %p%"));
    seeking_ = stacked(Qt::Horizontal, {progress_, makeButtonRow({stop_})});
    seeking_->hide();
    QWidget* readout = stacked(Qt::Horizontal, {position_, seeking_});
    followFont(this, [this, readout] {
        readout->setFixedSize(fontMetrics().horizontalAdvance("step 0000000 of 00000000000"),
                              fontMetrics().height() + 10);
    });
    addWidget(readout);

    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0})
        speed_->addItem(QString("%1×").arg(speed), speed);
    speed_->setCurrentIndex(speed_->findData(1.0));
    speed_->setToolTip(tr("Playing speed"));
    speed_->setAccessibleName(speed_->toolTip());
    connect(speed_, &QComboBox::currentIndexChanged, this, &TransportBar::applySpeed);
    addWidget(speed_);
}

void TransportBar::addSnapshotCommands() {
    const auto skip = [this](const ActionSpec& spec, int direction) {
        return makeAction(this, spec, [this, direction] {
            if (const auto position = neighbouringSnapshot(direction)) playback_->pauseAt(*position);
        });
    };
    previousSnapshot_ = skip(
        {tr("Pre&vious Snapshot"), tr("Go to the snapshot or bookmark before"), "", Qt::CTRL | Qt::Key_PageUp}, -1);
    nextSnapshot_ =
        skip({tr("Ne&xt Snapshot"), tr("Go to the next snapshot or bookmark"), "", Qt::CTRL | Qt::Key_PageDown}, 1);
    snapshots_->setToolTipsVisible(true);
    snapshots_->menuAction()->setToolTip(tr("Go to a snapshot, or to a bookmark of the game's"));
    connect(snapshots_, &QMenu::aboutToShow, this, &TransportBar::listSnapshots);
    commands_ << previousSnapshot_ << nextSnapshot_ << snapshots_->menuAction();

    auto* button = new QToolButton;
    button->setIcon(icon("snapshot"));
    button->setAccessibleName(tr("Go to Snapshot"));
    button->setToolTip(snapshots_->menuAction()->toolTip());
    button->setMenu(snapshots_);
    button->setPopupMode(QToolButton::InstantPopup);
    snapshotsButton_ = addWidget(button);
}

void TransportBar::listSnapshots() {
    snapshots_->clear();
    for (const auto& [name, when, position] : playback_->snapshots()) {
        const QString label = plainLabel(fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 400));
        const ActionSpec spec{label + '\t' + (position ? when : tr("%1, on another branch").arg(when)),
                              position ? tr("Go to this moment") : tr("Leave the present run, and go to this moment")};
        snapshots_->addAction(
            makeAction(snapshots_, spec, [this, chosen = name] { playback_->restoreSnapshot(chosen); }));
    }
}

std::optional<qint64> TransportBar::neighbouringSnapshot(int direction) const {
    const QList<int>& marks = slider_->marks();
    const auto [before, after] = std::ranges::equal_range(marks, sliderValue(playback_->position()));
    if (direction > 0) return after == marks.end() ? std::nullopt : std::optional<qint64>(*after);
    return before == marks.begin() ? std::nullopt : std::optional<qint64>(*std::prev(before));
}

void TransportBar::setPlayback(Playback& playback) {
    if (playback_ && playback_ != &playback) playback_->setPlaying(false);
    if (playback_) playback_->disconnect(this);
    playback_ = &playback;
    connect(playback_, &Playback::moved, this, &TransportBar::refresh);
    applySpeed();
    refresh();
}

void TransportBar::refresh() {
    if (std::exchange(showsPause_, playback_->isPlaying()) != playback_->isPlaying())
        play_->setIcon(icon(showsPause_ ? "pause" : "play"));
    const QSignalBlocker blocker(slider_);
    slider_->setRange(sliderValue(playback_->firstPosition()), sliderValue(playback_->length()));
    slider_->setPageStep(std::max(1, (slider_->maximum() - slider_->minimum()) / 20));
    if (!slider_->isSliderDown()) slider_->setValue(sliderValue(playback_->position()));
    position_->setText(playback_->describePosition());
    showProgress();

    const QList<Playback::Snapshot> snapshots = playback_->snapshots();
    QList<int> marks;
    for (const Playback::Snapshot& snapshot : snapshots)
        if (snapshot.position) marks << sliderValue(*snapshot.position);
    slider_->setMarks(std::move(marks));
    QList<int> failures;
    std::ranges::transform(playback_->failures(), std::back_inserter(failures), sliderValue);
    slider_->setToolTip(failures.isEmpty() ? tr("Drag to go back or forward in time")
                                           : tr("Drag to go back or forward in time. A cross is where a check failed"));
    slider_->setFailures(std::move(failures));
    snapshots_->menuAction()->setEnabled(!snapshots.isEmpty());
    snapshotsButton_->setVisible(!snapshots.isEmpty());
    previousSnapshot_->setEnabled(neighbouringSnapshot(-1).has_value());
    nextSnapshot_->setEnabled(neighbouringSnapshot(1).has_value());
}

void TransportBar::showProgress() {
    const std::optional<double> done = playback_->seekProgress();
    if (done) progress_->setValue(static_cast<int>(100 * *done));
    position_->setVisible(!done);
    seeking_->setVisible(done.has_value());
    stop_->setEnabled(done.has_value());
}

void TransportBar::applySpeed() {
    playback_->setSpeed(speed_->currentData().toDouble());
}

} // namespace gridwright
