#include "widgets/kit/transport_bar.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QProxyStyle>
#include <QSlider>

namespace gridwright {
namespace {

/// A click on a timeline goes to that place, and does not page towards it.
class ScrubStyle : public QProxyStyle {
public:
    ScrubStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

TransportBar::TransportBar()
    : QToolBar(tr("Transport")), slider_(new QSlider(Qt::Horizontal)), position_(makePlainLabel()),
      speed_(new QComboBox) {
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
                    [](Playback& run) { run.seek(0); }),
        whilePaused({tr("Step &Back"), tr("Step back"), "step-back", Qt::SHIFT | Qt::Key_F10},
                    [](Playback& run) { run.stepBack(); }),
        play_,
        whilePaused({tr("S&tep"), tr("Step forward"), "step", Qt::Key_F10}, [](Playback& run) { run.stepForward(); }),
        whilePaused({tr("To &End"), tr("Go to the end"), "to-end", Qt::CTRL | Qt::Key_End},
                    [](Playback& run) { run.seek(run.length()); })};
    addActions(commands_);

    auto* scrubStyle = new ScrubStyle;
    scrubStyle->setParent(this);
    slider_->setStyle(scrubStyle);
    slider_->setToolTip(tr("Drag to go back or forward in time"));
    slider_->setAccessibleName(tr("Timeline"));
    connect(slider_, &QSlider::valueChanged, this, [this](int position) { playback_->pauseAt(position); });
    addWidget(slider_);

    position_->setWordWrap(false);
    position_->setAlignment(Qt::AlignCenter);
    followFont(this,
               [this] { position_->setFixedWidth(fontMetrics().horizontalAdvance("step 0000000 of 00000000000")); });
    addWidget(position_);

    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0})
        speed_->addItem(QString("%1×").arg(speed), speed);
    speed_->setCurrentIndex(speed_->findData(1.0));
    speed_->setToolTip(tr("Playing speed"));
    speed_->setAccessibleName(speed_->toolTip());
    connect(speed_, &QComboBox::currentIndexChanged, this, &TransportBar::applySpeed);
    addWidget(speed_);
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
    const auto fitted = [](qint64 value) { return static_cast<int>(std::min<qint64>(value, INT_MAX)); };
    slider_->setMaximum(fitted(playback_->length()));
    slider_->setPageStep(std::max(1, slider_->maximum() / 20));
    if (!slider_->isSliderDown()) slider_->setValue(fitted(playback_->position()));
    position_->setText(playback_->describePosition());
}

void TransportBar::applySpeed() {
    playback_->setSpeed(speed_->currentData().toDouble());
}

} // namespace gridwright
