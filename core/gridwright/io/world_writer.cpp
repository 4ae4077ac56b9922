#include <gridwright/io/world_json.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/io/json_items.h>

#include <nlohmann/json.hpp>

namespace gridwright {
namespace {

using Json = nlohmann::ordered_json;

/// By name where that finds it again, and else by id, as for something that is missing.
template <typename Item>
Json reference(const std::vector<Item>& items, Id<Item> id) {
    const Item* item = findById(items, id);
    return item && &*std::ranges::find(items, item->name, &Item::name) == item ? Json(item->name) : Json(id.value);
}

template <typename Item>
Json references(const std::vector<Item>& items, const std::vector<Id<Item>>& ids) {
    Json json = Json::array();
    for (const Id<Item> id : ids)
        json.push_back(reference(items, id));
    return json;
}

Json componentsToJson(Components components) {
    Json json = Json::array();
    for (std::size_t i = 0; i < componentNames.size(); ++i)
        if (components.has(static_cast<Component>(i))) json.push_back(componentNames[i]);
    return json;
}

Json blocksToJson(const std::vector<CodeBlock>& blocks) {
    Json list = Json::array();
    for (const CodeBlock& block : blocks) {
        Json& json = list.emplace_back(Json{{"block", blockNames[static_cast<std::size_t>(block.kind)]}});
        if (block.text != blockInfo(block.kind).text || !block.text.empty()) json["text"] = block.text;
        if (!block.operands.empty()) json["operands"] = blocksToJson(block.operands);
        if (!block.body.empty()) json["body"] = blocksToJson(block.body);
        if (!block.otherwise.empty()) json["else"] = blocksToJson(block.otherwise);
    }
    return list;
}

class WorldWriter {
public:
    explicit WorldWriter(const Scenario& scenario) : scenario_(scenario), world_(scenario.world) {}

    template <typename Item>
    void list(const std::vector<Item>& items, const char* key, Json& json) const {
        for (const Item& item : items)
            write(item, json[key].emplace_back(Json{{"id", item.id.value}, {"name", item.name}}));
    }

private:
    Json brainToJson(const Brain& brain) const {
        return std::visit(Overloaded{[](std::monostate) { return Json("none"); },
                                     [this](Id<Chart> id) {
                                         return Json{{"chart", reference(scenario_.charts, id)}};
                                     },
                                     [this](Id<BrainScript> id) {
                                         return Json{{"script", reference(world_.scripts, id)}};
                                     },
                                     [this](Id<BlockProgram> id) {
                                         return Json{{"program", reference(world_.programs, id)}};
                                     }},
                          brain);
    }

    /// Of a type or a prototype.
    void writeParts(const auto& item, Json& json) const {
        if (item.components) json["components"] = componentsToJson(*item.components);
        if (item.brain) json["brain"] = brainToJson(*item.brain);
    }

    /// Of a prototype or a variation.
    void writeKit(const auto& item, Json& json) const {
        if (item.type) json["type"] = reference(world_.types, item.type);
        if (!item.stats.empty()) json["stats"] = item.stats;
        if (!item.modifiers.empty()) json["modifiers"] = references(world_.modifiers, item.modifiers);
    }

    /// Of a placement or a spawner.
    void writeSource(const auto& item, Json& json) const {
        json["at"] = toString(item.area.origin());
        if (item.area.size() != Size{1, 1}) json["to"] = toString(Cell{item.area.right() - 1, item.area.bottom() - 1});
        writeKit(item.prototype, json);
        if (item.prototype.team != 0) json["team"] = item.prototype.team;
        writeParts(item.prototype, json);
        for (const Cell cell : item.prototype.waypoints)
            json["waypoints"].push_back(toString(cell));
    }

    void write(const AgentType& type, Json& json) const {
        if (type.parent) json["parent"] = reference(world_.types, type.parent);
        if (type.description) json["description"] = *type.description;
        if (type.colour) json["colour"] = colourToString(*type.colour);
        if (type.size) json["size"] = *type.size;
        if (type.speed) json["speed"] = *type.speed;
        if (type.maxHealth) json["max_health"] = *type.maxHealth;
        if (type.profile) json["profile"] = reference(scenario_.paths.profiles, *type.profile);
        if (type.clock) json["clock"] = reference(scenario_.schedule.clocks, *type.clock);
        if (type.solid) json["solid"] = *type.solid;
        writeParts(type, json);
        if (const auto& senses = type.senses) {
            Json& part = json["senses"] = {{"radius", senses->radius}, {"interval", toSeconds(senses->interval)}};
            if (!senses->needsSight) part["needs_sight"] = false;
            if (senses->enemiesOnly) part["enemies_only"] = true;
            if (senses->looksFor) part["looks_for"] = reference(world_.types, senses->looksFor);
        }
        if (type.abilities) json["abilities"] = references(world_.abilities, *type.abilities);
        if (!type.stats.empty()) json["stats"] = type.stats;
    }

    void write(const Placement& placement, Json& json) const {
        writeSource(placement, json);
        if (placement.count != 1) json["count"] = placement.count;
        if (placement.player) json["player"] = true;
    }

    void write(const Spawner& spawner, Json& json) const {
        writeSource(spawner, json);
        json["interval"] = toSeconds(spawner.interval);
        json["most_alive"] = spawner.mostAlive;
        for (const Variation& variation : spawner.variations)
            writeKit(variation, json["variations"].emplace_back(Json{{"weight", variation.weight}}));
    }

    static void write(const Modifier& modifier, Json& json) {
        if (!modifier.description.empty()) json["description"] = modifier.description;
        for (const auto& [stat, effect] : modifier.effects)
            json["effects"][stat] = {{"add", effect.add}, {"factor", effect.factor}};
    }

    static void write(const Ability& ability, Json& json) {
        if (!ability.request.empty()) json["request"] = ability.request;
        json["cost"] = ability.cost;
        json["source"] = linesToJson(ability.source);
    }

    static void write(const BrainScript& script, Json& json) { json["source"] = linesToJson(script.source); }

    static void write(const BlockProgram& program, Json& json) {
        json["delay"] = toSeconds(program.delay);
        json["blocks"] = blocksToJson(program.blocks);
    }

    void write(const Gate& gate, Json& json) const {
        const Chart* chart = findById(scenario_.charts, gate.chart);
        json["terrain"] = std::string(1, static_cast<char>(gate.terrain));
        json["chart"] = reference(scenario_.charts, gate.chart);
        json["open_in"] = chart ? reference(chart->states, gate.openIn) : Json(gate.openIn.value);
    }

    const Scenario& scenario_;
    const World& world_;
};

} // namespace

Json worldToJson(const Scenario& scenario) {
    const World& world = scenario.world;
    Json json{
        {"path_budget", world.settings.pathBudget},
        {"projectiles", {{"initial", world.settings.initialProjectiles}, {"most", world.settings.maxProjectiles}}},
        {"sound", soundChoiceNames[static_cast<std::size_t>(world.settings.sound)]}};
    const WorldWriter writer(scenario);
    writer.list(world.types, "types", json);
    writer.list(world.modifiers, "modifiers", json);
    writer.list(world.abilities, "abilities", json);
    writer.list(world.scripts, "scripts", json);
    writer.list(world.programs, "programs", json);
    writer.list(world.gates, "gates", json);
    writer.list(world.spawners, "spawners", json);
    writer.list(world.placements, "agents", json);
    return json;
}

} // namespace gridwright
