// The authored part of pathfinding: what to search for, who moves, and which searches race.
#pragma once

#include <gridwright/scenario/field.h>
#include <gridwright/search/pathfinder.h>

#include <vector>

namespace gridwright {

/// A named start and goal to find a path between. Its cells are on the map.
struct Query {
    Id<Query> id{1};
    std::string name = "query";
    std::optional<Cell> start;
    std::optional<Cell> goal;
    std::vector<Cell> via;
    Id<Profile> profile; ///< With no profile, the mover walks at the map's costs.
    int agentSize = 1;
    bool partial = false;
    std::optional<double> expected; ///< The optimal cost from a .scen file. Benchmarks compare with it.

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

constexpr void describeFields(Of<Query>, auto field) {
    field(&Query::id, "id", Field::OwnId, Field::ById, Field::Required);
    field(&Query::name, "name", Field::Required);
    field(&Query::start, "start");
    field(&Query::via, "via");
    field(&Query::goal, "goal");
    field(&Query::profile, "profile", Field::ById);
    field(&Query::agentSize, "agent_size", Field::Range{1, maxAgentSize}, Field::RangeOnRead);
    field(&Query::partial, "partial");
    field(&Query::expected, "expected");
}

constexpr void describeFields(Of<SearchOptions>, auto field) {
    field(&SearchOptions::algorithm, "algorithm", Field::Choices{algorithmNames}, Field::Required);
    field(&SearchOptions::heuristic, "heuristic", Field::Choices{heuristicNames});
    field(&SearchOptions::weight, "weight");
    field(&SearchOptions::budget, "budget", Field::Range{1, maxIdaBudget}, Field::RangeOnRead);
    field(&SearchOptions::smooth, "smooth");
}

inline constexpr std::size_t maxSearches = 16;

/// What the Paths workspace holds besides the map.
struct Paths {
    std::vector<Query> queries{Query{}}; ///< Never empty.
    std::vector<SearchOptions> searches{{Algorithm::Recursive}, {Algorithm::AStar}};
    std::vector<Profile> profiles = defaultProfiles();

    Mover moverOf(const Query& query) const;

    bool operator==(const Paths&) const = default;
};

constexpr void describeFields(Of<Paths>, auto field) {
    field(&Paths::queries, "queries", Field::AlwaysSaved);
    field(&Paths::searches, "searches", Field::AlwaysSaved);
    field(&Paths::profiles, "profiles", Field::AlwaysSaved);
}

/// These refuse a cell outside `bounds`, a number out of range, and an id that is repeated or names nothing.
Status checkQuery(Query query, const Paths& paths, Rect bounds);
Status checkPaths(const Paths& paths, Rect bounds);

/// For a map that is cropped or extended to `area`: cells keep their place on it, or go to the nearest edge.
Paths reframed(Paths paths, Rect area);

} // namespace gridwright
