// Times an algorithm over many queries, and judges its answers against known costs.
#pragma once

#include <gridwright/base/shared.h>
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

/// Whether a cost is the optimum, allowing for the rounding in published files.
bool matchesOptimum(double cost, double optimum);

/// Runs one query, and gives the seconds that it took.
double timeQuery(Pathfinder& pathfinder, const PathRequest& request, Progress& progress, TimeSource processorTime);

/// One pass to judge the answers, then `passes` to time them. An error if the search is refused or cancelled.
Result<BenchmarkReport> runBenchmark(const Map& map, const Mover& mover, const SearchOptions& options,
                                     std::span<const BenchmarkQuery> queries, int passes, Progress& progress,
                                     TimeSource processorTime = steadyTime);

/// Up to `count` seeded random queries that have paths. Their optima are not known.
std::vector<BenchmarkQuery> randomQueries(const SearchMap& map, int count, std::uint64_t seed, Progress& progress);

/// Several searches' reports on the same named queries. It is cheap to copy to another thread.
struct BenchmarkResults {
    struct Query {
        std::string name;
        Cell start;
        Cell goal;
        std::optional<double> expected;
    };
    struct Search {
        std::string name;
        Shared<BenchmarkReport> report; ///< It has no answers if the search was refused.
        std::string refusal;
    };

    /// One search's answer to one query.
    struct Row {
        int search;
        int query;
    };

    Shared<std::vector<Query>> queries;
    Shared<std::vector<BenchmarkQuery>> optima; ///< By query: the cost that it expects, or else what astar finds.
    std::vector<Search> searches;

    /// Runs one more search over all the queries. The first call also finds `optima`.
    void add(const SearchOptions& options, const Map& map, const Mover& mover, Progress& progress,
             TimeSource processorTime);

    const Query& query(Row row) const { return (*queries)[row.query]; }
    const BenchmarkAnswer& answer(Row row) const { return searches[row.search].report->answers[row.query]; }
    double optimum(Row row) const { return (*optima)[row.query].optimum; }
    std::vector<Row> rows() const;
    std::string csv() const;
};

} // namespace gridwright
