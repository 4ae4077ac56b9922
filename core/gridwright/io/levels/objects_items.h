// Decides what each of a level's objects becomes, and what it is called.
#pragma once

#include <gridwright/io/levels/objects_fields.h>
#include <gridwright/io/levels/objects_geometry.h>
#include <gridwright/scenario/world.h>

namespace gridwright::levels {

/// Numbers a name that is repeated, so that each thing can be asked for.
class UniqueNames {
public:
    /// A marker and an item may share a name, as they do when one object makes both.
    enum Uses : std::uint8_t { OfMarker = 1, OfItem = 2, OfBoth = 3 };

    /// Keeps the name from being made up for another.
    void reserve(const std::string& name) { entries_[name]; }
    std::string take(std::string name, Uses uses);

private:
    struct Entry {
        int uses = 0;
        int lastNumber = 1;
    };
    std::unordered_map<std::string, Entry> entries_;
};

/// An object that is on the map, and becomes more than a marker.
struct Item {
    const Object* object = nullptr;
    ItemKind kind = ItemKind::Object;
    const ObjectRule* rule = nullptr;
    std::string name;
    std::string sourceId; ///< Unique, as the object's may not be.
    Zone place;
};

struct Items {
    std::vector<Item> list;
    Markers markers;
    UniqueNames names;
};

/// The class by which rules know the object.
inline const std::string& ruleClassOf(const Object& object) {
    if (!object.data.className.empty()) return object.data.className;
    return object.name.empty() ? object.layerName : object.name;
}

Items itemsOf(const Level& level, const Mapping& mapping, const MapFrame& frame, const World& earlier,
              std::vector<std::string>& notes);

} // namespace gridwright::levels
