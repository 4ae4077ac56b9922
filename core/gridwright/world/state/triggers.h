// The zones and objects that agents set off by stepping on them.
#pragma once

#include <gridwright/scenario/zones.h>
#include <gridwright/world/state/agents.h>
#include <gridwright/world/state/area_index.h>

#include <set>

namespace gridwright {

/// The cells that an agent covers.
struct Footing {
    Cell cell; ///< The top left one.
    int footprint = 1;

    bool operator==(const Footing&) const = default;
};

/// A world's zones and objects, made ready to be asked about many cells.
class TriggerLayout {
public:
    TriggerLayout() = default;
    TriggerLayout(const World& world, Shape shape);

    bool empty() const { return index_.empty(); }

    /// What lies on any of those cells, as positions in the world's lists, in order.
    struct Found {
        std::vector<std::uint32_t> zones;
        std::vector<std::uint32_t> objects;
        std::size_t looked = 0; ///< The boxes that it took to find them.
    };
    Found at(Footing footing) const;

private:
    Shape shape_;
    std::vector<ZoneCells> zones_;
    AreaIndex index_; ///< The objects are numbered after the zones.
};

struct Triggers {
    static constexpr Footing nowhere{{-1, -1}};

    Shared<TriggerLayout> layout;
    /// By slot, the cells whose zones and objects the agent was last told of. Empty while the layout is.
    std::vector<Footing> footings;
    std::set<Id<LevelObject>> removed;

    void hash(Hasher& hasher) const;
    std::size_t memoryBytes() const;
};

} // namespace gridwright
