#include <gridwright/search/comparison.h>

#include <gridwright/base/text.h>
#include <gridwright/search/benchmark.h>
#include <gridwright/search/lines.h>

namespace gridwright {
namespace {

/// A run of equal steps counts as its cells, and a link or any other line as one.
std::int64_t stepsAlong(const std::vector<Cell>& path, const SearchMap& map) {
    std::int64_t count = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto [x, y] = map.shape().toAxial(path[i]) - map.shape().toAxial(path[i - 1]);
        const bool isRun = x == 0 || y == 0 || x == -y || (x == y && map.shape().hasDiagonals());
        count += isRun && !map.linkBetween(path[i - 1], path[i]) ? std::max(std::abs(x), std::abs(y)) : 1;
    }
    return count;
}

} // namespace

SearchComparison::SearchComparison(const Map& level, const SearchMap& map, const PathRequest& request,
                                   Progress& progress)
    : level_(level), map_(map), request_(request), progress_(progress) {
    astar_.find(request, progress);
}

PathSummary SearchComparison::run(const SearchOptions& options) {
    if (options == SearchOptions{Algorithm::AStar}) return summarise(optimum(), options);
    return summarise(Pathfinder(mapFor(options), options).find(request_, progress_), options);
}

TracedSearch SearchComparison::traceAndTime(const SearchOptions& options, std::size_t traceBytes,
                                            TimeSource processorTime) {
    Pathfinder pathfinder(mapFor(options), options);
    TracedSearch search{.trace = std::make_unique<Trace>(map_.bounds().size(), traceBytes)};
    search.path = summarise(pathfinder.find(request_, progress_, search.trace.get()), options);
    const Algorithm traced = pathfinder.algorithm();
    const bool chose = options.algorithm == Algorithm::Auto;
    search.context =
        contextOf(chose ? SearchOptions{.algorithm = traced, .smooth = options.smooth} : options, search.path.outcome);
    if (search.path.outcome == Outcome::Refused) return search;
    search.remark = ignoresCosts(options) ? "not exact: it ignores weighted terrain" : inexactness(options, map_);
    if (chose && traced != Algorithm::Auto) search.remark = concat("chose ", algorithmInfo(traced).title);

    // The traced run has warmed the memory. A quick search is timed a few times, since one run is mostly noise.
    const Stopwatch all;
    for (int count = 0; count < 5 && all.seconds() < 0.002; ++count) {
        const double seconds = timeQuery(pathfinder, request_, progress_, processorTime);
        if (count > 0 && pathfinder.algorithm() != traced) break;
        search.seconds = std::min(search.seconds.value_or(seconds), seconds);
    }
    return search;
}

PathSummary SearchComparison::judge(const std::vector<Cell>& path, const Trace& trace) const {
    const Result<double> cost = judgePath(map_, path, request_.start, request_.goal);
    if (!cost)
        return {Outcome::Refused,       cost.error().message, turnsOf(path, map_), 0,
                stepsAlong(path, map_), trace.totalSteps()};
    return {Outcome::Found, {}, turnsOf(path, map_), *cost, stepsAlong(path, map_), trace.totalSteps()};
}

SearchContext SearchComparison::contextOf(std::optional<SearchOptions> options, Outcome outcome) {
    if (!snapshot_) snapshot_ = std::make_shared<SearchMap>(level_, map_.mover());
    return {level_, snapshot_, request_, options, outcome};
}

bool SearchComparison::ignoresCosts(const SearchOptions& options) const {
    return !map_.uniform() && !map_.leaps() && map_.isPlain() && !refusal(options, map_).empty();
}

const SearchMap& SearchComparison::mapFor(const SearchOptions& options) {
    if (!ignoresCosts(options)) return map_;
    if (unweighted_) return *unweighted_;
    Mover mover = map_.mover();
    for (const Terrain& terrain : level_.terrains)
        if (mover.profile.costOf(terrain) != blockedCost) mover.profile.costs[terrain.id] = unitCost;
    return unweighted_.emplace(level_, mover);
}

PathSummary SearchComparison::summarise(const PathResult& result, const SearchOptions& options) const {
    const std::vector<Cell>& path = result.waypoints;
    const std::int64_t moves =
        result.anyAngle || map_.leaps() ? std::max<std::int64_t>(std::ssize(path) - 1, 0) : stepsAlong(path, map_);
    std::vector<Cell> turns = turnsOf(path, map_);
    const double cost = ignoresCosts(options) ? costOfLines(map_, turns) : result.cost;
    return {result.outcome, std::string(result.reason), std::move(turns), cost, moves, result.expanded};
}

} // namespace gridwright
