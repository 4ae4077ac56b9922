// A short A* round obstacles that are not on the map, such as agents that stand still.
#pragma once

#include <gridwright/search/engines/open_list.h>

#include <unordered_map>

namespace gridwright {

/// A path that avoids the cells for which `isBarred(cell)` is true, from `to` back to the cell after `from`. Empty if
/// 1,024 expansions find none. It subtracts its expansions from `budget`.
/// It takes a link that it comes upon, but does not look for one.
/// The engines keep an array of the map's size. This search sees so few cells that it uses a hash table.
template <typename IsBarred>
std::vector<Cell> findDetour(const SearchMap& map, Cell from, Cell to, IsBarred isBarred, std::int64_t& budget) {
    constexpr int maxExpanded = 1024;
    struct Visit {
        Distance cost = INT64_MAX;
        SearchMap::Index parent = 0;
        bool closed = false;
    };
    const SearchMap::Index start = map.indexOf(from);
    std::unordered_map<SearchMap::Index, Visit> visits{{start, {0}}};
    HeapList open;
    open.push({0, start});
    for (int expanded = 0; expanded < maxExpanded && !open.empty();) {
        const SearchMap::Index here = open.pop()->node;
        Visit& visit = visits[here];
        if (std::exchange(visit.closed, true)) continue;
        ++expanded;
        --budget;
        const Cell cell = map.cellOf(here);
        if (cell == to) {
            std::vector<Cell> path;
            for (SearchMap::Index index = here; index != start; index = visits[index].parent)
                path.push_back(map.cellOf(index));
            return path;
        }
        map.forEachMove(here, [&](SearchMap::Index next, Cell offset, Distance move) {
            const Distance cost = visit.cost + move;
            Visit& known = visits[next];
            if (cost >= known.cost || isBarred(cell + offset)) return;
            known = {cost, here};
            open.push({cost + map.lowestWeight() * map.openLength(cell + offset, to), next});
        });
    }
    return {};
}

} // namespace gridwright
