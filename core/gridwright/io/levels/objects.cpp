#include <gridwright/io/levels/objects.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects_items.h>
#include <gridwright/io/levels/objects_limits.h>
#include <gridwright/io/levels/objects_roles.h>
#include <gridwright/scenario/zones.h>

#include <cmath>
#include <set>

namespace gridwright::levels {
namespace {

/// Lines may lie on each other or off the map, so the number of barriers does not bound the work.
constexpr int maxBarrierLength = 10'000'000;

template <typename Thing>
Thing& appendWithId(std::vector<Thing>& things, Thing thing) {
    thing.id = {static_cast<std::uint32_t>(things.size() + 1)};
    return things.emplace_back(std::move(thing));
}

/// Fills an `ImportedMap` with what the items become.
class ObjectImporter {
public:
    ObjectImporter(const Level& level, const Mapping& mapping, int side, ImportedMap& imported, const World& earlier)
        : frame_(level, imported.map, side), map_(imported.map), world_(imported.world), notes_(imported.notes),
          items_(itemsOf(level, mapping, frame_, earlier, notes_)) {
        for (const Item& item : items_.list) {
            if (isLine(item) && item.kind == ItemKind::Link) continue;
            bySourceId_.emplace(item.sourceId, &item);
            byName_.emplace(item.name, &item);
        }
    }

    Status run() {
        map_.markers = std::move(items_.markers);
        for (const Item& item : items_.list)
            if (item.kind == ItemKind::Route)
                addRoute(item.name, isLine(item) ? item.object->points : Points{item.object->anchor}, dataOf(item));
        for (const Item& item : items_.list)
            if (const Status added = add(item); !added) return Error{concat(item.name, ": ", added.error().message)};
        std::erase_if(unlinked_, [this](const std::string& name) { return linkTargets_.contains(name); });
        note("Moved to the map's edge: some points of ", clamped_);
        note("Left out, as they lead off the map or to nothing: ", dangling_);
        note("Not used, as their values do not fit: ", unusable_);
        note("These lead to no other cell, so they are no links: ", unlinked_);
        note("These doors stood wholly in walls, which were cleared: ", cleared_);
        note(concat("A zone has at most ", maxZoneCorners, " corners, so some were skipped in "), thinned_);
        trimToLimits(world_, notes_);
        if (Status checked = checkLinks(links_, map_.grid.bounds()); !checked) return checked;
        if (!links_.empty()) map_.links = std::move(links_);
        return checkWorld(world_);
    }

private:
    using Names = std::vector<std::string>;

    static bool isLine(const Item& item) { return item.object->kind == Object::Kind::Polyline; }

    void note(const std::string& start, const Names& names) {
        if (!names.empty()) notes_.push_back(concat(start, listSome(names), '.'));
    }

    Status add(const Item& item) {
        switch (item.kind) {
        case ItemKind::Agent: return addAgent(item);
        case ItemKind::Door: return addDoor(item);
        case ItemKind::Link: return addLinks(item);
        case ItemKind::Barrier: return addBarriers(item);
        case ItemKind::Zone: addZone(item); break;
        case ItemKind::Object: addObject(item); break;
        case ItemKind::Route:
        case ItemKind::Cell: break;
        }
        return {};
    }

    const Item* referredBy(const PropertyValue& value) const {
        const auto* reference = std::get_if<ObjectReference>(&value);
        const auto found = reference ? bySourceId_.find(reference->name) : bySourceId_.end();
        return found == bySourceId_.end() ? nullptr : found->second;
    }

    /// The same, where a setting may also give a name as text.
    const Item* namedBy(const PropertyValue& value) const {
        const auto* text = std::get_if<std::string>(&value);
        const auto found = text ? byName_.find(trimmed(*text)) : byName_.end();
        return found == byName_.end() ? referredBy(value) : found->second;
    }

    /// The place that a point or a reference stands for, in the level's units.
    std::optional<Vec2> positionOf(const PropertyValue& value) const {
        if (const auto* point = std::get_if<Cell>(&value)) return toVec2(*point);
        const Item* other = namedBy(value);
        return other ? std::optional(other->object->anchor) : std::nullopt;
    }

    /// With the map's cells and the items' names.
    std::optional<PropertyValue> converted(const PropertyValue& value) const {
        const Item* other = referredBy(value);
        if (other && other->kind != ItemKind::Cell) return ObjectReference{other->name};
        if (!other && std::holds_alternative<ObjectReference>(value)) return std::nullopt;
        if (!other && !std::holds_alternative<Cell>(value)) return value;
        const auto cell = frame_.cellAt(*positionOf(value));
        return cell ? std::optional<PropertyValue>(*cell) : std::nullopt;
    }

    static Properties propertiesOf(const Item& item) {
        const Properties& properties = item.object->data.properties;
        return savedKindOf(*item.object) ? withListsJoined(properties) : properties;
    }

    /// An array of points becomes a route, to which its property then refers.
    ObjectData dataOf(const Item& item) {
        ObjectData data{item.object->data.className, {}, item.sourceId};
        for (const auto& [name, property] : ownPropertiesOf(propertiesOf(item))) {
            const auto values = valuesOf(property);
            const bool isList = !std::holds_alternative<PropertyValue>(property);
            if (isList && !values.empty() && std::holds_alternative<Cell>(values.front()))
                if (addOwnRoute(item, name, pathOf(item, values))) {
                    data.properties[name] = PropertyValue(ObjectReference{world_.routes.back().name});
                    continue;
                }
            std::vector<PropertyValue> kept;
            for (const PropertyValue& value : values)
                if (auto made = converted(value)) kept.push_back(*std::move(made));
            if (kept.size() < values.size()) dangling_.push_back(concat(item.name, '.', name));
            if (isList)
                data.properties[name] = std::move(kept);
            else if (!kept.empty())
                data.properties[name] = std::move(kept.front());
        }
        return data;
    }

    Points positionsOf(std::span<const PropertyValue> values) const {
        Points points;
        for (const PropertyValue& value : values)
            if (const auto position = positionOf(value)) points.push_back(*position);
        return points;
    }

    /// LDtk draws an entity's points as a path from the entity, and games patrol all of that.
    Points pathOf(const Item& item, std::span<const PropertyValue> values) const {
        Points points = positionsOf(values);
        const Vec2 start = item.object->anchor;
        const auto isStart = [&](Vec2 point) { return frame_.cellAt(point) == frame_.cellAt(start); };
        if (item.kind == ItemKind::Agent && !points.empty() && std::holds_alternative<Cell>(values.front()) &&
            std::ranges::none_of(points, isStart))
            points.insert(points.begin(), start);
        return points;
    }

    /// None if it is off the map, or there is no room for another.
    Id<Route> addRoute(const std::string& name, const Points& points, ObjectData data) {
        std::vector<Cell> cells = frame_.cellsAlong(points);
        if (cells.empty() || world_.routes.size() == Route::limit) return {};
        if (std::ranges::any_of(points, [this](Vec2 point) { return !frame_.cellAt(point); })) clamped_.push_back(name);
        return routes_[name] = appendWithId(world_.routes, {{}, name, std::move(cells), std::move(data)}).id;
    }

    Id<Route> addOwnRoute(const Item& owner, const std::string& field, const Points& points) {
        const auto [entry, added] = ownRoutes_.try_emplace({&owner, field});
        if (added && !points.empty())
            entry->second = addRoute(items_.names.take(concat(owner.name, ' ', field), UniqueNames::OfBoth), points,
                                     {field, {}, concat(owner.sourceId, '/', field)});
        return entry->second;
    }

    const Zone& addZone(const Item& item) {
        Zone zone = item.place;
        zone.name = item.name;
        zone.data = dataOf(item);
        if (zone.corners.size() == 2) zone.corners.push_back(zone.corners.back()); // Tiled allows such a polygon.
        if (const std::size_t count = zone.corners.size(); count > maxZoneCorners) {
            for (std::size_t i = 0; i < maxZoneCorners; ++i)
                zone.corners[i] = zone.corners[i * count / maxZoneCorners];
            zone.corners.resize(maxZoneCorners);
            thinned_.push_back(item.name);
        }
        return appendWithId(world_.zones, std::move(zone));
    }

    void addObject(const Item& item) { appendWithId(world_.objects, {{}, item.name, item.place.area, dataOf(item)}); }

    Id<AgentType> typeOf(const Item& item) {
        const auto* saved = findValue<std::string>(item.object->data.properties, typeProperty);
        std::string name = item.rule ? item.rule->type : saved ? *saved : std::string();
        if (trimmed(name).empty()) name = ruleClassOf(*item.object).empty() ? "agent" : ruleClassOf(*item.object);
        const auto [entry, added] = types_.try_emplace(name);
        if (added)
            entry->second =
                appendWithId(world_.types, AgentType{.name = name, .colour = colourOfImportedType(world_.types.size())})
                    .id;
        return entry->second;
    }

    /// The agent's own line comes first, then a property such as "patrol", and then any that refers to a route.
    Id<Route> routeOf(const Item& item, const ObjectData& data) {
        const Object& object = *item.object;
        if (isLine(item) || object.kind == Object::Kind::Polygon) return addOwnRoute(item, "route", object.points);
        const Properties properties = propertiesOf(item);
        if (const auto* setting = findSetting(properties, Setting::Route)) {
            const auto values = valuesOf(setting->second);
            const Item* other = values.size() == 1 ? namedBy(values.front()) : nullptr;
            if (other && routes_.contains(other->name)) return routes_[other->name];
            const Id<Route> route = other && other->object->kind == Object::Kind::Polygon
                                        ? addOwnRoute(*other, "route", other->object->points)
                                        : addOwnRoute(item, setting->first, pathOf(item, values));
            if (route) return route;
            if (!values.empty() && setting->second != Property())
                unusable_.push_back(concat(item.name, '.', setting->first));
        }
        if (savedKindOf(object) == ItemKind::Agent) return {}; // An export always says which is the route.
        for (const auto& entry : data.properties)
            if (const auto* other = findValue<ObjectReference>(data.properties, entry.first))
                if (routes_.contains(other->name)) return routes_[other->name];
        return {};
    }

    Status addAgent(const Item& item) {
        if (world_.placements.size() == Placement::limit)
            return Error{concat("at most ", Placement::limit, " objects can become agents")};
        Placement agent{.name = item.name, .area = item.place.area, .data = dataOf(item)};
        agent.prototype.type = typeOf(item);
        agent.prototype.route = routeOf(item, agent.data);
        if (const auto* count = findValue<double>(item.object->data.properties, countProperty))
            agent.count = static_cast<int>(std::clamp<double>(*count, 1, maxAgents));
        for (const std::string& field : applyAgentSettings(*item.object, agent))
            unusable_.push_back(concat(item.name, '.', field));
        appendWithId(world_.placements, std::move(agent));
        return {};
    }

    Status addDoor(const Item& item) {
        if (world_.gates.size() == Gate::limit)
            return Error{concat("at most ", Gate::limit, " objects can become doors")};
        const Properties& properties = item.object->data.properties;
        const Zone& zone = addZone(item);
        const auto* name = findValue<std::string>(properties, doorProperty);
        appendWithId(world_.gates, {.name = gateNames_.take(name ? *name : item.name, UniqueNames::OfItem),
                                    .zone = zone.id,
                                    .door = true,
                                    .startsOpen = isSet(properties, Setting::Open),
                                    .locked = isSet(properties, Setting::Locked)});
        if (item.rule) clearIfWalledUp(zone);
        return {};
    }

    /// Games often draw a shut door into their walls, and take the wall away when it opens.
    void clearIfWalledUp(const Zone& zone) {
        const ZoneCells cells(zone, map_.shape);
        const auto allCells = [&](const auto& holds) {
            for (int y = zone.area.y; y < zone.area.bottom(); ++y)
                for (int x = zone.area.x; x < zone.area.right(); ++x)
                    if (cells.contains({x, y}) && !holds(Cell{x, y})) return false;
            return true;
        };
        if (!allCells([this](Cell cell) { return map_.terrainAt(cell).blocked(); })) return;
        allCells([this](Cell cell) {
            map_.grid.set(cell, map_.ground());
            return true;
        });
        cleared_.push_back(zone.name);
    }

    /// What a property such as "destination" gives, or else the first that is a point or a reference.
    std::vector<PropertyValue> targetsOf(const Item& item) const {
        const auto leadsSomewhere = [](const auto& entry) {
            return std::ranges::any_of(valuesOf(entry.second), [](const PropertyValue& value) {
                return std::holds_alternative<Cell>(value) || std::holds_alternative<ObjectReference>(value);
            });
        };
        const Properties properties = propertiesOf(item);
        const auto* setting = findSetting(properties, Setting::Target);
        if (const auto any = std::ranges::find_if(properties, leadsSomewhere); !setting && any != properties.end())
            setting = &*any;
        auto values = setting ? valuesOf(setting->second) : std::span<const PropertyValue>();
        if (!values.empty() && std::holds_alternative<Cell>(values.back())) values = values.last(1); // A path's end.
        return {values.begin(), values.end()};
    }

    /// An object that only leads to another stays too, as it has properties, and others may lead to it.
    Status addLinks(const Item& item) {
        const Object& object = *item.object;
        auto link = linkSettingsOf(object.data.properties);
        if (!link) return link.error();
        Points ends;
        if (isLine(item)) {
            ends = {object.points.back()};
        } else {
            const std::vector<PropertyValue> targets = targetsOf(item);
            ends = positionsOf(targets);
            for (const PropertyValue& target : targets)
                if (const Item* other = namedBy(target)) linkTargets_.insert(other->name);
            addObject(item);
        }
        bool linked = false;
        for (const Vec2 end : ends) {
            const auto from = frame_.cellAt(object.anchor);
            const auto to = frame_.cellAt(end);
            if (!from || !to || from == to) continue;
            linked = true;
            std::tie(link->from, link->to) = std::pair(*from, *to);
            // Two objects that lead to each other are one link.
            if (!link->oneWay && !isLine(item)) {
                if (twoWayLinks_.contains({to->x, to->y, from->x, from->y, link->cost})) continue;
                twoWayLinks_.emplace(from->x, from->y, to->x, to->y, link->cost);
            }
            links_.push_back(*link);
        }
        if (!linked) unlinked_.push_back(item.name);
        return {};
    }

    Status addBarriers(const Item& item) {
        const Points& points = item.object->points;
        for (std::size_t i = 1; i < points.size(); ++i)
            barrierLength_ += std::abs(points[i].x - points[i - 1].x) + std::abs(points[i].y - points[i - 1].y);
        if (barrierLength_ > maxBarrierLength)
            return Error{concat("too large: the barriers' lines are over ", maxBarrierLength, " tiles long in all")};
        const bool oneWay = isSet(item.object->data.properties, Setting::OneWay);
        const bool low = isSet(item.object->data.properties, Setting::Low);
        for (const auto& [from, to] : frame_.sidesAlong(points))
            map_.barriers.add({from, to, oneWay, low});
        return checkBarrierCount(map_.barriers.count());
    }

    MapFrame frame_;
    Map& map_;
    World& world_;
    std::vector<std::string>& notes_;
    Items items_;
    std::unordered_map<std::string_view, const Item*> bySourceId_;
    std::unordered_map<std::string_view, const Item*> byName_;
    std::unordered_map<std::string, Id<Route>> routes_;
    std::map<std::pair<const Item*, std::string>, Id<Route>> ownRoutes_;
    std::unordered_map<std::string, Id<AgentType>> types_;
    UniqueNames gateNames_;
    Links links_;
    std::set<std::tuple<int, int, int, int, double>> twoWayLinks_;
    std::set<std::string> linkTargets_;
    double barrierLength_ = 0;

    // For the notes.
    Names clamped_;
    Names dangling_;
    Names unusable_;
    Names unlinked_;
    Names cleared_;
    Names thinned_;
};

} // namespace

std::vector<ObjectClass> listClasses(const Level& level) {
    std::map<std::string_view, ObjectClass> byName;
    for (const Object& object : level.objects) {
        const std::string& name = ruleClassOf(object);
        if (name.empty() || object.kind == Object::Kind::Marker) continue;
        ObjectClass& found = byName.try_emplace(name, ObjectClass{name, {}, true}).first->second;
        found.objects.push_back(&object);
        found.byName = found.byName && object.data.className.empty();
    }
    std::vector<ObjectClass> classes;
    classes.reserve(byName.size());
    for (auto& entry : byName)
        classes.push_back(std::move(entry.second));
    std::ranges::stable_sort(classes, {}, &ObjectClass::byName);
    return classes;
}

const ObjectRule* findObjectRule(const std::vector<ObjectRule>& rules, std::string_view className) {
    const ObjectRule* found = nullptr;
    for (const ObjectRule& rule : rules)
        if (rule.className == className ||
            (equalIgnoringCase(rule.className, className) && (!found || found->className != className)))
            found = &rule;
    return className.empty() ? nullptr : found;
}

std::optional<ObjectRole> roleOf(const Object& object, const std::vector<ObjectRule>& rules) {
    if (const ObjectRule* rule = findObjectRule(rules, ruleClassOf(object))) return rule->role;
    const auto saved = savedKindOf(object);
    return saved && *saved <= ItemKind::Link ? std::optional(static_cast<ObjectRole>(*saved)) : std::nullopt;
}

Status checkObjectRules(const Level& level, const std::vector<ObjectRule>& rules) {
    if (rules.empty()) return {};
    std::vector<std::string> names;
    for (const ObjectClass& one : listClasses(level))
        names.push_back(one.name);
    for (const ObjectRule& rule : rules)
        if (!std::ranges::any_of(names, [&](const auto& name) { return equalIgnoringCase(name, rule.className); }))
            return Error{concat("no object has the class \"", rule.className, "\"",
                                names.empty() ? "" : "; the classes are ", listSome(names))};
    return {};
}

std::string noteOnObjects(const ImportedMap& imported) {
    const World& world = imported.world;
    std::string counts;
    const auto add = [&](std::size_t count, std::string_view kind) {
        if (count > 0) counts += concat(counts.empty() ? "" : ", ", count, ' ', kind, count == 1 ? "" : "s");
    };
    add(world.placements.size(), "agent");
    add(world.gates.size(), "door");
    add(imported.map.links->size(), "link");
    add(world.zones.size() - world.gates.size(), "zone"); // Each door has one.
    add(world.routes.size(), "route");
    add(world.objects.size(), "object");
    return counts.empty() ? counts : concat("It brings ", counts, '.');
}

Status bringObjects(const Level& level, const Mapping& mapping, int side, ImportedMap& imported, const World& earlier) {
    const auto first = std::min<std::ptrdiff_t>(1, std::ssize(imported.notes)); // After what the walls are.
    Status brought = ObjectImporter(level, mapping, side, imported, earlier).run();
    if (std::string note = noteOnObjects(imported); !note.empty())
        imported.notes.insert(imported.notes.begin() + first, std::move(note));
    return brought;
}

} // namespace gridwright::levels
