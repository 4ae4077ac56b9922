#include <gridwright/scenario/baseline.h>

#include <set>
#include <tuple>

namespace gridwright {
namespace {

template <typename Thing>
std::vector<Thing> inBaselineOrder(std::vector<Thing> things) {
    std::ranges::sort(things, [](const Thing& a, const Thing& b) { return comesBefore(a, b); });
    return things;
}

} // namespace

bool comesBefore(const Marker& a, const Marker& b) {
    return std::tie(a.name, a.cell.y, a.cell.x) < std::tie(b.name, b.cell.y, b.cell.x);
}

bool comesBefore(const Link& a, const Link& b) {
    return std::tie(a.from.y, a.from.x, a.to.y, a.to.x, a.cost, a.oneWay) <
           std::tie(b.from.y, b.from.x, b.to.y, b.to.x, b.cost, b.oneWay);
}

Baseline baselineOf(const Map& map, World world) {
    Baseline baseline;
    baseline.map = Map{.grid = map.grid,
                       .markers = inBaselineOrder(*map.markers),
                       .shape = map.shape,
                       .barriers = map.barriers,
                       .links = inBaselineOrder(*map.links)};
    baseline.origin = map.source->origin;
    std::set<Id<AgentType>> used;
    for (const Placement& placement : world.placements)
        used.insert(placement.prototype.type);
    for (const AgentType& type : std::exchange(world.types, {}))
        if (used.erase(type.id) > 0) world.types.push_back({.id = type.id, .name = type.name});
    forEachImportedList([&]<typename Item>(std::vector<Item> World::*list) {
        baseline.world.*list = std::move(world.*list);
        if (!std::ranges::is_sorted(baseline.world.*list, {}, &Item::id))
            std::ranges::sort(baseline.world.*list, {}, &Item::id);
    });
    return baseline;
}

World importedPart(const World& world) {
    World part{.types = world.types};
    const auto copyImported = [&](auto list) {
        std::ranges::copy_if(world.*list, std::back_inserter(part.*list),
                             [](const auto& item) { return !item.data.sourceId.empty(); });
    };
    copyImported(&World::zones);
    copyImported(&World::routes);
    copyImported(&World::objects);
    copyImported(&World::placements);
    std::set<Id<Zone>> zones;
    for (const Zone& zone : part.zones)
        zones.insert(zone.id);
    std::ranges::copy_if(world.gates, std::back_inserter(part.gates),
                         [&](const Gate& gate) { return zones.contains(gate.zone); });
    return part;
}

bool changedSinceImport(const Map& map, const World& world, const Baseline& baseline) {
    return baseline.map && baselineOf(map, importedPart(world)) != baseline;
}

void reserveIds(const Baseline& baseline, HighestIds& highest) {
    forEachImportedList([&](auto list) {
        for (const auto& item : baseline.world.*list)
            highest.cover(item.id);
    });
}

} // namespace gridwright
