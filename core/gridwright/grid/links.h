// Moves between any two cells: stairs, lifts, ladders and teleporters.
#pragma once

#include <gridwright/grid/geometry.h>

#include <vector>

namespace gridwright {

/// It serves a mover that can stand on both of its ends.
struct Link {
    Cell from;
    Cell to;
    double cost = 1; ///< From 0 to `maxLinkCost`, whatever the terrain and the mover.
    bool oneWay = false;

    bool operator==(const Link&) const = default;
};

using Links = std::vector<Link>;

inline constexpr double maxLinkCost = 1'000'000;
inline constexpr std::size_t maxLinks = 1'000'000;

/// Refuses an end outside `bounds`, a link from a cell to itself, and a cost that is out of range.
Status checkLink(const Link& link, Rect bounds);
Status checkLinks(const Links& links, Rect bounds);

} // namespace gridwright
