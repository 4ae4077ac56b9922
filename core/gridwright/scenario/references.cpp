#include <gridwright/scenario/references.h>

#include <gridwright/scenario/field_walk.h>

namespace gridwright {

std::string titleOf(const Scenario& scenario, ItemRef item) {
    std::string title;
    forEachItemList(scenario, [&]<typename Item>(const std::vector<Item>& items) {
        if (const Item* found = item.as<Item>() ? findById(items, item.as<Item>()) : nullptr) title = titleOf(*found);
    });
    return title;
}

ItemRef findByTitle(const Scenario& scenario, std::string_view title) {
    ItemRef found;
    forEachItemList(scenario, [&](const auto& items) {
        for (const auto& item : items)
            if (title.starts_with(item.kind) && titleOf(item) == title) found = item.id;
    });
    return found;
}

HighestIds highestIdsOf(const Scenario& scenario, Change changed) {
    HighestIds highest = scenario.highestIds;
    const auto cover = [&highest](auto id) { highest.cover(id); };
    const auto coverAll = [&cover](const auto& items) {
        for (const auto& item : items)
            cover(item.id);
    };
    if (changed.touches(Aspect::Paths)) {
        coverAll(scenario.paths.queries);
        coverAll(scenario.paths.profiles);
    }
    if (changed.touches(Aspect::Charts))
        for (const Chart& chart : scenario.charts) {
            coverAll(chart.states);
            coverAll(chart.transitions);
        }
    if (changed.touchesAny({Aspect::Schedule, Aspect::Charts, Aspect::World, Aspect::Testing}))
        forEachItemList(scenario, coverAll);
    if (changed.touches(Aspect::World)) forEachReference(scenario.world, cover);
    return highest;
}

void updateHighestIds(Scenario& scenario, Change changed) {
    scenario.highestIds = highestIdsOf(scenario, changed);
    for (Chart& chart : scenario.charts)
        chart.highestIds = scenario.highestIds;
}

std::optional<TerrainId> unusedTerrainId(Terrains taken, const World& world) {
    for (const Gate& gate : world.gates)
        taken.push_back({gate.terrain});
    return unusedTerrainId(taken);
}

} // namespace gridwright
