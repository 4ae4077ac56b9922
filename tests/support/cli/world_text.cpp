#include "support/cli/world_text.h"

#include <gridwright/base/text.h>
#include <gridwright/scenario/property_text.h>
#include <gridwright/scenario/zones.h>

namespace gridwright::testing {
namespace {

std::string areaText(Rect area) {
    return toString(area.origin()) + (area.size() == Size{1, 1} ? "" : concat(' ', area.width, 'x', area.height));
}

std::string pointsText(const std::vector<Cell>& points) {
    std::string text;
    for (const Cell point : points)
        text += concat(text.empty() ? "" : " ", toString(point));
    return text;
}

std::string itemText(const auto& item, const std::string& details) {
    std::string text = concat(item.kind, ' ', item.name, " (", item.data.className, ") ", details);
    for (const auto& [name, property] : item.data.properties)
        text += concat(' ', name, '=', formatProperty(property));
    return text;
}

std::string agentText(const Placement& agent, const World& world) {
    const Prototype& prototype = agent.prototype;
    std::string text = concat(areaText(agent.area), " type:", findById(world.types, prototype.type)->name);
    if (agent.count > 1) text += concat(" count:", agent.count);
    if (agent.player) text += " player";
    if (prototype.team != 0) text += concat(" team:", prototype.team);
    if (prototype.facing != 0) text += concat(" facing:", prototype.facing);
    for (const auto& [name, value] : prototype.stats)
        text += concat(' ', name, ':', value);
    const auto& points = prototype.route ? findById(world.routes, prototype.route)->points : prototype.waypoints;
    return points.empty() ? text : concat(text, " walks:", pointsText(points));
}

} // namespace

QStringList linesOfObjects(const Scenario& scenario) {
    const World& world = scenario.world;
    QStringList lines;
    const auto add = [&](const std::string& line) { lines << QString::fromStdString(line); };
    for (const Zone& zone : world.zones)
        add(itemText(zone, concat(areaText(zone.area), ' ', outlineNames[static_cast<int>(zone.outline)], ':',
                                  ZoneCells(zone, scenario.map.shape).cellsIn(zone.area).size())));
    for (const Route& route : world.routes)
        add(itemText(route, pointsText(route.points)));
    for (const LevelObject& object : world.objects)
        add(itemText(object, areaText(object.area)));
    for (const Placement& agent : world.placements)
        add(itemText(agent, agentText(agent, world)));
    for (const Gate& gate : world.gates)
        add(concat("door ", gate.name, " on ", findById(world.zones, gate.zone)->name, gate.startsOpen ? " open" : "",
                   gate.locked ? " locked" : ""));
    for (const Link& link : *scenario.map.links)
        add(concat("link ", toString(link.from), link.oneWay ? " > " : " - ", toString(link.to), " cost:", link.cost));
    lines.sort();
    return lines;
}

} // namespace gridwright::testing
