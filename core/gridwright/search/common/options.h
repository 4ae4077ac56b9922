// Which search to run, and how.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridwright {

/// Each has a row in search/algorithms.cpp. `Auto` picks the fastest exact one for the map.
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
    Count, ///< Not an algorithm: the number of them.
};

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

} // namespace gridwright
