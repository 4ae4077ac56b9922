// Paints a chart, with what a run and an editor mark on it.
#pragma once

#include "widgets/charts/view/chart_activity.h"
#include "widgets/charts/view/chart_scene.h"

#include <QColor>

class QPainter;

namespace gridwright {

struct ChartMarks {
    struct Fault {
        bool isError = false;
        QStringList messages;
    };

    ChartActivity activity;
    ChartParts selected;
    ChartParts breakpoints;
    std::map<ChartPart, Fault> faults;
    ChartParts unreached;
    QString unreachedMeaning; ///< For the legend.
};

struct ChartColours {
    explicit ChartColours(bool dark);

    QColor background;
    QColor text;
    QColor faintText;
    QColor line;
    QColor state;
    QColor frame; ///< Fills every other level of the states that hold others.
    QColor active;
    QColor taken;
    QColor refused;
    QColor timer;
    QColor selected;
    QColor error;
    QColor warning;
    QColor unreached;
};

/// Paints what meets `visible`, in scene coordinates. The painter's scale decides how much detail is worth drawing.
void paintChart(QPainter& painter, const ChartScene& scene, const ChartMarks& marks, const ChartColours& colours,
                const QRectF& visible);

/// A row that names the colours of the marks, with its bottom left at `corner`.
void paintChartLegend(QPainter& painter, const ChartMarks& marks, const ChartColours& colours, QPointF corner);

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour, double length = 9);

// A whole chart as an SVG or PNG file's bytes, in the light colours and without a run's marks. Any thread may make
// them.

QByteArray chartSvg(const ChartScene& scene);

/// Pixels of the PNG for each of the chart's: two, or fewer where the picture would be too large to open.
double chartPngScale(const ChartScene& scene);
QByteArray chartPng(const ChartScene& scene);

} // namespace gridwright
