// The one wrapper of QCustomPlot, whose header is too slow to include anywhere else.
#pragma once

#include "widgets/kit/picture.h"

#include <optional>

class QCustomPlot;
class QCPItemStraightLine;

namespace gridwright {

class Plot : public QWidget, public Printable {
    Q_OBJECT

public:
    enum class Style : std::uint8_t {
        Line,
        Steps,
        Dots,
        Crosses,
        Bars,      ///< Each two points are the ends of a thick line, as in a timing diagram.
        Intervals, ///< The same with a thin line, and a cap on each end.
    };

    struct Series {
        QString name; ///< With none, it is left out of the legend.
        QColor colour;
        QList<QPointF> points;
        Style style = Style::Line;
        bool rightAxis = false;
    };

    /// `hint` is shown while there are no points.
    Plot(const QString& xLabel, const QString& yLabel, const QString& hint);

    /// Fits the axes to the points, from zero on a linear y axis.
    void setSeries(const std::vector<Series>& series);

    /// Fixes the x axis, which is otherwise fitted to the points.
    void setXRange(std::optional<std::pair<double, double>> range) { xRange_ = range; }
    void setRightLabel(const QString& label);
    void setLogarithmic(Qt::Orientations axes);
    void setLegendVisible(bool visible);

    /// Names the rows y = 0, 1, ... from the top down.
    void setRowLabels(const QStringList& labels);

    /// A vertical line, as for the present moment.
    void setMarker(std::optional<double> x);

    QPoint positionOf(QPointF point) const;
    void print(QPaintDevice& device) override;
    QSize sizeHint() const override { return {320, 160}; }

signals:
    /// The pointer was pressed or dragged at this x.
    void xPicked(double x);
    void pointClicked(int series, int point);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void applyPalette();
    void redraw();
    void pickPoint(QPoint position);

    QCustomPlot* plot_;
    QCPItemStraightLine* marker_;
    QWidget* hint_;
    std::vector<Series> series_;
    std::optional<std::pair<double, double>> xRange_;
    int rows_ = 0;
};

} // namespace gridwright
