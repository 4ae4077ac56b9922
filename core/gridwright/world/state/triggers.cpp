#include <gridwright/world/state/triggers.h>

namespace gridwright {

TriggerLayout::TriggerLayout(const World& world, Shape shape) {
    std::vector<AreaIndex::Item> items;
    for (const Zone& zone : world.zones) {
        zones_.emplace_back(zone, shape);
        items.push_back({zone.area, static_cast<std::uint32_t>(items.size())});
    }
    for (const LevelObject& object : world.objects)
        items.push_back({object.area, static_cast<std::uint32_t>(items.size())});
    index_ = AreaIndex(std::move(items));
}

TriggerLayout::Found TriggerLayout::at(Cell cell) const {
    Found found;
    found.looked = index_.forEachIn(Rect::at(cell, {1, 1}), [&](std::uint32_t number) {
        if (number >= zones_.size())
            found.objects.push_back(number - static_cast<std::uint32_t>(zones_.size()));
        else if (zones_[number].contains(cell))
            found.zones.push_back(number);
    });
    std::ranges::sort(found.zones);
    std::ranges::sort(found.objects);
    return found;
}

void Triggers::hash(Hasher& hasher) const {
    for (const Cell cell : cells)
        hasher.add(cell.x, cell.y);
    for (const Id<LevelObject> object : removed)
        hasher.add(object.value);
}

std::size_t Triggers::memoryBytes() const {
    constexpr std::size_t nodeBytes = 48;
    return cells.size() * sizeof(Cell) + removed.size() * nodeBytes;
}

} // namespace gridwright
