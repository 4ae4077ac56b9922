// A whole chart as an SVG or PNG file's bytes, in the light colours and without a run's marks. Any thread may make
// them.
#pragma once

#include "widgets/charts/view/chart_scene.h"

namespace gridwright {

QByteArray chartSvg(const ChartScene& scene);

/// Pixels of the PNG for each of the chart's: two, or fewer where the picture would be too large to open.
double chartPngScale(const ChartScene& scene);
QByteArray chartPng(const ChartScene& scene);

} // namespace gridwright
