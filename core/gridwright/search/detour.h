// A short A* round obstacles that are not on the map, such as agents.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

struct DetourLimits {
    std::size_t cells = 2048;  ///< The most that it looks at.
    Distance cost = INT64_MAX; ///< The most that the path may cost, with its tolls.
};

/// The cheapest path from `to` back to the cell after `from`, or an empty one if there is none within the limits.
/// `tollOf(from, to)` gives what a move costs besides its terrain, or nothing if it is barred. The search subtracts its
/// expansions from `budget`. It takes a link that it comes upon, but does not look for one.
/// The engines keep an array of the map's size. This search sees so few cells that it uses a hash table.
template <typename Toll>
std::vector<Cell> findDetour(const SearchMap& map, Cell from, Cell to, Toll tollOf, std::int64_t& budget,
                             DetourLimits limits = {}) {
    struct Visit {
        Distance cost = INT64_MAX;
        SearchMap::Index cell = 0; ///< 0 lies in the map's border, and marks a free place.
        SearchMap::Index parent = 0;
    };
    constexpr Distance closed = -1;
    std::vector<Visit> visits(std::bit_ceil(2 * limits.cells));
    const auto visitOf = [&](SearchMap::Index cell) -> Visit& {
        const std::size_t mask = visits.size() - 1;
        std::size_t place = (static_cast<std::uint64_t>(cell) * goldenStep >> 32) & mask;
        while (visits[place].cell != 0 && visits[place].cell != cell)
            place = (place + 1) & mask;
        return visits[place];
    };
    const SearchMap::Index start = map.indexOf(from);
    visitOf(start) = {0, start};
    std::size_t seen = 1;
    HeapList open;
    for (open.push({0, start}); !open.empty();) {
        const SearchMap::Index here = open.pop()->node;
        const Distance paid = std::exchange(visitOf(here).cost, closed);
        if (paid == closed) continue;
        --budget;
        const Cell cell = map.cellOf(here);
        if (cell == to) {
            std::vector<Cell> path;
            for (SearchMap::Index index = here; index != start; index = visitOf(index).parent)
                path.push_back(map.cellOf(index));
            return path;
        }
        map.forEachMove(here, [&](SearchMap::Index next, Cell offset, Distance move) {
            const Distance rest = map.lowestWeight() * map.openLength(cell + offset, to);
            if (paid + move + rest > limits.cost) return;
            Visit& known = visitOf(next);
            if (paid + move >= known.cost || (known.cell == 0 && seen == limits.cells)) return;
            const std::optional<Distance> toll = tollOf(cell, cell + offset);
            const Distance cost = paid + move + toll.value_or(0);
            if (!toll || cost >= known.cost || cost + rest > limits.cost) return;
            seen += known.cell == 0;
            known = {cost, next, here};
            open.push({cost + rest, next});
        });
    }
    return {};
}

} // namespace gridwright
