#include "widgets/schedule/tasks/task_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QBoxLayout>
#include <QLabel>

#include <ranges>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

constexpr Duration span = 10 * oneSecond;
/// The time that about one pixel covers. Events within it are drawn as one, so a plot costs the same however much
/// happens.
constexpr Duration pixelTime = span / 300;
constexpr std::size_t maxRows = 8;

template <typename Entries>
std::size_t firstFrom(const Entries& entries, Duration from) {
    const auto indices = std::views::iota(std::size_t{0}, entries.size());
    return static_cast<std::size_t>(
        std::ranges::partition_point(indices, [&](std::size_t i) { return entries[i].time < from; }) - indices.begin());
}

} // namespace

FiringPlots::FiringPlots(Document& document)
    : RunView(document, 150ms),
      firings_(new Plot(tr("seconds"), {}, tr("Play, and each named task's firings appear here."))),
      buffers_(new Plot(tr("seconds"), tr("tasks"), tr("The sizes of the buffers appear here."))) {
    describeField(firings_, tr("Firings"), tr("Click a firing to go back to its tick"));
    describeField(buffers_, tr("Buffer sizes"), tr("In each tick: the tasks merged, waiting, swept and fired"));
    firings_->setLegendVisible(false);
    buffers_->setLegendVisible(false);
    QStringList key;
    for (const QString& name : {tr("front"), tr("back"), tr("garbage"), tr("fired")})
        key << QString("<span style='color:%1'>■</span> %2")
                   .arg(seriesColour(static_cast<int>(key.size())).name(), name);
    auto* legend = new QLabel(key.join(" &nbsp;"));
    legend->setAlignment(Qt::AlignCenter);
    stackIn(this, Qt::Horizontal, {firings_, stacked(Qt::Vertical, {legend, buffers_}, 1)});
    static_cast<QBoxLayout*>(layout())->setStretch(1, 1);
    connect(firings_, &Plot::pointClicked, this,
            [this](int /*series*/, int point) { run().pauseAt(firingTicks_[point]); });
}

void FiringPlots::refresh() {
    const Duration from = std::max(shown().time() - span, Duration{});
    for (Plot* plot : {firings_, buffers_})
        plot->setXRange(std::pair(toSeconds(from), toSeconds(from + span) + 0.1));
    plotFirings(from);
    plotBuffers(from);
}

void FiringPlots::plotFirings(Duration from) {
    const auto& firings = shown().history().firings;
    const std::size_t first = firstFrom(firings, from);
    std::set<std::string_view> names; // In order of name, so that the rows hold still.
    for (std::size_t i = first; i < firings.size(); ++i) {
        names.insert(firings[i].task);
        if (names.size() > maxRows + 1) names.erase(std::prev(names.end()));
    }
    const std::vector<std::string_view> rows(names.begin(), names.end());
    QStringList labels;
    for (const std::string_view name : rows)
        labels << fontMetrics().elidedText(toQt(name), Qt::ElideRight, 100);
    if (rows.size() > maxRows) labels.back() = tr("others");

    Plot::Series dots{tr("firings"), seriesColour(3), {}, Plot::Style::Crosses};
    std::vector<std::int64_t> lastPixel(rows.size(), -1);
    firingTicks_.clear();
    for (std::size_t i = first; i < firings.size(); ++i) {
        const NamedFiring& firing = firings[i];
        const auto row = std::min<std::size_t>(std::ranges::lower_bound(rows, firing.task) - rows.begin(), maxRows);
        if (std::exchange(lastPixel[row], firing.time / pixelTime) == firing.time / pixelTime) continue;
        dots.points << QPointF(toSeconds(firing.time), static_cast<double>(row));
        firingTicks_.push_back(firing.tick);
    }
    firings_->setRowLabels(labels);
    firings_->setSeries({dots});
}

void FiringPlots::plotBuffers(Duration from) {
    const auto& ticks = shown().history().ticks;
    std::vector<Plot::Series> series;
    for (const auto count : {&TickSample::front, &TickSample::back, &TickSample::garbage, &TickSample::firings}) {
        QList<QPointF> peaks;
        std::int64_t lastPixel = -1;
        for (std::size_t i = firstFrom(ticks, from); i < ticks.size(); ++i) {
            const TickSample& tick = ticks[i];
            if (tick.tick == 0) continue;
            if (std::exchange(lastPixel, tick.time / pixelTime) != tick.time / pixelTime)
                peaks << QPointF(toSeconds(tick.time), 0);
            peaks.back().ry() = std::max<double>(peaks.back().y(), tick.*count);
        }
        // Firings often equal the garbage, whose line another line would hide.
        const bool dotted = count == &TickSample::firings;
        if (dotted) peaks.removeIf([](QPointF peak) { return peak.y() == 0; });
        series.push_back({{},
                          seriesColour(static_cast<int>(series.size())),
                          peaks,
                          dotted ? Plot::Style::Dots : Plot::Style::Steps});
    }
    buffers_->setSeries(series);
}

} // namespace gridwright
