// The authored part of pathfinding: what to search for, who moves, and which searches race.
#pragma once

#include <gridwright/search/pathfinder.h>

#include <vector>

namespace gridwright {

/// A named question for the searches. Its cells are on the map.
struct Query {
    Id<Query> id{1};
    std::string name = "query";
    std::optional<Cell> start;
    std::optional<Cell> goal;
    std::vector<Cell> via;
    Id<Profile> profile; ///< With none it walks, at the map's costs.
    int agentSize = 1;
    bool partial = false;
    std::optional<double> expected; ///< The cost that a .scen file gives, by which a benchmark judges.

    /// Nothing until both ends are placed.
    std::optional<PathRequest> request() const;

    /// Calls `visit` with the start, each waypoint and the goal, where they are placed.
    template <typename Visit>
    void forEachStop(Visit visit) {
        if (start) visit(*start);
        std::ranges::for_each(via, visit);
        if (goal) visit(*goal);
    }

    bool operator==(const Query&) const = default;
};

inline constexpr std::size_t maxSearches = 16;

/// What the Paths workspace holds besides the map.
struct Paths {
    std::vector<Query> queries{Query{}}; ///< Never empty.
    std::vector<SearchOptions> searches{{Algorithm::Recursive}, {Algorithm::AStar}};
    std::vector<Profile> profiles = defaultProfiles();

    Mover moverOf(const Query& query) const;

    bool operator==(const Paths&) const = default;
};

/// These refuse a cell outside `bounds`, a number out of range, and an id that is repeated or names nothing.
Status checkQuery(Query query, const Paths& paths, Rect bounds);
Status checkPaths(const Paths& paths, Rect bounds);

/// For a map that is cropped or extended to `area`: cells keep their place on it, or go to the nearest edge.
Paths reframed(Paths paths, Rect area);

} // namespace gridwright
