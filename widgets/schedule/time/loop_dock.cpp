#include "widgets/schedule/time/time_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/theme.h"

#include <gridwright/time/easing.h>

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QSpinBox>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

/// Something that moves at a steady speed in simulated time, drawn in each frame as a game would draw it.
class Track : public QWidget {
public:
    explicit Track(LiveRun& run) : run_(run) {
        setFixedHeight(22);
        describeField(this, LoopDock::tr("Track"),
                      LoopDock::tr("The dot moves as each frame draws it, and the ring marks the last update"));
        connect(&run, &LiveRun::frameChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr double radius = 6;
        const double middle = height() / 2.0;
        const auto place = [&](double seconds) {
            return QPointF(2 * radius + (1 - std::abs(std::fmod(seconds, 2) - 1)) * (width() - 4 * radius), middle);
        };
        const double updated = toSeconds(run_.simulation().time());
        const double drawn = blend(updated - toSeconds(run_.simulation().step()), updated, run_.frame().blend);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().mid().color());
        painter.drawLine(place(0), place(1));
        painter.setPen(palette().placeholderText().color());
        painter.drawEllipse(place(updated), radius + 2, radius + 2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(seriesColour(0));
        painter.drawEllipse(place(drawn), radius, radius);
    }

private:
    LiveRun& run_;
};

} // namespace

LoopDock::LoopDock(Document& document)
    : RunView(document, 250ms), policy_(new QComboBox), tickRate_(makeSpinBox(1, maxTickRate, 1, {})),
      rate_(makeSpinBox(0, maxTickRate, 0, {})), skips_(makeSpinBox(1, maxSkipsLimit, 1, {})),
      slowUpdate_(new QSlider(Qt::Horizontal)), slowDraw_(new QSlider(Qt::Horizontal)), readings_(new QLabel),
      plot_(new Plot(tr("seconds of play"), tr("a second"),
                     tr("Play to measure the update rate, the frame rate and the drift."))) {
    policy_->addItems({tr("Fixed frame rate, with sleep"), tr("Variable step"), tr("Fixed updates, skipping frames"),
                       tr("Fixed updates, interpolated")});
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
    form->addRow(tr("Update"), makeLoadRow(slowUpdate_, tr("Slow updates"), tr("Fake a slow update")));
    form->addRow(tr("Draw"), makeLoadRow(slowDraw_, tr("Slow drawing"), tr("Fake slow drawing")));
    stackIn(this, Qt::Vertical, {fields, new Track(run()), readings_, plot_}, 3);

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
    connect(&document, &Document::changed, this, &LoopDock::showSettings);
    connect(&document, &Document::replaced, this, [this] {
        slowUpdate_->setValue(0);
        slowDraw_->setValue(0);
    });
    showSettings();
}

QWidget* LoopDock::makeLoadRow(QSlider* slider, const QString& name, const QString& tip) {
    describeField(slider, name, tip);
    slider->setMaximum(250);
    auto* amount = new QLabel(tr("+%1 ms").arg(0));
    amount->setFixedWidth(fontMetrics().horizontalAdvance("+0000 ms"));
    amount->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(slider, &QSlider::valueChanged, this, [this, amount](int milliseconds) {
        amount->setText(tr("+%1 ms").arg(milliseconds));
        run().setLoad({slowUpdate_->value() * 1ms, slowDraw_->value() * 1ms});
    });
    return stacked(Qt::Horizontal, {slider, amount});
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
