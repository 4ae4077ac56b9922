#include <gridwright/world/actions/fleeing.h>

#include <gridwright/search/range.h>

#include <cmath>
#include <unordered_map>

namespace gridwright {

Cell refugeFrom(const SearchMap& map, Cell start, Cell threat, double distance, std::int64_t& work) {
    constexpr double reach = 1.5; // Room for a way that is not straight, and for the last step.
    Progress unused;
    const std::vector<CellInRange> own = rangeFrom(map, start, reach * distance + 1, unused);
    std::unordered_map<SearchMap::Index, double> threatCosts;
    for (const CellInRange& one : rangeFrom(map, threat, reach * distance + 1, unused))
        threatCosts[map.indexOf(one.cell)] = one.cost;
    work += std::ssize(own) + std::ssize(threatCosts);
    Cell best = start;
    double farthest = -1;
    std::unordered_map<SearchMap::Index, bool> safe{{map.indexOf(start), true}};
    for (const CellInRange& one : own) {
        const auto found = threatCosts.find(map.indexOf(one.cell));
        const double fromThreat = found == threatCosts.end() ? INFINITY : found->second;
        if (!safe[map.indexOf(one.parent)] || fromThreat < one.cost) continue;
        if (fromThreat >= distance) return one.cell;
        safe[map.indexOf(one.cell)] = true;
        if (fromThreat <= farthest) continue;
        best = one.cell;
        farthest = fromThreat;
    }
    return best;
}

} // namespace gridwright
