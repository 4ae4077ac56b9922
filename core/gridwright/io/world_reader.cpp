#include <gridwright/io/world_json.h>

#include <gridwright/io/json_items.h>

namespace gridwright {
namespace {

/// A name, or an id.
template <typename Item>
Id<Item> reference(const JsonReader& json, const std::vector<Item>& items, std::string_view kind = Item::kind) {
    if (!json.isText()) return {static_cast<std::uint32_t>(json.integer(0, UINT32_MAX))};
    const auto found = std::ranges::find(items, json.text(), &Item::name);
    if (found == items.end()) json.fail(concat("there is no ", kind, " named \"", json.text(), '"'));
    return found->id;
}

template <typename Item>
std::vector<Id<Item>> references(const JsonReader& json, const std::vector<Item>& items) {
    std::vector<Id<Item>> ids;
    for (const JsonReader& name : json.items())
        ids.push_back(reference(name, items));
    return ids;
}

// Each of these leaves the field as it is when the key is missing.
void take(const JsonReader& json, std::string_view key, auto& field, auto read) {
    if (const auto value = json.find(key)) field = std::invoke(read, *value);
}
void takeInteger(const JsonReader& json, std::string_view key, int& field) {
    take(json, key, field, [](const JsonReader& value) { return static_cast<int>(value.integer(0, INT32_MAX)); });
}

Cell cellOnMap(const JsonReader& json) {
    const auto cell = parseCell(json.text());
    if (!cell || !Rect{0, 0, maxMapSide, maxMapSide}.contains(*cell)) json.fail("expected a cell such as \"3,4\"");
    return *cell;
}

Colour colourFromJson(const JsonReader& json) {
    const auto colour = parseColour(json.text());
    if (!colour) json.fail("expected a colour such as \"#0072b2\"");
    return *colour;
}

Stats statsFromJson(const JsonReader& json) {
    Stats stats;
    for (const auto& [name, value] : json.members())
        stats[name] = value.number();
    return stats;
}

Components componentsFromJson(const JsonReader& json) {
    Components components{0};
    for (const JsonReader& name : json.items())
        components.set(name.choice<Component>(componentNames), true);
    return components;
}

std::vector<CodeBlock> blocksFromJson(const JsonReader& list) {
    std::vector<CodeBlock> blocks;
    for (const JsonReader& json : list.items()) {
        json.allowOnly({"block", "text", "operands", "body", "else"});
        CodeBlock& block = blocks.emplace_back(makeBlock(json["block"].choice<BlockKind>(blockNames)));
        take(json, "text", block.text, &JsonReader::text);
        take(json, "operands", block.operands, blocksFromJson);
        take(json, "body", block.body, blocksFromJson);
        take(json, "else", block.otherwise, blocksFromJson);
    }
    return blocks;
}

class WorldReader {
public:
    WorldReader(const JsonReader& json, const Scenario& scenario)
        : json_(json), scenario_(scenario), world_(scenario.world) {}

    /// The names come first, so that a type may refer to a later one.
    template <typename Item>
    void list(std::string_view key, std::vector<Item>& items) const {
        const auto json = json_.find(key);
        if (!json) return;
        items = itemsFromJson<Item>(*json, [](const JsonReader& item) { return Item{.name = item["name"].text()}; });
        auto item = items.begin();
        for (const JsonReader& source : json->items())
            read(source, *item++);
    }

private:
    Brain brainFromJson(const JsonReader& json) const {
        if (json.isText() && json.text() == "none") return {};
        if (json.isText() || json.members().size() != 1)
            json.fail(R"(expected "none", or one of {"chart": ...}, {"script": ...} and {"program": ...})");
        json.allowOnly({"chart", "script", "program"});
        if (const auto chart = json.find("chart")) return reference(*chart, scenario_.charts);
        if (const auto script = json.find("script")) return reference(*script, world_.scripts);
        return reference(json["program"], world_.programs);
    }

    /// Of a type or a prototype.
    void readParts(const JsonReader& json, auto& item) const {
        take(json, "components", item.components, componentsFromJson);
        if (const auto brain = json.find("brain")) item.brain = brainFromJson(*brain);
    }

    /// Of a prototype or a variation.
    void readKit(const JsonReader& json, auto& item) const {
        if (const auto type = json.find("type")) item.type = reference(*type, world_.types);
        take(json, "stats", item.stats, statsFromJson);
        if (const auto worn = json.find("modifiers")) item.modifiers = references(*worn, world_.modifiers);
    }

    /// Of a placement or a spawner.
    void readSource(const JsonReader& json, auto& item) const {
        item.area = Rect::spanning(cellOnMap(json["at"]), cellOnMap(json.find("to").value_or(json["at"])));
        readKit(json, item.prototype);
        takeInteger(json, "team", item.prototype.team);
        readParts(json, item.prototype);
        if (const auto waypoints = json.find("waypoints"))
            for (const JsonReader& cell : waypoints->items())
                item.prototype.waypoints.push_back(cellOnMap(cell));
    }

    void read(const JsonReader& json, Senses& senses) const {
        json.allowOnly({"radius", "interval", "needs_sight", "enemies_only", "looks_for"});
        take(json, "radius", senses.radius, &JsonReader::number);
        take(json, "interval", senses.interval, timeFromJson);
        take(json, "needs_sight", senses.needsSight, &JsonReader::boolean);
        take(json, "enemies_only", senses.enemiesOnly, &JsonReader::boolean);
        if (const auto type = json.find("looks_for")) senses.looksFor = reference(*type, world_.types);
    }

    void read(const JsonReader& json, AgentType& type) const {
        json.allowOnly({"id", "name", "parent", "description", "colour", "size", "speed", "max_health", "profile",
                        "clock", "solid", "components", "brain", "senses", "abilities", "stats"});
        if (const auto parent = json.find("parent")) type.parent = reference(*parent, world_.types);
        take(json, "description", type.description, &JsonReader::text);
        take(json, "colour", type.colour, colourFromJson);
        take(json, "size", type.size, &JsonReader::number);
        take(json, "speed", type.speed, &JsonReader::number);
        take(json, "max_health", type.maxHealth, &JsonReader::number);
        if (const auto name = json.find("profile"))
            type.profile = reference(*name, scenario_.paths.profiles, "profile");
        if (const auto clock = json.find("clock")) type.clock = reference(*clock, scenario_.schedule.clocks);
        take(json, "solid", type.solid, &JsonReader::boolean);
        readParts(json, type);
        if (const auto senses = json.find("senses")) read(*senses, type.senses.emplace(Senses{}));
        if (const auto chain = json.find("abilities")) type.abilities = references(*chain, world_.abilities);
        take(json, "stats", type.stats, statsFromJson);
    }

    void read(const JsonReader& json, Placement& placement) const {
        json.allowOnly({"id", "name", "at", "to", "type", "stats", "modifiers", "team", "components", "brain",
                        "waypoints", "count", "player"});
        readSource(json, placement);
        takeInteger(json, "count", placement.count);
        take(json, "player", placement.player, &JsonReader::boolean);
    }

    void read(const JsonReader& json, Spawner& spawner) const {
        json.allowOnly({"id", "name", "at", "to", "type", "stats", "modifiers", "team", "components", "brain",
                        "waypoints", "interval", "most_alive", "variations"});
        readSource(json, spawner);
        take(json, "interval", spawner.interval, timeFromJson);
        takeInteger(json, "most_alive", spawner.mostAlive);
        if (const auto table = json.find("variations"))
            for (const JsonReader& row : table->items()) {
                row.allowOnly({"weight", "type", "stats", "modifiers"});
                readKit(row, spawner.variations.emplace_back());
                take(row, "weight", spawner.variations.back().weight, &JsonReader::number);
            }
    }

    static void read(const JsonReader& json, Modifier& modifier) {
        json.allowOnly({"id", "name", "description", "effects"});
        take(json, "description", modifier.description, &JsonReader::text);
        if (const auto effects = json.find("effects"))
            for (const auto& [stat, source] : effects->members()) {
                source.allowOnly({"add", "factor"});
                StatEffect& effect = modifier.effects[stat];
                take(source, "add", effect.add, &JsonReader::number);
                take(source, "factor", effect.factor, &JsonReader::number);
            }
    }

    static void read(const JsonReader& json, Ability& ability) {
        json.allowOnly({"id", "name", "request", "cost", "source"});
        take(json, "request", ability.request, &JsonReader::text);
        take(json, "cost", ability.cost, &JsonReader::number);
        take(json, "source", ability.source, linesFromJson);
    }

    static void read(const JsonReader& json, BrainScript& script) {
        json.allowOnly({"id", "name", "source"});
        script.source = linesFromJson(json["source"]);
    }

    static void read(const JsonReader& json, BlockProgram& program) {
        json.allowOnly({"id", "name", "delay", "blocks"});
        take(json, "delay", program.delay, timeFromJson);
        take(json, "blocks", program.blocks, blocksFromJson);
    }

    void read(const JsonReader& json, Gate& gate) const {
        json.allowOnly({"id", "name", "terrain", "chart", "open_in"});
        if (json["terrain"].text().size() != 1) json["terrain"].fail("expected a terrain's symbol");
        gate.terrain = json["terrain"].text()[0];
        gate.chart = reference(json["chart"], scenario_.charts);
        const Chart missing;
        const Chart* chart = findById(scenario_.charts, gate.chart);
        gate.openIn = reference(json["open_in"], (chart ? *chart : missing).states, "state");
    }

    const JsonReader& json_;
    const Scenario& scenario_;
    const World& world_;
};

} // namespace

void readWorld(const JsonReader& json, Scenario& scenario) {
    json.allowOnly({"path_budget", "projectiles", "sound", "types", "modifiers", "abilities", "scripts", "programs",
                    "gates", "spawners", "agents"});
    World& world = scenario.world;
    takeInteger(json, "path_budget", world.settings.pathBudget);
    if (const auto pool = json.find("projectiles")) {
        pool->allowOnly({"initial", "most"});
        takeInteger(*pool, "initial", world.settings.initialProjectiles);
        takeInteger(*pool, "most", world.settings.maxProjectiles);
    }
    if (const auto sound = json.find("sound")) world.settings.sound = sound->choice<SoundChoice>(soundChoiceNames);
    const WorldReader reader(json, scenario);
    reader.list("modifiers", world.modifiers);
    reader.list("abilities", world.abilities);
    reader.list("scripts", world.scripts);
    reader.list("programs", world.programs);
    reader.list("types", world.types);
    reader.list("gates", world.gates);
    reader.list("spawners", world.spawners);
    reader.list("agents", world.placements);
    json.require(checkWorld(world));
}

} // namespace gridwright
