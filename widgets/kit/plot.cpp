#include "widgets/kit/plot.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/theme.h"

#include <qcustomplot.h>

namespace gridwright {
namespace {

/// A curve, unlike a graph, keeps its points in the order given.
void addCurve(QCustomPlot& plot, const Plot::Series& series) {
    QVector<QCPCurveData> points;
    const auto add = [&](double x, double y) { points.append({static_cast<double>(points.size()), x, y}); };
    for (qsizetype i = 0; i < series.points.size(); ++i) {
        const QPointF point = series.points[i];
        if (series.style == Plot::Style::Steps && i > 0) add(point.x(), series.points[i - 1].y());
        add(point.x(), point.y());
        if (series.style >= Plot::Style::Bars && i % 2 == 1) add(point.x(), qQNaN());
    }
    auto* curve = new QCPCurve(plot.xAxis, series.rightAxis ? plot.yAxis2 : plot.yAxis);
    curve->data()->set(points, true);
    curve->setName(series.name);
    if (series.name.isEmpty()) curve->removeFromLegend();

    // Qt draws lines that are wider than a pixel many times more slowly, so only short ones get to be.
    const double width = series.style == Plot::Style::Bars ? 9 : points.size() <= 600 ? 1.6 : 0;
    curve->setPen(QPen(series.colour, width, Qt::SolidLine, Qt::FlatCap));
    if (series.style == Plot::Style::Intervals) {
        QPainterPath cap({-5, 0});
        cap.lineTo(5, 0);
        curve->setScatterStyle(QCPScatterStyle(cap, curve->pen()));
    }
    if (series.style != Plot::Style::Dots && series.style != Plot::Style::Crosses) return;
    const bool crosses = series.style == Plot::Style::Crosses;
    QPixmap mark(crosses ? QSize(9, 9) : QSize(4, 4));
    mark.fill(crosses ? QColor(Qt::transparent) : series.colour);
    if (QPainter painter(&mark); crosses) {
        painter.setPen(QPen(series.colour, 2));
        painter.drawLines(QList<QLine>{{0, 0, 9, 9}, {0, 9, 9, 0}});
    }
    curve->setLineStyle(QCPCurve::lsNone);
    curve->setScatterStyle(QCPScatterStyle(mark));
    curve->setAntialiasedScatters(false);
}

/// Steps of 1, 2 or 5 only. The usual 2.5 puts fractions on an axis of counts.
class RoundTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        double magnitude = 0;
        const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
        return pickClosest(mantissa, {1, 2, 5, 10}) * magnitude;
    }
};

} // namespace

Plot::Plot(const QString& xLabel, const QString& yLabel, const QString& hint)
    : plot_(new QCustomPlot), marker_(new QCPItemStraightLine(plot_)) {
    QLabel* label = makePlainLabel(hint);
    label->setAlignment(Qt::AlignCenter);
    label->setForegroundRole(QPalette::PlaceholderText);
    hint_ = label;
    stackIn(this, Qt::Vertical, {plot_, hint_});
    setMinimumSize(160, 90);

    plot_->hide();
    plot_->xAxis->setLabel(xLabel);
    plot_->yAxis->setLabel(yLabel);
    plot_->yAxis->setTicker(QSharedPointer<RoundTicker>::create());
    plot_->yAxis->ticker()->setTickCount(3);
    plot_->yAxis2->ticker()->setTickCount(3);
    plot_->axisRect()->setMinimumMargins({4, 8, 12, 2});
    plot_->legend->setVisible(true);
    plot_->legend->setIconSize(14, 10);
    plot_->legend->setRowSpacing(-2);
    plot_->legend->setMargins({4, 1, 4, 1});
    plot_->axisRect()->insetLayout()->setMargins({4, 0, 4, 4});
    marker_->setVisible(false);
    marker_->setLayer("overlay"); // It has its own buffer, so moving the marker redraws nothing else.
    applyPalette();

    const auto pick = [this](QMouseEvent* event) {
        if (event->buttons() & Qt::LeftButton) emit xPicked(plot_->xAxis->pixelToCoord(event->position().x()));
    };
    connect(plot_, &QCustomPlot::mousePress, this, pick);
    connect(plot_, &QCustomPlot::mouseMove, this, pick);
    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) { pickPoint(event->pos()); });
}

void Plot::setSeries(const std::vector<Series>& series) {
    series_ = series;
    const bool empty = std::ranges::all_of(series, [](const Series& one) { return one.points.isEmpty(); });
    plot_->setVisible(!empty);
    hint_->setVisible(empty);
    plot_->clearPlottables();
    for (const Series& one : series)
        addCurve(*plot_, one);

    for (QCPAxis* axis : {plot_->yAxis, plot_->yAxis2})
        axis->setRange(1, 2); // A constant series keeps the size of the range before it.
    plot_->rescaleAxes();
    if (xRange_) plot_->xAxis->setRange(xRange_->first, xRange_->second);
    for (QCPAxis* axis : {plot_->yAxis, plot_->yAxis2}) {
        const QCPRange range = axis->range();
        if (axis->scaleType() == QCPAxis::stLogarithmic)
            axis->setRange(range.lower / 1.5, range.upper * 1.5);
        else
            axis->setRange(std::min(0.0, range.lower), std::max(0.0, range.upper) + 0.05 * range.size());
    }
    if (rows_ > 0) plot_->yAxis->setRange(-0.6, rows_ - 0.4);
    redraw();
}

void Plot::setRightLabel(const QString& label) {
    plot_->yAxis2->setLabel(label);
    plot_->yAxis2->setVisible(true);
}

void Plot::setLogarithmic(Qt::Orientations axes) {
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        if (!axes.testFlag(axis->orientation())) continue;
        auto ticker = QSharedPointer<QCPAxisTickerLog>::create();
        ticker->setTickCount(4);
        axis->setScaleType(QCPAxis::stLogarithmic);
        axis->setTicker(ticker);
    }
}

void Plot::setLegendVisible(bool visible) {
    plot_->legend->setVisible(visible);
}

void Plot::setRowLabels(const QStringList& labels) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (rows_ = 0; rows_ < labels.size(); ++rows_)
        ticker->addTick(rows_, labels[rows_]);
    plot_->yAxis->setTicker(ticker);
    plot_->yAxis->setRangeReversed(true);
}

void Plot::setMarker(std::optional<double> x) {
    marker_->setVisible(x.has_value());
    marker_->point1->setCoords(x.value_or(0), 1);
    marker_->point2->setCoords(x.value_or(0), 2);
    if (plot_->isVisible()) marker_->layer()->replot();
}

QPoint Plot::positionOf(QPointF point) const {
    return plot_->mapToParent(
        QPointF(plot_->xAxis->coordToPixel(point.x()), plot_->yAxis->coordToPixel(point.y())).toPoint());
}

void Plot::print(QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
    plot_->toPainter(&painter, width(), height());
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) applyPalette();
}

void Plot::showEvent(QShowEvent* /*event*/) {
    redraw();
}

void Plot::applyPalette() {
    const QColor text = palette().text().color();
    const QColor line = palette().mid().color();
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    plot_->setBackground(palette().base());
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis, plot_->yAxis2}) {
        axis->setBasePen(line);
        axis->setTickPen(line);
        axis->setSubTicks(false);
        axis->setTickLabelColor(text);
        axis->setTickLabelFont(small);
        axis->setLabelColor(text);
        axis->setLabelFont(small);
        axis->setLabelPadding(1);
        axis->setPadding(2);
        axis->grid()->setPen(QPen(line, 0, Qt::DotLine));
        axis->grid()->setZeroLinePen(QPen(line, 0));
    }
    plot_->legend->setBrush(withAlpha(palette().base().color(), 200));
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setTextColor(text);
    plot_->legend->setFont(small);
    marker_->setPen(QPen(text, 0));
    redraw();
}

void Plot::redraw() {
    if (isVisible()) plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::pickPoint(QPoint position) {
    int shortest = 12;
    std::optional<std::pair<int, int>> nearest;
    for (int series = 0; series < std::ssize(series_); ++series)
        for (int point = 0; point < series_[series].points.size(); ++point) {
            const int distance =
                (positionOf(series_[series].points[point]) - plot_->mapToParent(position)).manhattanLength();
            if (distance >= shortest) continue;
            shortest = distance;
            nearest = {series, point};
        }
    if (nearest) emit pointClicked(nearest->first, nearest->second);
}

} // namespace gridwright
