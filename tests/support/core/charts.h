// Makes the charts that tests and benchmarks use.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/chart/model/chart.h>

#include <QString>

namespace gridwright::testing {

/// Puts `body` inside an `<scxml>` element, on the same line.
std::string scxmlOf(std::string_view body, std::string_view attributes = {});
Chart chartOf(std::string_view body, std::string_view attributes = {});

/// Reads a file, with those that it names.
Chart loadChart(const QString& path);

/// `pattern` so many times, with %1 for 0, 1, 2 and so on, and %2 for the next of those, or at the end for 0.
std::string numbered(const QString& pattern, int count);

/// `inside`, within `depth` pairs of `open` and `close`.
std::string wrapped(std::string_view open, std::string_view inside, std::string_view close, int depth);

/// Parallel regions, each of which goes from its state "aN" to "bN" and back, after a second in each.
Chart timedRegions(int regions);

/// Parallel regions, each a ring of states that its own event "eN" goes round.
Chart parallelRings(int rings, int states);
/// A nested chart with parallel states and histories, whose transitions wait for the events "e0" to "e3".
/// `farShare` of them lead anywhere, and the others to a sibling.
Chart randomChart(Random& random, int states, double farShare);

} // namespace gridwright::testing
