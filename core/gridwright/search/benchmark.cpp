#include <gridwright/search/benchmark.h>

#include <gridwright/base/random.h>
#include <gridwright/base/stopwatch.h>
#include <gridwright/base/text.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>

#include <cmath>

namespace gridwright {
namespace {

bool isMismatch(const BenchmarkQuery& query, const PathResult& result) {
    if (query.optimum == 0 && query.start != query.goal) return false;
    if (!result.found()) return true;
    const bool cutsAcross = result.anyAngle && result.cost < query.optimum;
    return !matchesOptimum(result.cost, query.optimum) && !cutsAcross;
}

} // namespace

bool matchesOptimum(double cost, double optimum) {
    return std::abs(cost - optimum) <= 0.006 + 0.00001 * optimum;
}

Result<BenchmarkReport> runBenchmark(const Map& map, const Mover& mover, const SearchOptions& options,
                                     std::span<const BenchmarkQuery> queries, int passes, Progress& progress,
                                     TimeSource processorTime) {
    const SearchMap searched(map, mover); // Its own, so that nothing is prepared already.
    if (const auto reason = refusal(options, searched); !reason.empty())
        return Error{concat(describe(options), ": ", reason)};
    Pathfinder pathfinder(searched, options);
    BenchmarkReport report{options};
    const Stopwatch preparing;
    pathfinder.prepare(progress);
    report.prepareMilliseconds = preparing.seconds() * 1e3;

    const auto count = static_cast<double>(queries.size());
    for (const BenchmarkQuery& query : queries) {
        if (!progress.report(static_cast<double>(report.answers.size()), count * (passes + 1))) break;
        // The clock is the finer, but a query that had to wait for the processor would pass for the slowest.
        const Stopwatch working(processorTime);
        const Stopwatch searching;
        const PathResult& result = pathfinder.find({query.start, query.goal}, progress);
        const double seconds = std::min({searching.seconds(), working.seconds()});
        report.answers.push_back(
            {result.outcome, result.cost, result.expanded, seconds * 1e6, isMismatch(query, result)});
        report.mismatches += report.answers.back().mismatch;
        report.meanMicroseconds += report.answers.back().microseconds / count;
    }
    for (int pass = 1; pass <= passes && progress.report(pass, passes + 1); ++pass) {
        const Stopwatch searching(processorTime);
        for (const BenchmarkQuery& query : queries)
            if (pathfinder.find({query.start, query.goal}, progress).outcome == Outcome::Cancelled) break;
        const double mean = searching.seconds() * 1e6 / std::max(count, 1.0);
        report.meanMicroseconds = pass == 1 ? mean : std::min(report.meanMicroseconds, mean);
    }
    if (progress.cancelled()) return Error{"cancelled"};
    return report;
}

std::vector<BenchmarkQuery> randomEnds(const SearchMap& map, int count, std::uint64_t seed, Progress& progress) {
    const auto regions = Regions::of(map, progress);
    const bool needsSight = map.mover().profile.gait == Gait::Straight;
    Random random(seed);
    const auto anyCell = [&] { return Cell{random.below(map.bounds().width), random.below(map.bounds().height)}; };
    std::vector<BenchmarkQuery> queries;
    // The limit on tries ends the search on a map that is nearly all wall.
    for (std::int64_t tries = count * std::int64_t{10'000}; tries > 0 && std::ssize(queries) < count; --tries) {
        if (!progress.report(static_cast<double>(queries.size()), count)) break;
        const Cell start = anyCell();
        const Cell goal = anyCell();
        if (start == goal || regions->at(start) == 0 || regions->at(start) != regions->at(goal)) continue;
        if (!needsSight || lineCost(map, start, goal)) queries.push_back({start, goal});
    }
    return queries;
}

std::vector<BenchmarkQuery> randomQueries(const SearchMap& map, int count, std::uint64_t seed, Progress& progress) {
    std::vector<BenchmarkQuery> queries = randomEnds(map, count, seed, progress);
    Pathfinder pathfinder(map);
    for (int i = 0; i < std::ssize(queries) && progress.report(i, count); ++i)
        queries[i].optimum = pathfinder.find({queries[i].start, queries[i].goal}, progress).cost;
    return queries;
}

} // namespace gridwright
