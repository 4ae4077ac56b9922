#include "widgets/schedule/time/time_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/theme.h"
#include "widgets/schedule/time/loop_lanes.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

/// The simulated time that a frame shows, which lies between two ticks under interpolation.
Duration drawnTime(const RunFrame& frame) {
    return frame.simulation->time() -
           std::chrono::duration_cast<Duration>(frame.simulation->step() * (1 - frame.blend));
}

/// The slider under a caption, in which %1 is its value.
QWidget* captioned(QSlider* slider, const QString& caption) {
    QLabel* label = makePlainLabel(caption.arg(slider->value()));
    label->setWordWrap(false);
    QObject::connect(slider, &QSlider::valueChanged, label, [=](int value) { label->setText(caption.arg(value)); });
    QWidget* both = stacked(Qt::Vertical, {label, slider});
    both->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return both;
}

/// A file that remembers nothing gets the value that the slider has now.
void keepInSession(Session& session, const QString& key, QSlider* slider) {
    session.keep(
        key, slider, [slider] { return slider->value(); },
        [slider, first = slider->value()](const QJsonValue& value) { slider->setValue(value.toInt(first)); });
}

/// Something that moves at a steady speed in simulated time, drawn in each frame as a game would draw it.
class Track : public QWidget {
public:
    explicit Track(LiveRun& run) : run_(run) {
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        describeField(this, LoopDock::tr("Track"),
                      LoopDock::tr("The dot moves as each frame draws it, and the ring marks the last update"));
        connect(&run, &LiveRun::frameChanged, this, qOverload<>(&QWidget::update));
    }

    QSize sizeHint() const override { return QSize(10, 1) * fontMetrics().height() * 1.4; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const double radius = height() / 4.0;
        const double middle = height() / 2.0;
        const auto place = [&](double seconds) {
            return QPointF(2 * radius + (1 - std::abs(std::fmod(seconds, 2) - 1)) * (width() - 4 * radius), middle);
        };
        const double updated = toSeconds(run_.simulation().time());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().mid().color());
        painter.drawLine(place(0), place(1));
        painter.setPen(palette().placeholderText().color());
        painter.drawEllipse(place(updated), radius + 2, radius + 2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(seriesColour(0));
        painter.drawEllipse(place(toSeconds(drawnTime(run_.frame()))), radius, radius);
    }

private:
    LiveRun& run_;
};

} // namespace

LoopDock::LoopDock(Document& document)
    : RunView(document, 250ms), policy_(new QComboBox), tickRate_(makeSpinBox(1, maxTickRate, 1, {})),
      rate_(makeSpinBox(0, maxTickRate, 0, {})), skips_(makeSpinBox(1, maxSkipsLimit, 1, {})),
      slowUpdate_(new QSlider(Qt::Horizontal)), slowDraw_(new QSlider(Qt::Horizontal)),
      laneRate_(new QSlider(Qt::Horizontal)), pages_(new QTabWidget), lanes_(new LoopLanes), readings_(new QLabel),
      plot_(new Plot(tr("seconds of play"), tr("a second"),
                     tr("Play to measure the update rate, the frame rate and the drift."))) {
    describeField(slowUpdate_, tr("Slow updates"), tr("Make each update take this much longer"));
    describeField(slowDraw_, tr("Slow drawing"), tr("Make each frame take this much longer to draw"));
    describeField(laneRate_, tr("Update rate"), tr("The updates a second of the three lanes with a fixed step"));
    slowUpdate_->setMaximum(250);
    slowDraw_->setMaximum(250);
    laneRate_->setRange(10, 120);
    laneRate_->setValue(20);
    auto* sliders = new QWidget;
    auto* row = new QHBoxLayout(sliders);
    row->setContentsMargins(6, 2, 6, 0);
    row->setSpacing(12);
    row->addWidget(captioned(slowUpdate_, tr("Update +%1 ms")), 1);
    row->addWidget(captioned(slowDraw_, tr("Draw +%1 ms")), 1);
    row->addWidget(captioned(laneRate_, tr("Rate %1 /s")), 1);

    pages_->setAccessibleName(tr("Loop pages"));
    pages_->setDocumentMode(true);
    pages_->setTabToolTip(pages_->addTab(lanes_, tr("Four Policies")),
                          tr("Compare the policies on a simulated machine. The transport bar is their wall clock."));
    pages_->setTabToolTip(pages_->addTab(makeRunPage(), tr("This Run")),
                          tr("Choose the policy that plays this scenario, and put the load on that"));
    stackIn(this, Qt::Vertical, {sliders, pages_}, 1);

    for (QSlider* slider : {slowUpdate_, slowDraw_, laneRate_})
        connect(slider, &QSlider::valueChanged, this, &LoopDock::applyLoad);
    connect(pages_, &QTabWidget::currentChanged, this, &LoopDock::applyLoad);
    connect(&run(), &LiveRun::frameChanged, this, [this] { lanes_->setWallTime(drawnTime(run().frame())); });
    connect(&document, &Document::changed, this, &LoopDock::showSettings);
    connect(&document, &Document::replaced, this, [this] { pages_->setCurrentWidget(lanes_); });
    for (const auto& [key, slider] :
         {std::pair("loop-update-ms", slowUpdate_), {"loop-draw-ms", slowDraw_}, {"loop-rate", laneRate_}})
        keepInSession(document.session(), key, slider);
    showSettings();
    applyLoad();
}

QWidget* LoopDock::makeRunPage() {
    for (std::size_t policy = 0; policy < loopPolicyNames.size(); ++policy)
        policy_->addItem(LoopLanes::nameOf(static_cast<LoopPolicy>(policy)));
    describeField(policy_, tr("Policy"), tr("How wall time becomes updates and frames"));
    describeField(rate_, tr("Rate"), tr("This policy's updates a second"));
    describeField(skips_, tr("Cap"), tr("The most updates before a frame must be drawn"));
    describeField(tickRate_, tr("Tick rate"), tr("Ticks a second, for a policy that has no rate of its own"));
    rate_->setSpecialValueText(tr("tick rate"));
    rate_->setSuffix(tr(" /s"));
    skips_->setPrefix(tr("cap "));
    tickRate_->setPrefix(tr("tick rate "));
    for (QSpinBox* box : {rate_, skips_, tickRate_})
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    readings_->setAccessibleName(tr("Readings"));
    readings_->setAlignment(Qt::AlignCenter);
    readings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    plot_->setRightLabel(tr("drift, s"));
    plot_->setLegendVisible(false);

    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(3, 2, 3, 0);
    form->setVerticalSpacing(2);
    form->addRow(tr("Policy"), policy_);
    form->addRow(tr("Rate"), stacked(Qt::Horizontal, {rate_, skips_, tickRate_}, -1));

    connect(policy_, &QComboBox::activated, this, [this](int index) {
        submitSettings(tr("Change the loop's policy"),
                       [=](LoopSettings& loop) { loop.policy = static_cast<LoopPolicy>(index); });
    });
    connect(rate_, &QSpinBox::valueChanged, this, [this](int rate) {
        submitSettings(tr("Change the loop's rate"), [=](LoopSettings& loop) { loop.pace(loop.policy).rate = rate; });
    });
    connect(skips_, &QSpinBox::valueChanged, this, [this](int skips) {
        submitSettings(tr("Change the loop's cap"),
                       [=](LoopSettings& loop) { loop.pace(loop.policy).maxSkips = skips; });
    });
    connect(tickRate_, &QSpinBox::valueChanged, this, [this](int rate) {
        submitSettings(tr("Change the tick rate"), [=](LoopSettings& loop) { loop.tickRate = rate; });
    });
    return stacked(Qt::Vertical, {fields, new Track(run()), readings_, plot_}, 3);
}

/// The run is the lanes' wall clock, so it bears no load while they are shown.
void LoopDock::applyLoad() {
    const LoopLoad load{slowUpdate_->value() * 1ms, slowDraw_->value() * 1ms};
    const bool comparing = pages_->currentWidget() == lanes_;
    laneRate_->parentWidget()->setVisible(comparing);
    lanes_->setMachine(laneRate_->value(), load);
    run().setLoad(comparing ? LoopLoad() : load);
}

void LoopDock::showSettings() {
    const LoopSettings& loop = definitions().loop;
    const LoopPace& pace = loop.pace(loop.policy);
    policy_->setCurrentIndex(static_cast<int>(loop.policy));
    for (const auto& [box, value] :
         {std::pair(rate_, pace.rate), {skips_, pace.maxSkips}, {tickRate_, loop.tickRate}}) {
        const QSignalBlocker blocker(box);
        box->setValue(value);
    }
    rate_->setEnabled(loop.policy != LoopPolicy::VariableStep);
    skips_->setEnabled(loop.policy >= LoopPolicy::FixedUpdates);
}

void LoopDock::submitSettings(const QString& name, const std::function<void(LoopSettings&)>& modify) {
    LoopSettings loop = definitions().loop;
    modify(loop);
    submit(name, SetLoop{loop});
}

void LoopDock::refresh() {
    std::vector<Plot::Series> series{{tr("%1 updates"), seriesColour(0)},
                                     {tr("%1 frames"), seriesColour(1)},
                                     {tr("drift %1 s"), seriesColour(2), {}, Plot::Style::Line, true}};
    for (const LoopSample& sample : frame().loopSamples) {
        const double time = toSeconds(sample.wallTime);
        series[0].points << QPointF(time, sample.updateRate);
        series[1].points << QPointF(time, sample.frameRate);
        series[2].points << QPointF(time, toSeconds(sample.drift));
    }
    QStringList readings;
    for (const Plot::Series& each : series)
        if (!each.points.isEmpty())
            readings << QString("<span style='color:%1'>■</span> %2")
                            .arg(each.colour.name(),
                                 each.name.arg(each.points.back().y(), 0, 'f', each.rightAxis ? 2 : 0));
    readings_->setText(readings.join(" &nbsp; "));
    // A point that is not drawn keeps the drift's axis a second tall, so that jitter does not look like lateness.
    if (!readings.isEmpty())
        series.push_back({{}, Qt::transparent, {{series[2].points[0].x(), -1}}, Plot::Style::Line, true});
    plot_->setSeries(series);
}

} // namespace gridwright
