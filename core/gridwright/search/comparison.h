// Runs several searches on one query, so that their paths, traces and times can be compared with the optimum.
#pragma once

#include <gridwright/base/stopwatch.h>
#include <gridwright/search/explanation.h>

namespace gridwright {

/// A search's result, with only the turns of its path.
struct PathSummary {
    Outcome outcome = Outcome::Running;
    std::string reason;
    std::vector<Cell> turns;
    double cost = 0;
    std::int64_t steps = 0;
    std::int64_t expanded = 0;
};

struct TracedSearch {
    PathSummary path;
    std::unique_ptr<Trace> trace;
    std::string remark;            ///< Why it may not be exact, or what auto chose.
    std::optional<double> seconds; ///< Of a run with no trace. Nothing if the search was refused.
    SearchContext context;         ///< For explaining the trace.
};

/// A search that refuses weighted terrain still runs here, as if all free cells cost 1, so that it can be watched. Its
/// path is then given its true cost.
class SearchComparison {
public:
    /// Finds the optimum with astar. `map` is made from `level`. The arguments must outlive this.
    SearchComparison(const Map& level, const SearchMap& map, const PathRequest& request, Progress& progress);

    const PathResult& optimum() const { return astar_.result(); }

    PathSummary run(const SearchOptions& options);
    TracedSearch traceAndTime(const SearchOptions& options, std::size_t traceBytes, TimeSource processorTime);

    /// Checks and costs another solver's path by this map's rules, whatever that solver claimed.
    PathSummary judge(const std::vector<Cell>& path, const Trace& trace) const;

    /// For explaining another solver's trace, with the outcome that `judge` gave it.
    SearchContext importedContext(Outcome outcome) { return contextOf(std::nullopt, outcome); }

private:
    SearchContext contextOf(std::optional<SearchOptions> options, Outcome outcome);
    bool ignoresCosts(const SearchOptions& options) const;
    const SearchMap& mapFor(const SearchOptions& options);
    PathSummary summarise(const PathResult& result, const SearchOptions& options) const;

    const Map& level_;
    const SearchMap& map_;
    const PathRequest& request_;
    Progress& progress_;
    Pathfinder astar_{map_, {Algorithm::AStar}};
    std::optional<SearchMap> unweighted_;
    std::shared_ptr<const SearchMap> snapshot_; ///< The contexts outlive `map_`, or see it updated.
};

} // namespace gridwright
