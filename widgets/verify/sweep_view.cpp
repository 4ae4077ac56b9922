#include "widgets/verify/sweep_view.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/verify/result_list.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPicture>

namespace gridwright {
namespace {

constexpr std::size_t mostSweepPlots = 9;
constexpr std::size_t mostSweepDots = 4000;
constexpr std::size_t mostSweepLines = 12;

} // namespace

SweepView::SweepView()
    : grid_(new QGridLayout), caption_(makePlainLabel()),
      list_(makeResultList(
          tr("Runs"), [this] { return rows_.size(); },
          [this](int row) {
              const QString settings = toQt(describeSettings(settingsAt(options_, rows_[row].point)));
              return tr("Seed %1").arg(rows_[row].seed) + (settings.isEmpty() ? "" : ", " + settings);
          },
          [this](int row) { return describeRun(rows_[row]); },
          [this](int row) { return rows_[row].error.empty() ? QIcon() : verdictIcon(false); })) {
    setAccessibleName(tr("Sweep plots"));
    caption_->setAlignment(Qt::AlignCenter);
    caption_->setForegroundRole(QPalette::PlaceholderText);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 4);
    column->addLayout(grid_, 1);
    column->addWidget(caption_);
    onRowChosen(*list_, [this](int row) { emit runChosen(rows_[row]); });
    begin({});
}

QString SweepView::describeRun(const SweepRow& row) const {
    if (!row.error.empty()) return toQt(row.error);
    QStringList parts;
    for (std::size_t i = 0; i < row.measures.size(); ++i) {
        const auto* number = std::get_if<double>(&row.measures[i]);
        parts << tr("%1 is %2")
                     .arg(toQt(options_.measures[i]),
                          number ? QString::number(*number) : toQt(toString(row.measures[i])));
    }
    return parts.join(", ");
}

std::optional<std::size_t> SweepView::plottedAxis() const {
    for (std::size_t axis = options_.axes.size(); axis-- > 0;)
        if (options_.axes[axis].values.size() > 1) return axis;
    return std::nullopt;
}

void SweepView::begin(const SweepOptions& options) {
    options_ = options;
    rows_.clear();
    list_->refresh();
    for (const Graph& graph : std::exchange(graphs_, {}))
        delete graph.plot;
    const std::size_t count = std::min(options.measures.size(), mostSweepPlots);
    const auto axis = plottedAxis();
    const int columns = count <= 2 ? 1 : count <= 6 ? 2 : 3;
    for (int i = 0; std::cmp_less(i, count); ++i) {
        auto* plot = new Plot(axis ? toQt(options.axes[*axis].name) : tr("seed"), toQt(options.measures[i]).left(40),
                              tr("No run has given %1 a number yet.").arg(toQt(options.measures[i])));
        plot->setAccessibleName(toQt(options.measures[i]));
        connect(plot, &Plot::pointClicked, this,
                [this, i](int series, int point) { emit runChosen(rows_[graphs_[i].rows[series][point]]); });
        grid_->addWidget(plot, i / columns, i % columns);
        graphs_.push_back({plot});
    }
    caption_->setText(
        count == 0 ? tr("Run a sweep to see its plots here.")
        : axis     ? tr("Lines join the means, bars are their 95% confidence intervals, and dots are "
                            "single runs. A click on a mean opens the run that is nearest to it.")
                   : tr("Dots are single runs. The line is their mean, and the bar its 95% confidence interval."));
    caption_->setSizePolicy(QSizePolicy::Preferred, count == 0 ? QSizePolicy::Expanding : QSizePolicy::Preferred);
    static_cast<QBoxLayout*>(layout())->setStretch(0, count == 0 ? 0 : 1);
    sincePlotted_.invalidate();
    if (count > 0) emit begun();
}

void SweepView::addRows(std::vector<SweepRow> rows) {
    std::ranges::move(rows, std::back_inserter(rows_));
    list_->refresh();
    if (!sincePlotted_.isValid() || sincePlotted_.elapsed() > 10 * plottingMs_) plotNow();
}

void SweepView::plotNow() {
    sincePlotted_.start();
    for (std::size_t measure = 0; measure < graphs_.size(); ++measure)
        plot(measure);
    plottingMs_ = sincePlotted_.restart();
}

void SweepView::plot(std::size_t measure) {
    enum Part : std::uint8_t { Mean, Interval, Runs, Parts };
    const auto axis = plottedAxis();
    // The axes after the plotted one have one value each, so a line's points are consecutive.
    const std::size_t pointsALine = axis ? options_.axes[*axis].values.size() : 1;
    const auto xOf = [&](const SweepRow& row) {
        return axis ? options_.axes[*axis].values[row.point % pointsALine] : static_cast<double>(row.seed);
    };
    std::vector<Plot::Series> series;
    Graph& graph = graphs_[measure];
    graph.rows.clear();
    const auto add = [&](Part part, std::size_t row, QPointF point) {
        const std::size_t position = rows_[row].point / pointsALine * Parts + part;
        series[position].points << point;
        graph.rows[position].push_back(row);
    };
    const std::size_t lines = std::min(pointCount(options_) / pointsALine, mostSweepLines);
    for (std::size_t line = 0; line < lines; ++line) {
        std::vector<Setting> others = settingsAt(options_, line * pointsALine);
        std::erase_if(others, [&](const Setting& setting) {
            const auto own = std::ranges::find(options_.axes, setting.name, &SweepAxis::name);
            return own->values.size() == 1 || std::cmp_equal(own - options_.axes.begin(), *axis);
        });
        const QColor colour = seriesColour(static_cast<int>(line));
        series.insert(series.end(), {{toQt(describeSettings(others)), colour},
                                     {{}, colour, {}, Plot::Style::Intervals},
                                     {{}, withAlpha(colour, 90), {}, Plot::Style::Dots}});
    }
    graph.rows.resize(series.size());

    std::vector<SweepEstimate> estimates = estimatesOf(rows_, measure);
    std::erase_if(estimates, [&](const SweepEstimate& one) { return one.point / pointsALine >= lines; });
    if (axis) std::ranges::stable_sort(estimates, {}, [&](const SweepEstimate& one) { return xOf({one.point}); });
    std::vector<double> xs;
    for (const auto& [point, count, mean, low, high] : estimates) {
        const auto own = std::ranges::equal_range(rows_, point, {}, &SweepRow::point);
        const auto distance = [&, middle = mean](const SweepRow& row) {
            return std::abs(numberOf(row.measures[measure]).value_or(INFINITY) - middle);
        };
        const auto nearest = static_cast<std::size_t>(std::ranges::min_element(own, {}, distance) - rows_.begin());
        const double left = xOf(own.front());
        const double right = xOf(own.back());
        xs.insert(xs.end(), {left, right});
        add(Mean, nearest, {left, mean});
        if (right != left) add(Mean, nearest, {right, mean});
        add(Interval, nearest, {(left + right) / 2, low});
        add(Interval, nearest, {(left + right) / 2, high});
    }
    for (std::size_t row = 0; row < rows_.size(); row += 1 + rows_.size() / mostSweepDots) {
        // Dots at 0 and 1 would only stretch the axis of a rate.
        const bool isHidden = axis && std::holds_alternative<bool>(rows_[row].measures[measure]);
        if (const auto height = numberOf(rows_[row].measures[measure]);
            height && !isHidden && rows_[row].point / pointsALine < lines)
            add(Runs, row, {xOf(rows_[row]), *height});
    }
    if (!xs.empty()) {
        const auto [low, high] = std::ranges::minmax(xs);
        const double margin = high > low ? (high - low) / 12 : 1;
        graph.plot->setXRange({{low - margin, high + margin}});
    }
    graph.plot->setLegendVisible(lines > 1);
    graph.plot->setSeries(series);
}

void SweepView::print(QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(rect(), palette().base());
    for (const Graph& graph : graphs_) {
        QPicture picture;
        graph.plot->print(picture);
        painter.drawPicture(graph.plot->pos(), picture);
    }
    caption_->render(&painter, caption_->pos(), {}, QWidget::DrawChildren);
}

} // namespace gridwright
