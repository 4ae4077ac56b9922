#include "widgets/importing/trial_import.h"

#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/objects_geometry.h>
#include <gridwright/io/levels/paint_level.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/scenario/property_text.h>

namespace gridwright {
namespace {

using levels::ItemKind;

QString listedProperties(const Properties& properties) {
    constexpr qsizetype mostListed = 8;
    QStringList parts;
    for (const auto& [name, property] : properties) {
        if (property == Property()) continue; // A class's default, most likely.
        if (parts.size() == mostListed) return (parts << "…").join(", ");
        parts << toQt(concat(name, " = ", formatProperty(property))).left(80).simplified();
    }
    return parts.join(", ");
}

QString describeImportedAgent(const Placement& agent, std::size_t waypoints) {
    const Prototype& prototype = agent.prototype;
    QStringList parts;
    if (agent.player) parts << tr("the player");
    if (waypoints > 0) parts << (waypoints == 1 ? tr("1 waypoint") : tr("%1 waypoints").arg(waypoints));
    for (const auto& [name, value] : prototype.stats)
        parts << toQt(concat(name, ' ', value));
    if (prototype.team != 0) parts << tr("team %1").arg(prototype.team);
    if (prototype.facing != 0) parts << tr("facing %1°").arg(prototype.facing);
    return parts.join(", ");
}

/// By source id. It reads the items that were made, so it cannot disagree with them.
std::unordered_map<std::string_view, ObjectOutcome> outcomesOfItems(const World& world) {
    std::unordered_map<std::string_view, ObjectOutcome> outcomes;
    const auto add = [&](const auto& items, ItemKind kind) {
        for (const auto& item : items)
            outcomes[item.data.sourceId] = {kind, toQt(item.name), boundsOf(item),
                                            listedProperties(item.data.properties)};
    };
    add(world.zones, ItemKind::Zone);
    add(world.routes, ItemKind::Route);
    add(world.objects, ItemKind::Object);
    for (const Gate& gate : world.gates) {
        ObjectOutcome& door = outcomes[findById(world.zones, gate.zone)->data.sourceId];
        door.kind = ItemKind::Door;
        door.details = (gate.startsOpen ? tr("open") : tr("shut")) + (gate.locked ? tr(", locked") : QString());
    }
    std::map<Id<Route>, std::size_t> lengths;
    for (const Route& route : world.routes)
        lengths[route.id] = route.points.size();
    for (const Placement& agent : world.placements)
        outcomes[agent.data.sourceId] = {ItemKind::Agent, toQt(agent.name), agent.area,
                                         describeImportedAgent(agent, lengths[agent.prototype.route])};
    return outcomes;
}

/// By the row and column of either end.
std::map<std::pair<int, int>, QString> describeLinkEnds(const Links& links) {
    std::map<std::pair<int, int>, QString> ends;
    for (const Link& link : links) {
        const QString rest = tr(", cost %1").arg(link.cost) + (link.oneWay ? tr(", one way") : QString());
        ends[{link.from.y, link.from.x}] = tr("to %1").arg(toQt(toString(link.to))) + rest;
        ends.try_emplace({link.to.y, link.to.x},
                         (link.oneWay ? tr("from %1") : tr("to %1")).arg(toQt(toString(link.from))) + rest);
    }
    return ends;
}

std::vector<ObjectOutcome> outcomesOf(const levels::Level& level, const Mapping& mapping, const TrialImport& trial) {
    const auto items = outcomesOfItems(trial.imported.world);
    const auto linkEnds = describeLinkEnds(*trial.imported.map.links);
    const levels::MapFrame frame(level, trial.imported.map, trial.side * mapping.cellSize);
    std::vector<ObjectOutcome> outcomes;
    outcomes.reserve(level.objects.size());
    for (const levels::Object& object : level.objects) {
        const auto item = items.find(object.data.sourceId);
        const auto cell = frame.cellAt(object.anchor);
        ObjectOutcome& outcome = outcomes.emplace_back();
        if (item != items.end())
            outcome = item->second;
        else
            outcome = {{},
                       object.name.empty() ? '#' + toQt(object.data.sourceId) : toQt(object.name),
                       cell ? Rect::at(*cell, {1, 1}) : Rect{},
                       cell ? tr("only gives its cells a terrain") : tr("off the map")};
        if (!cell || levels::roleOf(object, mapping.objects) != ObjectRole::Link) continue;
        const auto end = linkEnds.find({cell->y, cell->x});
        if (end != linkEnds.end()) outcome.kind = ItemKind::Link;
        outcome.details = end != linkEnds.end() ? end->second : tr("leads to no other cell");
    }
    return outcomes;
}

} // namespace

Result<TrialImport> tryImport(const levels::Level& level, const Mapping& mapping, const Terrains& terrains) {
    auto imported = applyMapping(level, mapping, terrains);
    if (!imported) return imported.error();
    TrialImport trial{*std::move(imported), cellSideFor(level, *resolveRules(level, mapping), mapping.threshold)};
    trial.blockedCells = trial.imported.map.blockedCells();
    trial.outcomes = outcomesOf(level, mapping, trial);
    return trial;
}

std::optional<Map> maskOf(const levels::Level& level, const Mapping& mapping, int side,
                          const std::vector<std::string>& selectors) {
    std::vector<MappingRule> rules;
    rules.reserve(selectors.size());
    for (const std::string& selector : selectors)
        rules.push_back({selector});
    const Terrains terrains{{floorTerrain, "other", 0x000000}, {wallTerrain, "picked", 0xffffff, blockedCost}};
    const auto canvas = paintLevel(level, rules, terrains, side, mapping.threshold);
    auto barriers = canvas ? canvas->toBarriers(mapping) : canvas.error();
    if (!barriers) return std::nullopt;
    return Map{.grid = canvas->toGrid(mapping),
               .terrains = terrains,
               .shape = level.cellShape.seenFrom(level.bounds.origin()),
               .barriers = *std::move(barriers)};
}

} // namespace gridwright
