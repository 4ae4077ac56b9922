// Statecharts as files of their own: SCXML in and out, and diagrams out.
#pragma once

#include <gridwright/io/export.h>

#include <QString>

namespace gridwright {

/// The chart as it is written, with the files that it names. Only files in or under its folder are read, and a link
/// that leads out of there counts as missing. One that is not valid text fails the chart.
Result<Chart> readChartFile(const QString& path);

/// A scenario with that one chart, laid out where it has no geometry, and named after the file if it has no name.
Result<Scenario> openChart(const QString& path);

// Each writes the scenario's first chart, which must be there.
Export exportScxml(const Scenario& scenario);
Export exportDot(const Scenario& scenario);
Export exportMermaid(const Scenario& scenario);

} // namespace gridwright
