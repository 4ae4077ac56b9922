#include <gridwright/scenario/object_index.h>

namespace gridwright {

ObjectIndex::ObjectIndex(const World& world) {
    const auto add = [this]<typename Item>(const std::vector<Item>& items) {
        for (const Item& item : items) {
            const MapItem entry(&item);
            byName_[entry.index()].emplace(item.name, entry);
            if constexpr (!std::same_as<Item, Placement>) {
                all_.push_back(entry);
                byClass_[item.data.className].push_back(entry);
            }
        }
    };
    add(world.objects);
    add(world.zones);
    add(world.routes);
    add(world.placements);
    for (const Route& route : world.routes)
        routes_.emplace(route.id.value, &route);
}

std::optional<MapItem> ObjectIndex::find(std::string_view name) const {
    for (const auto& named : byName_)
        if (const auto found = named.find(name); found != named.end()) return found->second;
    return std::nullopt;
}

std::span<const MapItem> ObjectIndex::ofClass(std::string_view className) const {
    const auto found = byClass_.find(className);
    return found == byClass_.end() ? std::span<const MapItem>() : found->second;
}

const std::vector<Cell>& ObjectIndex::waypointsOf(const Prototype& prototype) const {
    const auto route = routes_.find(prototype.route.value);
    return route == routes_.end() ? prototype.waypoints : route->second->points;
}

} // namespace gridwright
