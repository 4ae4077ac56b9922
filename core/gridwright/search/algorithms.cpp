#include <gridwright/search/algorithms.h>

#include <gridwright/base/text.h>
#include <gridwright/search/engines/engine.h>

namespace gridwright {
namespace {

template <const std::string_view& Text>
std::string_view always(const SearchOptions& /*options*/, const SearchMap& /*map*/) {
    return Text;
}

constexpr std::string_view noReason;
constexpr std::string_view firstPath = "it keeps the first path that it finds";
constexpr std::string_view ignoresCost = "it ignores the cost so far";
constexpr std::string_view guessesCost = "it guesses the cost so far, and never improves a parent";
constexpr std::string_view leavesGrid = "it leaves the grid's steps, so it may cost less than the optimum over them";
constexpr auto& anyMap = always<noReason>;
constexpr auto& exact = always<noReason>;

bool hasDiagonalSteps(const SearchMap& map) {
    return map.shape().hasDiagonals() && map.rules().diagonal != Diagonal::Never;
}

std::string_view noLeaps(const SearchOptions& /*options*/, const SearchMap& map) {
    return map.leaps() ? "jump point search, theta and smoothing follow the ground, so they cannot leap over gaps"
                       : noReason;
}

std::string_view plainAndUniform(const SearchOptions& options, const SearchMap& map) {
    if (!map.shape().hasDiagonals()) return "jump point search needs square cells, and this map has hexagons";
    if (map.hasBarriers()) return "jump point search looks only for walls that fill a cell, and this map has barriers";
    if (map.hasLinks()) return "jump point search would scan past the ends of links, and this map has links";
    if (map.uniform()) return noLeaps(options, map);
    return "jump point search needs all free cells to cost the same, and this map has weighted terrain";
}

std::string_view exactIfStepsAreEqual(const SearchOptions& /*options*/, const SearchMap& map) {
    const bool equal = !hasDiagonalSteps(map) && map.uniform() && !map.leaps() && !map.hasLinks();
    return equal ? noReason : "it counts steps, not their cost";
}

std::string_view exactIfAdmissible(const SearchOptions& options, const SearchMap& map) {
    if (options.weight > 1) return "not admissible: a weight over 1 can overestimate";
    if (options.heuristic != Heuristic::Default && options.weight > 0 && map.hasShortcuts())
        return "not admissible: only the default heuristic allows for links that are short cuts";
    if (options.heuristic == Heuristic::Manhattan && hasDiagonalSteps(map) &&
        options.weight * 2 * straightLength > diagonalLength)
        return "not admissible: the Manhattan distance overestimates diagonal steps";
    return noReason;
}

constexpr auto algorithmTable = [] {
    using enum Algorithm;
    using enum AlgorithmInfo::Path;
    using Takes = AlgorithmInfo::Option;
    // clang-format off
    return std::to_array<AlgorithmInfo>({
        // Pathfinder replaces auto by the algorithm that it chooses, so this row's engine is never made.
        {Auto, "auto", "Automatic", "The fastest exact search for this map",
         11, Takes::None, Steps, anyMap, exact, makeAStar, aStarCode},
        {Recursive, "recursive", "Recursive depth-first", "Depth-first with backtracking",
         1, Takes::None, Steps, anyMap, always<firstPath>, makeRecursive, recursiveCode},
        {AStar, "astar", "A*", "A*: exact, and guided by a heuristic",
         0, Takes::Heuristic | Takes::Weight, Steps, anyMap, exactIfAdmissible, makeAStar, aStarCode},
        {Bfs, "bfs", "Breadth-first", "Breadth-first: the fewest steps",
         5, Takes::None, Steps, anyMap, exactIfStepsAreEqual, makeBfs, bfsCode},
        {Dijkstra, "dijkstra", "Dijkstra", "Exact, with no heuristic",
         4, Takes::None, Steps, anyMap, exact, makeDijkstra, dijkstraCode},
        {Greedy, "greedy", "Greedy best-first", "Follows the heuristic alone",
         8, Takes::Heuristic, Steps, anyMap, always<ignoresCost>, makeGreedy, greedyCode},
        {Bidirectional, "bidirectional", "Bidirectional A*", "Exact: A* from both ends",
         7, Takes::None, Steps, anyMap, exact, makeBidirectional, bidirectionalCode},
        {Ida, "ida", "IDA*", "Iterative-deepening A*, under a budget",
         6, Takes::Budget, Steps, anyMap, exact, makeIda, idaCode},
        {NaiveAStar, "naive-astar", "Naive A*", "A common mistake in tutorials",
         10, Takes::None, Steps, anyMap, always<guessesCost>, makeNaiveAStar, naiveAStarCode},
        {Jps, "jps", "Jump point search", "Jump point search: exact and fast where all cells cost the same",
         2, Takes::None, Steps, plainAndUniform, exact, makeJps, jpsCode},
        {JpsLandmarks, "jps-landmarks", "JPS with landmarks", "Jump point search on prepared tables and landmarks",
         3, Takes::None, Steps, plainAndUniform, exact, makeJpsLandmarks, jpsLandmarksCode},
        {Theta, "theta", "Theta*", "Theta*: paths at any angle",
         9, Takes::None, AnyAngle, noLeaps, always<leavesGrid>, makeTheta, thetaCode},
    });
    // clang-format on
}();

static_assert(algorithmTable.size() == static_cast<std::size_t>(Algorithm::Count), "every Algorithm needs a row");
static_assert(std::ranges::adjacent_find(algorithmTable, std::greater_equal(), &AlgorithmInfo::algorithm) ==
                  algorithmTable.end(),
              "the rows must be in the order of the enum");

} // namespace

constinit const std::array<std::string_view, algorithmTable.size()> algorithmNames = [] {
    std::array<std::string_view, algorithmTable.size()> names;
    std::ranges::transform(algorithmTable, names.begin(), &AlgorithmInfo::name);
    return names;
}();

const AlgorithmInfo& algorithmInfo(Algorithm algorithm) {
    return algorithmTable[static_cast<std::size_t>(algorithm)];
}

Status checkOptions(const SearchOptions& options) {
    const bool weightInRange = options.weight >= 0 && options.weight <= maxHeuristicWeight; // False for NaN too.
    if (!weightInRange) return Error{concat("the weight must be from 0 to ", maxHeuristicWeight)};
    if (options.budget < 1 || options.budget > maxIdaBudget)
        return Error{concat("the budget must be from 1 to ", maxIdaBudget)};
    return {};
}

std::string describe(const SearchOptions& options) {
    const AlgorithmInfo& info = algorithmInfo(options.algorithm);
    std::string text(info.name);
    if (options.heuristic != Heuristic::Default && info.takes(AlgorithmInfo::Heuristic))
        text += concat(' ', heuristicNames[static_cast<int>(options.heuristic)]);
    if (options.weight != 1 && info.takes(AlgorithmInfo::Weight)) text += concat(" x", options.weight);
    if (options.smooth) text += " smoothed";
    return text;
}

std::string titleOf(const SearchOptions& options) {
    const AlgorithmInfo& info = algorithmInfo(options.algorithm);
    std::string details;
    const auto add = [&](std::string_view detail) { details += concat(details.empty() ? "" : ", ", detail); };
    if (options.heuristic != Heuristic::Default && info.takes(AlgorithmInfo::Heuristic))
        add(heuristicTitles[static_cast<int>(options.heuristic)]);
    if (options.weight != 1 && info.takes(AlgorithmInfo::Weight)) add(concat("weight ", options.weight));
    if (options.smooth) add("smoothed");
    return details.empty() ? std::string(info.title) : concat(info.title, " (", details, ')');
}

std::string_view refusal(const SearchOptions& options, const SearchMap& map) {
    const std::string_view reason = algorithmInfo(options.algorithm).refusal(options, map);
    return reason.empty() && options.smooth ? noLeaps(options, map) : reason;
}

std::string_view inexactness(const SearchOptions& options, const SearchMap& map) {
    return options.smooth ? leavesGrid : algorithmInfo(options.algorithm).inexactness(options, map);
}

} // namespace gridwright
