// The output panel: the chart's lamps, in a housing for each group.
#pragma once

#include "widgets/charts/stepping/chart_run.h"

#include <QWidget>

namespace gridwright {

/// Its accessible description names the lamps that are lit.
class LampPanel : public QWidget {
    Q_OBJECT

public:
    explicit LampPanel(ChartRun& run);

    QSize sizeHint() const override { return {200, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void paintLamp(QPainter& painter, std::size_t lamp, QPointF centre, double radius) const;

    ChartRun& run_;
    std::vector<ChartLamp> lamps_;
    std::vector<bool> lit_;
};

} // namespace gridwright
