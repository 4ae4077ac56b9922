// Finds a world's objects, zones, routes and placed agents without going through their lists.
#pragma once

#include <gridwright/scenario/world.h>

#include <unordered_map>

namespace gridwright {

/// What an `ObjectReference` can mean. Where several have one name, it means the earliest of these kinds.
using MapItem = std::variant<const LevelObject*, const Zone*, const Route*, const Placement*>;

/// It points into the world's lists, which must not change while it is in use.
class ObjectIndex {
public:
    ObjectIndex() = default;
    explicit ObjectIndex(const World& world);
    // A copy would point into the original's world.
    ObjectIndex(ObjectIndex&&) = default;
    ObjectIndex& operator=(ObjectIndex&&) = default;

    std::optional<MapItem> find(std::string_view name) const;

    /// Null if no item of that kind has the name.
    template <typename Item>
    const Item* find(std::string_view name) const {
        const auto& named = byName_[MapItem(static_cast<const Item*>(nullptr)).index()];
        const auto found = named.find(name);
        return found == named.end() ? nullptr : std::get<const Item*>(found->second);
    }

    /// The objects, then the zones, then the routes, each in the order of their list.
    std::span<const MapItem> all() const { return all_; }
    std::span<const MapItem> ofClass(std::string_view className) const;

    /// The points of its route if it has one, and otherwise its own waypoints.
    const std::vector<Cell>& waypointsOf(const Prototype& prototype) const;

private:
    std::vector<MapItem> all_;
    std::array<std::unordered_map<std::string_view, MapItem>, std::variant_size_v<MapItem>> byName_;
    std::unordered_map<std::string_view, std::vector<MapItem>> byClass_;
    std::unordered_map<std::uint32_t, const Route*> routes_; ///< By id.
};

} // namespace gridwright
