// The authored part of pathfinding: what to search for.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/grid/geometry.h>

#include <vector>

namespace gridwright {

struct Query {
    Id<Query> id{1};
    std::string name = "query";
    std::optional<Cell> start;
    std::optional<Cell> goal;

    bool operator==(const Query&) const = default;
};

struct Paths {
    std::vector<Query> queries{Query{}}; ///< Never empty.

    bool operator==(const Paths&) const = default;
};

Status checkPaths(const Paths& paths, Rect bounds);

/// For a map that is cropped or extended to `area`: cells keep their place on it, or go to the nearest edge.
Paths reframed(Paths paths, Rect area);

} // namespace gridwright
