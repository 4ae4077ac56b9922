// Which search to run, and how.
#pragma once

#include <gridwright/base/result.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace gridwright {

class SearchMap;

/// docs/searches.md says what each does. `Auto` is the fastest exact one for the map.
enum class Algorithm : std::uint8_t {
    Auto,
    Recursive,
    AStar,
    Bfs,
    Dijkstra,
    Greedy,
    Bidirectional,
    Ida,
    NaiveAStar,
    Jps,
    JpsLandmarks,
    Theta,
};
inline constexpr std::array<std::string_view, 12> algorithmNames{"auto",        "recursive", "astar",         "bfs",
                                                                 "dijkstra",    "greedy",    "bidirectional", "ida",
                                                                 "naive-astar", "jps",       "jps-landmarks", "theta"};

constexpr std::string_view nameOf(Algorithm algorithm) {
    return algorithmNames[static_cast<std::size_t>(algorithm)];
}

enum class Heuristic : std::uint8_t {
    Default, ///< The best that never overestimates: Manhattan without diagonal steps, and octile with them.
    Octile,
    Manhattan,
    Euclidean,
    Chebyshev,
};
inline constexpr std::array<std::string_view, 5> heuristicNames{"default", "octile", "manhattan", "euclidean",
                                                                "chebyshev"};

inline constexpr double maxHeuristicWeight = 100;
inline constexpr std::int64_t maxIdaBudget = 2'000'000'000;

struct SearchOptions {
    Algorithm algorithm = Algorithm::Auto;
    Heuristic heuristic = Heuristic::Default; ///< For astar and greedy.
    double weight = 1;                        ///< What astar multiplies its heuristic by.
    std::int64_t budget = 10'000'000;         ///< The expansions after which ida gives up.
    bool smooth = false;                      ///< Pull the path taut afterwards.

    bool operator==(const SearchOptions&) const = default;
};

/// Refuses a weight or a budget that is out of range.
Status checkOptions(const SearchOptions& options);

/// The algorithm's name, and the options that differ from the defaults.
std::string describe(const SearchOptions& options);

/// Why the search cannot run on this map, or an empty text.
std::string_view refusal(const SearchOptions& options, const SearchMap& map);

/// Why the search may miss the cheapest path on this map, or an empty text if it is exact.
std::string_view inexactness(const SearchOptions& options, const SearchMap& map);

} // namespace gridwright
