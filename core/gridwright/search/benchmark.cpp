#include <gridwright/search/benchmark.h>

#include <gridwright/base/random.h>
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

std::vector<BenchmarkQuery> optimaOf(std::span<const BenchmarkResults::Query> queries, const SearchMap& map,
                                     Progress& progress) {
    Pathfinder astar(map, {Algorithm::AStar});
    std::vector<BenchmarkQuery> optima;
    for (const auto& [name, start, goal, expected] : queries) {
        if (!progress.report(static_cast<double>(optima.size()), static_cast<double>(queries.size()))) break;
        optima.push_back({start, goal, expected ? *expected : astar.find({start, goal}, progress).cost});
    }
    return optima;
}

std::string csvNumber(double number, std::chars_format format = std::chars_format::general, int precision = 12) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format, precision).ptr};
}

} // namespace

bool matchesOptimum(double cost, double optimum) {
    return std::abs(cost - optimum) <= 0.006 + 0.00001 * optimum;
}

/// The wall clock is finer, but only `processorTime` leaves out a wait for the processor. So it takes the lower.
double timeQuery(Pathfinder& pathfinder, const PathRequest& request, Progress& progress, TimeSource processorTime) {
    const Stopwatch working(processorTime);
    const Stopwatch searching;
    pathfinder.find(request, progress);
    return std::min({searching.seconds(), working.seconds()});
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
        const double seconds = timeQuery(pathfinder, {query.start, query.goal}, progress, processorTime);
        const PathResult& result = pathfinder.result();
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

std::vector<BenchmarkQuery> randomQueries(const SearchMap& map, int count, std::uint64_t seed, Progress& progress) {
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
        if (start == goal || !regions->reaches(start, goal)) continue;
        if (!needsSight || lineCost(map, start, goal)) queries.push_back({start, goal});
    }
    return queries;
}

void BenchmarkResults::add(const SearchOptions& options, const Map& map, const Mover& mover, Progress& progress,
                           TimeSource processorTime) {
    if (searches.empty()) optima = optimaOf(*queries, SearchMap(map, mover), progress);
    if (progress.cancelled()) return;
    auto report = runBenchmark(map, mover, options, *optima, 0, progress, processorTime);
    searches.push_back(report ? Search{describe(options), *std::move(report)}
                              : Search{describe(options), {}, report.error().message});
}

std::vector<BenchmarkResults::Row> BenchmarkResults::rows() const {
    std::vector<Row> rows;
    for (int search = 0; search < std::ssize(searches); ++search)
        for (int query = 0; query < std::ssize(searches[search].report->answers); ++query)
            rows.push_back({search, query});
    return rows;
}

std::string BenchmarkResults::csv() const {
    std::string text =
        "algorithm,query,start_x,start_y,goal_x,goal_y,optimum,cost,expanded,time_us,mismatch,reason\r\n";
    for (const Row row : rows()) {
        const BenchmarkAnswer& result = answer(row);
        text += concat(csvText(searches[row.search].name), ',', csvText(query(row).name), ',',
                       toString(query(row).start), ',', toString(query(row).goal), ',', csvNumber(optimum(row)), ',',
                       result.outcome == Outcome::Found ? csvNumber(result.cost) : "", ',', result.expanded, ',',
                       csvNumber(result.microseconds, std::chars_format::fixed, 3), result.mismatch ? ",1," : ",0,",
                       csvText(explain(result.outcome)), "\r\n");
    }
    return text;
}

} // namespace gridwright
