#include <gridwright/search/options.h>

#include <gridwright/base/text.h>
#include <gridwright/search/search_map.h>

namespace gridwright {

Status checkOptions(const SearchOptions& options) {
    const bool weightInRange = options.weight >= 0 && options.weight <= maxHeuristicWeight; // False for NaN too.
    if (!weightInRange) return Error{concat("the weight must be from 0 to ", maxHeuristicWeight)};
    if (options.budget < 1 || options.budget > maxIdaBudget)
        return Error{concat("the budget must be from 1 to ", maxIdaBudget)};
    return {};
}

std::string describe(const SearchOptions& options) {
    std::string text(nameOf(options.algorithm));
    const bool astar = options.algorithm == Algorithm::AStar;
    if (options.heuristic != Heuristic::Default && (astar || options.algorithm == Algorithm::Greedy))
        text += concat(' ', heuristicNames[static_cast<int>(options.heuristic)]);
    if (options.weight != 1 && astar) text += concat(" x", options.weight);
    if (options.smooth) text += " smoothed";
    return text;
}

std::string_view refusal(const SearchOptions& options, const SearchMap& map) {
    const bool jumpsPoints = options.algorithm == Algorithm::Jps || options.algorithm == Algorithm::JpsLandmarks;
    if (jumpsPoints && !map.uniform())
        return "jump point search needs all free cells to cost the same, and this map has weighted terrain";
    if (map.leaps() && (jumpsPoints || options.algorithm == Algorithm::Theta || options.smooth))
        return "jump point search, theta and smoothing follow the ground, so they cannot leap over gaps";
    return {};
}

std::string_view inexactness(const SearchOptions& options, const SearchMap& map) {
    if (options.smooth || options.algorithm == Algorithm::Theta)
        return "it leaves the grid's steps, so it may cost less than the optimum over them";
    const bool diagonals = map.rules().diagonal != Diagonal::Never;
    switch (options.algorithm) {
    case Algorithm::Recursive: return "it keeps the first path that it finds";
    case Algorithm::Greedy: return "it ignores the cost so far";
    case Algorithm::NaiveAStar: return "it guesses the cost so far, and never improves a parent";
    case Algorithm::Bfs: return diagonals || !map.uniform() || map.leaps() ? "it counts steps, not their cost" : "";
    case Algorithm::AStar:
        if (options.weight > 1) return "not admissible: a weight over 1 can overestimate";
        if (options.heuristic == Heuristic::Manhattan && diagonals &&
            options.weight * 2 * straightLength > diagonalLength)
            return "not admissible: the Manhattan distance overestimates diagonal steps";
        return {};
    default: return {};
    }
}

} // namespace gridwright
