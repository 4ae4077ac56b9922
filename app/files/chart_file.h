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

Export toScxml(const Chart& chart);
Export toDot(const Chart& chart);
Export toMermaid(const Chart& chart);

/// What no diagram holds, of the things that this chart has.
std::vector<std::string> diagramLosses(const Chart& chart);

/// The scenario must have a chart. All the rest of it is lost.
Export exportFirstChart(const Scenario& scenario, Export (*write)(const Chart&));

} // namespace gridwright
