#include "app/files/tmx_objects.h"

#include <gridwright/base/overloaded.h>
#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects_roles.h>
#include <gridwright/scenario/zones.h>

#include <cmath>
#include <numbers>
#include <set>

namespace gridwright {
namespace {

using levels::ItemKind;
using levels::Setting;
using levels::Vec2;

/// With more, the file might be too large to open again.
constexpr std::int64_t maxExportedLines = 1'000'000;

/// Rounded to a 1024th, which hides the errors of floats.
std::string pixelText(double pixels) {
    return concat(std::round(pixels * 1024) / 1024 + 0.0);
}

/// An item's own properties, and its settings among them.
class ExportedProperties {
public:
    ExportedProperties(Properties own, ItemKind kind) : all_(std::move(own)) {
        note(levels::roleProperty, std::string(levels::itemKindNames[static_cast<int>(kind)]));
    }

    const Properties& all() const { return all_; }
    void note(std::string_view name, PropertyValue value) { all_[std::string(name)] = std::move(value); }

    void set(const std::string& name, Property value) {
        if (!all_.insert_or_assign(name, std::move(value)).second) return;
        settings_ += concat(settings_.empty() ? "" : "\n", name);
        note(levels::settingsProperty, settings_);
    }

    /// Uses the property that the setting came from, if there is one.
    void set(Setting setting, Property value) {
        const auto* own = levels::findSetting(all_, setting);
        set(own ? own->first : std::string(levels::nameOf(setting)), std::move(value));
    }

private:
    Properties all_;
    std::string settings_;
};

class ObjectLayerWriter {
public:
    ObjectLayerWriter(const Scenario& scenario, pugi::xml_node root)
        : map_(scenario.map), world_(scenario.world), root_(root), tiles_(map_.shape) {
        for (const Marker& marker : *map_.markers)
            markers_.emplace(marker.name, marker.cell);
        for (const Route& route : world_.routes)
            routeNames_.emplace(route.id, route.name);
        for (const Gate& gate : world_.gates)
            if (gate.door && gate.zone) doors_.emplace(gate.zone, &gate);
    }

    bool holds(const Gate& gate) const { return doors_.contains(gate.zone) && doors_.at(gate.zone) == &gate; }

    void writeItems() {
        for (const Zone& zone : world_.zones)
            writeZone(zone);
        for (const Route& route : world_.routes)
            if (!route.points.empty()) writeRoute(route);
        for (const LevelObject& object : world_.objects)
            writeAt(object.area, addItem("Objects", object.name, object.data.className),
                    {object.data.properties, ItemKind::Object});
        for (const Placement& agent : world_.placements)
            writeAgent(agent);
    }

    void writeLinks() {
        for (const Link& link : *map_.links) {
            ExportedProperties properties({}, ItemKind::Link);
            properties.note(levels::nameOf(Setting::Cost), link.cost);
            properties.note(levels::nameOf(Setting::OneWay), link.oneWay);
            const pugi::xml_node node = addItem("Links", {}, "link");
            writeProperties(node, properties.all());
            writeLine(node, "polyline", {tiles_.pixelAt(link.from), tiles_.pixelAt(link.to)});
        }
    }

    /// A line has a barrier's `from` on its left, and those that continue each other are one.
    void writeBarriers() {
        struct Line {
            Vec2 start;
            Vec2 end;
            Barrier barrier;
        };
        std::vector<Line> lines;
        std::map<std::tuple<int, int, int, bool, bool>, std::size_t> lastSides;
        for (const Barrier& barrier : map_.barriers.all()) {
            const auto [from, to, oneWay, low] = barrier;
            const Cell across = to - from;
            const Point centre = map_.shape.centreOf(near(from));
            const auto side = map_.shape.sideBetween(near(from), near(from) + across);
            const Line line{tiles_.pixelAt(from, side[1] - centre), tiles_.pixelAt(from, side[0] - centre), barrier};
            const Cell before = from - Cell{std::abs(across.y), std::abs(across.x)};
            auto last = lastSides.extract({before.x, before.y, directionOf(across), oneWay, low});
            if (last && map_.shape.hasDiagonals()) {
                Line& longer = lines[last.mapped()];
                if (across.y > across.x)
                    longer.end = line.end;
                else
                    longer.start = line.start;
            } else {
                lines.push_back(line);
            }
            if (map_.shape.hasDiagonals())
                lastSides[{from.x, from.y, directionOf(across), oneWay, low}] = last ? last.mapped() : lines.size() - 1;
        }
        for (const auto& [start, end, barrier] : lines) {
            const pugi::xml_node node = addItem("Barriers", {}, {});
            ExportedProperties properties({}, ItemKind::Barrier);
            if (barrier.oneWay) properties.note(levels::nameOf(Setting::OneWay), true);
            if (barrier.low) properties.note(levels::nameOf(Setting::Low), true);
            writeProperties(node, properties.all());
            writeLine(node, "polyline", {start, end});
        }
    }

    /// Call last: it writes the markers that no item makes, and resolves the references.
    void finish() {
        for (const auto& [name, cell] : *map_.markers)
            if (!madeMarkers_.contains(name)) writePoint(addObject("Markers", name, {}), cell);
        for (auto& [attribute, name] : references_) {
            attribute = ids_.contains(name) ? ids_[name] : 0;
            if (!ids_.contains(name)) unknownNames_.push_back(name);
        }
        root_.attribute("nextlayerid") = layers_.size() + 2;
        root_.attribute("nextobjectid") = lastId_ + 1;
    }

    /// Call after `finish`.
    void addLosses(std::vector<std::string>& losses) const {
        if (!sharedNames_.empty())
            losses.push_back(
                concat("one name for several things, which come back numbered (", levels::listSome(sharedNames_), ')'));
        if (!unknownNames_.empty())
            losses.push_back(concat("the references to what is no zone, route, object or agent (",
                                    levels::listSome(unknownNames_), ')'));
    }

private:
    /// A cell that is shifted as this one is, but where floats are exact.
    static Cell near(Cell cell) { return {2 + (cell.x & 1), 2 + (cell.y & 1)}; }

    pugi::xml_node addObject(const char* layerName, const std::string& name, const std::string& className) {
        pugi::xml_node& layer = layers_[layerName];
        if (!layer) layer = addElement(root_, "objectgroup", {{"id", concat(layers_.size() + 1)}, {"name", layerName}});
        pugi::xml_node node =
            addElement(layer, "object", {{"id", concat(++lastId_)}, {"name", name}, {"type", className}});
        if (name.empty()) node.remove_attribute("name");
        if (className.empty()) node.remove_attribute("type");
        return node;
    }

    pugi::xml_node addItem(const char* layerName, const std::string& name, const std::string& className) {
        const pugi::xml_node node = addObject(layerName, name, className);
        if (!name.empty() && !ids_.emplace(name, lastId_).second) sharedNames_.push_back(name);
        return node;
    }

    /// An object's name makes a marker at `anchor`, which is kept only if the map has that very marker.
    void writeProperties(pugi::xml_node node, ExportedProperties properties, std::optional<Cell> anchor) {
        const auto marker = markers_.find(node.attribute("name").value());
        if (marker == markers_.end() || marker->second != anchor || !madeMarkers_.insert(marker->first).second)
            properties.note(levels::markerProperty, false);
        writeProperties(node, properties.all());
    }

    void writeProperties(pugi::xml_node node, const Properties& properties) {
        const pugi::xml_node list = node.append_child("properties");
        for (const auto& entry : levels::withListsSplit(properties)) {
            const auto add = [&](const char* type, const std::string& value) {
                return addElement(list, "property", {{"name", entry.first}, {"type", type}, {"value", value}});
            };
            const Overloaded write{[&](const std::string& text) { add("string", text); },
                                   [&](bool flag) { add("bool", flag ? "true" : "false"); },
                                   [&](double number) {
                                       const bool whole = number == std::floor(number) && std::abs(number) <= INT32_MAX;
                                       add(whole ? "int" : "float",
                                           whole ? concat(static_cast<int>(number)) : concat(number));
                                   },
                                   [&](Cell cell) { add("object", concat(pointFor(cell))); },
                                   [&](const ObjectReference& to) {
                                       references_.emplace_back(add("object", {}).attribute("value"), to.name);
                                   }};
            std::visit(write, std::get<PropertyValue>(entry.second));
        }
    }

    /// Tiled has no type for a cell, so a property refers to a point, which can be dragged.
    int pointFor(Cell cell) {
        const pugi::xml_node node = addObject("Points", {}, {});
        writeProperties(node, ExportedProperties({}, ItemKind::Cell).all());
        writePoint(node, cell);
        return lastId_;
    }

    static void place(pugi::xml_node node, Vec2 pixel) {
        node.append_attribute("x") = pixelText(pixel.x).c_str();
        node.append_attribute("y") = pixelText(pixel.y).c_str();
    }

    void writePoint(pugi::xml_node node, Cell cell) const {
        place(node, tiles_.pixelAt(cell));
        node.append_child("point");
    }

    static void writeLine(pugi::xml_node node, const char* kind, const levels::Points& points) {
        place(node, points.front());
        std::string text;
        for (const Vec2 point : points)
            text += concat(text.empty() ? "" : " ", pixelText(point.x - points[0].x), ',',
                           pixelText(point.y - points[0].y));
        addElement(node, kind, {{"points", text}});
    }

    levels::Points pixelsOf(const Zone& zone) const {
        // At the top left of the map, with the same stagger, the floats of a box are exact.
        Zone moved = zone;
        moved.area = Rect::at(near(zone.area.origin()), zone.area.size());
        levels::Points pixels;
        for (const Point corner : edgeOf(moved, map_.shape))
            pixels.push_back(tiles_.pixelAt(zone.area.origin(), corner - Point{0.5F, 0.5F}));
        return pixels;
    }

    /// The cell under the middle of some pixels. Nothing if the smallest error could make it another.
    std::optional<Cell> middleOf(const levels::Points& pixels) const {
        const Vec2 middle = levels::Box::around(pixels).centre();
        const auto cellAt = [this](Vec2 pixel) {
            if (tiles_.hexagons()) return tiles_.hexagons()->cellAt(pixel);
            return Cell{static_cast<int>(std::floor(pixel.x / tiles_.width())),
                        static_cast<int>(std::floor(pixel.y / tiles_.height()))};
        };
        const auto isWhole = [](Vec2 pixel) {
            return pixel.x == std::floor(pixel.x) && pixel.y == std::floor(pixel.y);
        };
        if (!tiles_.hexagons() && std::ranges::all_of(pixels, isWhole)) return cellAt(middle);
        for (const Vec2 error : {Vec2{0.5, 0.5}, Vec2{-0.5, 0.5}, Vec2{0.5, -0.5}, Vec2{-0.5, -0.5}})
            if (cellAt(middle + error) != cellAt(middle)) return std::nullopt;
        return cellAt(middle);
    }

    void writeOutline(const Zone& zone, pugi::xml_node node, const ExportedProperties& properties) {
        const bool polygon = zone.outline == Outline::Polygon && zone.corners.size() > 1;
        levels::Points box = pixelsOf({.area = zone.area, .corners = polygon ? std::vector<Point>() : zone.corners});
        if (const Vec2 a = box[1] - box[0], b = box[3] - box[0]; a.x * b.y < a.y * b.x) std::ranges::reverse(box);
        const Vec2 across = box[1] - box[0];
        const Vec2 down = box[3] - box[0];
        const Vec2 size{std::hypot(across.x, across.y), std::hypot(down.x, down.y)};
        // Tiled can turn a box, but not slant it as an isometric level does.
        if (polygon || std::abs(across.x * down.x + across.y * down.y) > 1e-4 * size.x * size.y) {
            const levels::Points edge = pixelsOf(zone);
            writeProperties(node, properties, middleOf(edge));
            return writeLine(node, "polygon", edge);
        }
        writeProperties(node, properties, middleOf(box));
        place(node, box[0]);
        node.append_attribute("width") = pixelText(size.x).c_str();
        node.append_attribute("height") = pixelText(size.y).c_str();
        if (const double degrees = std::atan2(across.y, across.x) * 180 / std::numbers::pi; degrees != 0)
            node.append_attribute("rotation") = pixelText(degrees).c_str();
        if (zone.outline == Outline::Ellipse) node.append_child("ellipse");
        if (zone.outline == Outline::Capsule) node.append_child("capsule");
    }

    void writeAt(Rect area, pugi::xml_node node, const ExportedProperties& properties) {
        if (area.size() != Size{1, 1}) return writeOutline({.area = area}, node, properties);
        writeProperties(node, properties, area.origin());
        writePoint(node, area.origin());
    }

    void writeZone(const Zone& zone) {
        const Gate* door = doors_.contains(zone.id) ? doors_[zone.id] : nullptr;
        ExportedProperties properties(zone.data.properties, door ? ItemKind::Door : ItemKind::Zone);
        if (door) {
            if (door->name != zone.name) properties.note(levels::doorProperty, door->name);
            for (const auto& [setting, on] :
                 {std::pair{Setting::Open, door->startsOpen}, {Setting::Locked, door->locked}})
                if (levels::isSet(properties.all(), setting) != on) properties.set(setting, PropertyValue(on));
        }
        writeOutline(zone, addItem(door ? "Doors" : "Zones", zone.name, zone.data.className), properties);
    }

    void writeRoute(const Route& route) {
        const pugi::xml_node node = addItem("Routes", route.name, route.data.className);
        writeProperties(node, {route.data.properties, ItemKind::Route}, route.points.front());
        if (route.points.size() == 1) return writePoint(node, route.points.front());
        levels::Points pixels;
        for (const Cell cell : route.points)
            pixels.push_back(tiles_.pixelAt(cell));
        writeLine(node, "polyline", pixels);
    }

    void writeAgent(const Placement& agent) {
        const Prototype& prototype = agent.prototype;
        const AgentType& type = *findById(world_.types, prototype.type);
        const std::string& className = agent.data.className.empty() ? type.name : agent.data.className;
        ExportedProperties properties(agent.data.properties, ItemKind::Agent);
        if (className != type.name) properties.note(levels::typeProperty, type.name);
        if (agent.count > 1 || agent.area.size() != Size{1, 1})
            properties.note(levels::countProperty, static_cast<double>(agent.count));

        // Only what the properties would not give already is set, so that "facing" may stay "left".
        Placement given;
        levels::applyAgentSettings({.data = {className, agent.data.properties}}, given);
        if (given.prototype.team != prototype.team) properties.set(Setting::Team, PropertyValue(1.0 * prototype.team));
        if (given.prototype.facing != prototype.facing)
            properties.set(Setting::Facing, PropertyValue(prototype.facing));
        if (given.player != agent.player) properties.set(Setting::Player, PropertyValue(agent.player));
        if (given.prototype.stats != prototype.stats) setStats(prototype, properties);
        setRoute(prototype, properties);
        writeAt(agent.area, addItem("Agents", agent.name, className), properties);
    }

    void setStats(const Prototype& prototype, ExportedProperties& properties) const {
        Stats stats = prototype.stats;
        if (stats.contains(healthStat)) stats.emplace(maxHealthStat, traitsOf(world_, prototype.type).maxHealth);
        for (const auto& [name, value] : stats) {
            const std::string prefixed = concat(levels::statPrefix, name);
            const bool engines = name == speedStat || name == healthStat || name == maxHealthStat;
            const auto setting = levels::settingNamedBy(name);
            const bool mistakable = (setting && !engines) || name.starts_with(levels::statPrefix);
            const bool hasNumber = levels::findValue<double>(properties.all(), name) != nullptr;
            if (engines && !properties.all().contains(prefixed))
                properties.set(*setting, PropertyValue(value));
            else if (properties.all().contains(prefixed) || mistakable ||
                     (properties.all().contains(name) && !hasNumber))
                properties.set(prefixed, PropertyValue(value));
            else
                properties.set(name, PropertyValue(value));
        }
    }

    void setRoute(const Prototype& prototype, ExportedProperties& properties) const {
        if (prototype.route)
            properties.set(Setting::Route, PropertyValue(ObjectReference{routeNames_.at(prototype.route)}));
        else if (!prototype.waypoints.empty())
            properties.set(Setting::Route,
                           std::vector<PropertyValue>(prototype.waypoints.begin(), prototype.waypoints.end()));
        else if (const auto* own = levels::findSetting(properties.all(), Setting::Route);
                 own &&
                 std::ranges::any_of(levels::valuesOf(own->second), [this](const auto& one) { return isPlace(one); }))
            properties.set(Setting::Route, Property());
    }

    /// Whether it would be read as a waypoint or a route.
    bool isPlace(const PropertyValue& value) const {
        const auto* text = std::get_if<std::string>(&value);
        return text ? ids_.contains(*text)
                    : std::holds_alternative<Cell>(value) || std::holds_alternative<ObjectReference>(value);
    }

    const Map& map_;
    const World& world_;
    pugi::xml_node root_;
    TmxTiles tiles_;
    std::map<std::string, Cell, std::less<>> markers_;
    std::set<std::string> madeMarkers_;
    std::map<Id<Route>, std::string> routeNames_;
    std::map<Id<Zone>, const Gate*> doors_;
    std::map<std::string, pugi::xml_node> layers_;
    std::map<std::string, int> ids_; ///< By name.
    std::vector<std::pair<pugi::xml_attribute, std::string>> references_;
    std::vector<std::string> sharedNames_;
    std::vector<std::string> unknownNames_;
    int lastId_ = 0;
};

/// What Tiled has no place for, of the items that are otherwise written.
std::vector<std::string> lossesWithinItems(const World& world) {
    std::vector<std::string> losses;
    if (std::ranges::any_of(world.placements, [](const Placement& agent) {
            return agent.prototype.brain || agent.prototype.components || !agent.prototype.modifiers.empty();
        }))
        losses.emplace_back("the agents' own brains, components and modifiers");
    if (std::ranges::any_of(world.gates, [](const Gate& gate) { return gate.door && gate.zone && gate.chart; }))
        losses.emplace_back("the charts that open doors");
    return losses;
}

} // namespace

std::vector<std::string> moveIntoObjectLayers(Scenario& scenario, pugi::xml_node map) {
    World& world = scenario.world;
    const bool holdsBarriers = scenario.map.barriers.count() <= maxExportedLines;
    ObjectLayerWriter writer(scenario, map);
    if (holdsBarriers) writer.writeBarriers();
    writer.writeItems();
    writer.writeLinks();
    writer.finish();

    std::vector<std::string> losses = lossesWithinItems(world);
    writer.addLosses(losses);
    std::vector<Gate> gates;
    std::ranges::copy_if(world.gates, std::back_inserter(gates), [&](const Gate& gate) { return !writer.holds(gate); });
    world.gates = std::move(gates);
    // A type that is only a name, or has the colour that importing gives it, comes back with its agents.
    std::map<Id<AgentType>, Colour> used;
    for (const Placement& agent : std::exchange(world.placements, {}))
        used.try_emplace(agent.prototype.type, levels::colourOfImportedType(used.size()));
    std::vector<std::string> types;
    for (AgentType& type : std::exchange(world.types, {})) {
        if (used.contains(type.id) && type.colour == used[type.id]) type.colour.reset();
        if (!used.contains(type.id) || type != AgentType{type.id, type.name}) types.push_back(type.name);
    }
    if (!types.empty()) losses.push_back(concat("what the agent types define (", levels::listSome(types), ')'));
    if (const auto spawners = std::exchange(world.spawners, {}); !spawners.empty())
        losses.push_back(concat("the spawners (", spawners.size(), ')'));
    std::erase_if(world.routes, [](const Route& route) { return !route.points.empty(); });
    world.zones.clear();
    world.objects.clear();
    scenario.map.markers = {};
    scenario.map.links = {};
    if (holdsBarriers) scenario.map.barriers = {};
    return losses;
}

} // namespace gridwright
