// Times an algorithm over many queries, and judges its answers against known costs.
#pragma once

#include <gridwright/base/stopwatch.h>
#include <gridwright/search/pathfinder.h>

namespace gridwright {

struct BenchmarkQuery {
    Cell start;
    Cell goal;
    double optimum = 0; ///< As in .scen files, 0 between different cells means that it is not known.
};

struct BenchmarkAnswer {
    Outcome outcome = Outcome::Running;
    double cost = 0;
    std::int64_t expanded = 0;
    double microseconds = 0; ///< Timed alone, so it includes reading the clock.
    bool mismatch = false;   ///< The optimum is known, and this is not it.
};

struct BenchmarkReport {
    SearchOptions options;
    std::vector<BenchmarkAnswer> answers; ///< In the order of the queries.
    int mismatches = 0;
    double meanMicroseconds = 0; ///< Of the best pass. It includes building the waypoints.
    double prepareMilliseconds = 0;
};

/// Whether a cost is the optimum, as nearly as published files round it.
bool matchesOptimum(double cost, double optimum);

/// One pass to judge the answers, then `passes` to time them. An error if the search is refused or cancelled.
Result<BenchmarkReport> runBenchmark(const Map& map, const Mover& mover, const SearchOptions& options,
                                     std::span<const BenchmarkQuery> queries, int passes, Progress& progress,
                                     TimeSource processorTime = steadyTime);

/// Up to `count` seeded random queries that have paths. Their optima are not known.
std::vector<BenchmarkQuery> randomEnds(const SearchMap& map, int count, std::uint64_t seed, Progress& progress);

/// The same, with their optima.
std::vector<BenchmarkQuery> randomQueries(const SearchMap& map, int count, std::uint64_t seed, Progress& progress);

} // namespace gridwright
