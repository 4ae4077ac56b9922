// Opens an SCXML file, with the files that it names.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QString>

namespace gridwright {

/// The chart as it is written, with the files that it names. Only files in or under its folder are read, and a link
/// that leads out of there counts as missing. One that is not valid text fails the chart.
Result<Chart> readChartFile(const QString& path);

/// A scenario with that one chart, laid out where it has no geometry, and named after the file if it has no name.
Result<Scenario> openChart(const QString& path);

} // namespace gridwright
