// Makes the charts that tests and benchmarks use.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/chart/chart.h>

#include <QString>

namespace gridwright::testing {

/// Puts `body` inside an `<scxml>` element, on the same line.
std::string scxmlOf(std::string_view body, std::string_view attributes = {});
Chart chartOf(std::string_view body, std::string_view attributes = {});

/// Reads a file, with those that it names.
Chart loadChart(const QString& path);

/// A nested chart with parallel states and histories, whose transitions wait for the events "e0" to "e3".
/// `farShare` of them lead anywhere, and the others to a sibling.
Chart randomChart(Random& random, int states, double farShare);

} // namespace gridwright::testing
