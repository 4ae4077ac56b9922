#include <gridwright/world/state/triggers.h>

namespace gridwright {

TriggerLayout::TriggerLayout(const World& world, Shape shape) : shape_(shape) {
    std::vector<AreaIndex::Item> items;
    for (const Zone& zone : world.zones) {
        zones_.emplace_back(zone, shape);
        items.push_back({zone.area, static_cast<std::uint32_t>(items.size())});
    }
    for (const LevelObject& object : world.objects)
        items.push_back({object.area, static_cast<std::uint32_t>(items.size())});
    index_ = AreaIndex(std::move(items));
}

TriggerLayout::Found TriggerLayout::at(Footing footing) const {
    Found found;
    forEachCellUnder(shape_, footing.cell, footing.footprint, [&](Cell cell) {
        found.looked += index_.forEachIn(Rect::at(cell, {1, 1}), [&](std::uint32_t number) {
            if (number >= zones_.size())
                found.objects.push_back(number - static_cast<std::uint32_t>(zones_.size()));
            else if (zones_[number].contains(cell))
                found.zones.push_back(number);
        });
    });
    for (std::vector<std::uint32_t>* list : {&found.zones, &found.objects}) {
        std::ranges::sort(*list);
        list->erase(std::ranges::unique(*list).begin(), list->end());
    }
    return found;
}

void Triggers::hash(Hasher& hasher) const {
    for (const auto [cell, footprint] : footings) {
        hasher.add(cell.x, cell.y);
        if (footprint > 1) hasher.add(footprint);
    }
    for (const Id<LevelObject> object : removed)
        hasher.add(object.value);
}

std::size_t Triggers::memoryBytes() const {
    constexpr std::size_t nodeBytes = 48;
    return footings.size() * sizeof(Footing) + removed.size() * nodeBytes;
}

} // namespace gridwright
