// Runs a scenario for every combination of some settings and seeds, and measures the end of each run.
#pragma once

#include <gridwright/scenario/settings.h>
#include <gridwright/verify/seeds.h>
#include <gridwright/world/probe.h>

namespace gridwright {

struct SweepAxis {
    std::string name; ///< As in a `Setting`.
    std::vector<double> values;
};

/// Reads "guard.speed=1.5,2,2.5".
Result<SweepAxis> parseSweepAxis(std::string_view text);

struct SweepOptions {
    Duration length = 10 * oneSecond; ///< A run also stops when its game ends.
    std::optional<Seeds> seeds;       ///< By default, the scenario's.
    std::vector<SweepAxis> axes;
    std::vector<std::string> measures; ///< Expressions.
    int jobs = 0;                      ///< Threads. With 0, one for each core.
};

struct SweepRow {
    std::size_t point = 0; ///< Which combination of the axes' values it has. The last axis changes fastest.
    std::uint64_t seed = 0;
    std::vector<Observation> measures;
    std::optional<std::uint64_t> hash; ///< None if it could not start.
    Tick tick = 0;                     ///< Its last.
    /// A value out of range, or the first error of a script or a measure. The run stops there, and measures nothing.
    std::string error;

    bool operator==(const SweepRow&) const = default;
};

/// What counts in a mean: a finite number, or 1 for true and 0 for false.
std::optional<double> numberOf(const Observation& value);

std::size_t pointCount(const SweepOptions& options);
std::vector<Setting> settingsAt(const SweepOptions& options, std::size_t point);

/// Refuses an unknown name, a measure that does not compile, and too many runs.
Status checkSweep(const Scenario& scenario, const SweepOptions& options);

/// The rows are in order of point and then of seed, for any number of jobs. `onRow` gets them in that order as they
/// come, one call at a time, on any thread. If it is cancelled, it gives all that were finished.
Result<std::vector<SweepRow>> sweep(const Scenario& scenario, const SweepOptions& options, Progress& progress,
                                    const std::function<void(const SweepRow&)>& onRow = {});

/// The mean of a measure at one point, with its 95% confidence interval.
struct SweepEstimate {
    std::size_t point = 0;
    std::size_t count = 0; ///< The runs that gave a finite number, true or false.
    double mean = 0;
    double low = 0; ///< With one number, both ends are the mean.
    double high = 0;
};

/// For each point that has a value. The interval is Wilson's for true and false, and Student's for numbers.
std::vector<SweepEstimate> estimatesOf(std::span<const SweepRow> rows, std::size_t measure);

} // namespace gridwright
