#include <gridwright/io/levels/objects_items.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/earlier_import.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/objects_limits.h>
#include <gridwright/io/levels/wall_names.h>

#include <unordered_set>

namespace gridwright::levels {
namespace {

ItemKind kindByShape(const Object& object, const MapFrame& frame) {
    using enum Object::Kind;
    if (object.kind == Polyline) return ItemKind::Route;
    if (object.kind == Entity) return frame.isSmall(object) ? ItemKind::Object : ItemKind::Zone;
    return object.kind == Point || object.kind == Tile || object.kind == Text ? ItemKind::Object : ItemKind::Zone;
}

/// Tells the shapes that are there only to give cells a terrain.
class BareShapes {
public:
    BareShapes(const Level& level, const Mapping& mapping) : selected_(level.features.size()) {
        if (const auto rules = resolveRules(level, mapping))
            for (const MappingRule& rule : *rules)
                if (const auto id = level.findFeature(rule.selector)) selected_[*id] = true;
        for (const Object& object : level.objects)
            for (const auto& [name, property] : object.data.properties)
                for (const PropertyValue& value : valuesOf(property))
                    if (const auto* reference = std::get_if<ObjectReference>(&value)) referred_.insert(reference->name);
    }

    bool contains(const Object& object) const {
        const auto saysWall = [](const auto& entry) { return namesWalls(entry.first) || namesFloor(entry.first); };
        return object.name.empty() && std::ranges::any_of(object.features, [this](int id) { return selected_[id]; }) &&
               (object.data.className.empty() || namesWalls(object.data.className)) &&
               std::ranges::all_of(object.data.properties, saysWall) && !referred_.contains(object.data.sourceId);
    }

private:
    std::vector<bool> selected_;
    std::unordered_set<std::string_view> referred_;
};

/// Its area is empty if it is off the map.
Zone placeOf(const Object& object, ItemKind kind, const MapFrame& frame) {
    const bool crowd = object.data.properties.contains(countProperty);
    if (object.kind == Object::Kind::Polyline && kind != ItemKind::Door && kind != ItemKind::Zone) {
        const std::vector<Cell> cells = frame.cellsAlong(object.points);
        return {.area = cells.empty() ? Rect{} : Rect::at(cells.front(), {1, 1})};
    }
    const bool small = object.kind == Object::Kind::Entity && frame.isSmall(object);
    if (!small && (kind != ItemKind::Agent || crowd)) return frame.zoneOf(object);
    const bool walksItsEdge = object.kind == Object::Kind::Polygon;
    const auto cell = frame.cellAt(walksItsEdge ? object.points.front() : object.anchor);
    return {.area = cell ? Rect::at(*cell, {1, 1}) : Rect{}};
}

/// It depends on no other object, so it stays the same as the level grows.
std::string madeUpName(const Object& object, ItemKind kind) {
    const std::string& className = object.data.className;
    const std::string& id = object.data.sourceId;
    return concat(className.empty() ? itemKindNames[static_cast<int>(kind)] : className,
                  id.find('#') == std::string::npos ? " #" : " ", id);
}

std::optional<Cell> markerCellOf(const Object& object, const MapFrame& frame) {
    const auto* hasMarker = findValue<bool>(object.data.properties, markerProperty);
    return object.name.empty() || (hasMarker && !*hasMarker) ? std::nullopt : frame.cellAt(object.anchor);
}

/// Scripts know an object by its numbered name, so that stays with it when its namesakes come and go.
std::unordered_map<const Object*, std::string> keepEarlierNames(const Level& level, const MapFrame& frame,
                                                                const World& earlier, UniqueNames& names) {
    const auto before = itemsBySourceId(earlier);
    std::unordered_map<const Object*, std::string> kept;
    if (before.empty()) return kept;
    for (const auto& entry : before)
        names.reserve(std::string(entry.second.name));
    UniqueNames ids;
    for (const Object& object : level.objects) {
        if (object.kind == Object::Kind::Marker) continue;
        const auto found = before.find(ids.take(object.data.sourceId, UniqueNames::OfMarker));
        if (found != before.end() && !object.name.empty() && isNumberedFrom(found->second.name, object.name))
            kept[&object] = names.take(std::string(found->second.name),
                                       markerCellOf(object, frame) ? UniqueNames::OfBoth : UniqueNames::OfItem);
    }
    return kept;
}

/// Levels with a great many ornaments still open.
void dropPastLimits(std::vector<Item>& items, std::vector<std::string>& notes) {
    for (const ItemKind kind : {ItemKind::Zone, ItemKind::Route, ItemKind::Object}) {
        const std::size_t most = maxLevelObjects - (kind == ItemKind::Zone ? Gate::limit : 0);
        std::size_t count = 0;
        const auto dropped =
            std::erase_if(items, [&](const Item& item) { return item.kind == kind && ++count > most; });
        if (dropped > 0)
            notes.push_back(concat("Only the first ", most, ' ', itemKindNames[static_cast<int>(kind)],
                                   "s are kept, and ", dropped, " more are left out."));
    }
}

} // namespace

std::string UniqueNames::take(std::string name, Uses uses) {
    if (uses != OfMarker) shortenTo(maxNameBytes - 16, name); // Leaves room for a number.
    Entry& entry = entries_[name];
    if ((std::exchange(entry.uses, entry.uses | uses) & uses) == 0) return name;
    while (true)
        if (std::string numbered = concat(name, ' ', ++entry.lastNumber);
            entries_.try_emplace(numbered, Entry{OfBoth}).second)
            return numbered;
}

Items itemsOf(const Level& level, const Mapping& mapping, const MapFrame& frame, const World& earlier,
              std::vector<std::string>& notes) {
    Items items;
    for (const Object& object : level.objects)
        items.names.reserve(object.name);
    const auto keptNames = keepEarlierNames(level, frame, earlier, items.names);
    const BareShapes bareShapes(level, mapping);
    UniqueNames ids;
    std::vector<std::string> outside;
    for (const Object& object : level.objects) {
        const auto marker = markerCellOf(object, frame);
        if (object.kind == Object::Kind::Marker) {
            if (marker) items.markers.push_back({items.names.take(object.name, UniqueNames::OfMarker), *marker});
            if (!marker) outside.push_back(object.name);
            continue;
        }
        Item item{&object, savedKindOf(object).value_or(kindByShape(object, frame)),
                  findObjectRule(mapping.objects, ruleClassOf(object))};
        if (item.rule) item.kind = static_cast<ItemKind>(item.rule->role);
        if (!item.rule && bareShapes.contains(object)) continue;
        item.place = placeOf(object, item.kind, frame);
        if (item.place.area.empty() && marker) item.place = {.area = Rect::at(*marker, {1, 1})};
        if (item.place.area.empty()) {
            outside.push_back(object.name.empty() ? madeUpName(object, item.kind) : object.name);
            continue;
        }
        if (const auto kept = keptNames.find(&object); kept != keptNames.end())
            item.name = kept->second;
        else if (!object.name.empty())
            item.name = items.names.take(object.name, marker ? UniqueNames::OfBoth : UniqueNames::OfItem);
        if (marker) items.markers.push_back({item.name, *marker});
        item.sourceId = ids.take(object.data.sourceId, UniqueNames::OfMarker);
        items.list.push_back(std::move(item));
    }
    for (Item& item : items.list)
        if (item.name.empty()) item.name = items.names.take(madeUpName(*item.object, item.kind), UniqueNames::OfBoth);
    if (!outside.empty()) notes.push_back(concat("Off the map, and so left out: ", listSome(outside), '.'));
    dropPastLimits(items.list, notes);
    return items;
}

} // namespace gridwright::levels
