#include <gridwright/io/section_json.h>

#include <gridwright/base/overloaded.h>

#include <charconv>
#include <unordered_map>

namespace gridwright {

// An area is the cell "at", and if it is larger than that, the opposite corner "to".
JsonKeys keysOf(Of<Rect>) {
    return {"at", "to"};
}

void readKeys(const JsonReader& json, Rect& area, const Scenario& scenario) {
    static constexpr Field corner("", Field::Range{0, maxMapSide - 1});
    const FieldContext context{corner, ReferenceScope(scenario)};
    const Cell at = valueFromJson<Cell>(json["at"], context);
    const auto to = json.find("to");
    area = Rect::spanning(at, to ? valueFromJson<Cell>(*to, context) : at);
}

void writeKeys(OrderedJson& json, Rect area, const Scenario& /*scenario*/) {
    json["at"] = toString(area.origin());
    if (area.size() != Size{1, 1}) json["to"] = toString(Cell{area.right() - 1, area.bottom() - 1});
}

// A gate on a zone needs no terrain, and a door no chart.
void readKeys(const JsonReader& json, Gate& gate, const Scenario& scenario) {
    readKeys<Gate>(json, gate, scenario);
    if (!json.find("zone")) static_cast<void>(json["terrain"]);
    if (!gate.door || gate.chart)
        for (const char* key : {"chart", "open_in"})
            static_cast<void>(json[key]);
}

void writeKeys(OrderedJson& json, const Gate& gate, const Scenario& scenario) {
    writeKeys<Gate>(json, gate, scenario);
    if (gate.zone && gate.terrain == Gate{}.terrain) json.erase("terrain");
    if (gate.door && !gate.chart && !gate.openIn)
        for (const char* key : {"chart", "open_in"})
            json.erase(key);
}

void fromJson(const JsonReader& json, Point& point, const FieldContext& /*context*/) {
    const std::string_view text = json.text();
    const std::size_t comma = text.find(',');
    const auto x = parseNumber<double>(trimmed(text.substr(0, comma)));
    const auto y = parseNumber<double>(trimmed(text.substr(comma + 1)));
    if (comma == std::string_view::npos || !x || !y || !(std::abs(*x) + std::abs(*y) <= maxSourceCoordinate))
        json.fail("expected a point such as \"1.5,0\"");
    point = {static_cast<float>(*x), static_cast<float>(*y)};
}

OrderedJson toJson(Point point, const FieldContext& /*context*/) {
    const auto shortest = [](float number) {
        std::array<char, 32> digits{};
        return std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    };
    return shortest(point.x) + ',' + shortest(point.y);
}

/// Text, a number, true or false, {"cell": "3,4"} or {"object": "name"}.
void fromJson(const JsonReader& json, PropertyValue& value, const FieldContext& context) {
    if (json.isText()) {
        value = json.text();
    } else if (json.json().is_boolean()) {
        value = json.boolean();
    } else if (!json.json().is_object()) {
        value = json.number();
    } else if (const auto cell = json.find("cell")) {
        json.allowOnly({"cell"});
        value = valueFromJson<Cell>(*cell, context);
    } else {
        json.allowOnly({"object"});
        value = ObjectReference{json["object"].text()};
    }
}

OrderedJson toJson(const PropertyValue& value, const FieldContext& context) {
    const Overloaded write{[&](Cell cell) {
                               return OrderedJson::object({{"cell", toJson(cell, context)}});
                           },
                           [](const ObjectReference& to) {
                               return OrderedJson::object({{"object", to.name}});
                           },
                           [](const auto& plain) { return OrderedJson(plain); }};
    return std::visit(write, value);
}

void fromJson(const JsonReader& json, Property& property, const FieldContext& context) {
    if (json.json().is_array())
        property = valueFromJson<std::vector<PropertyValue>>(json, context);
    else
        property = valueFromJson<PropertyValue>(json, context);
}

OrderedJson toJson(const Property& property, const FieldContext& context) {
    return std::visit([&](const auto& value) { return toJson(value, context); }, property);
}

void fromJson(const JsonReader& json, Components& components, const FieldContext& /*context*/) {
    components = {0};
    for (const JsonReader& name : json.items())
        components.set(name.choice<Component>(componentNames), true);
}

OrderedJson toJson(Components components, const FieldContext& /*context*/) {
    OrderedJson json = OrderedJson::array();
    for (std::size_t i = 0; i < componentNames.size(); ++i)
        if (components.has(static_cast<Component>(i))) json.push_back(componentNames[i]);
    return json;
}

/// "none", or a reference under the key of its kind, as in {"chart": "guard"}.
template <typename... Item>
void fromJson(const JsonReader& json, std::variant<std::monostate, Id<Item>...>& brain, const FieldContext& context) {
    if (json.isText() && json.text() == brainKeys[0]) return;
    const auto keys = std::span(brainKeys).subspan(1);
    if (json.isText() || json.members().size() != 1) {
        std::string forms;
        for (const std::string_view key : keys)
            forms += concat(forms.empty() ? "" : key == keys.back() ? " and " : ", ", "{\"", key, "\": ...}");
        json.fail(concat("expected \"", brainKeys[0], "\", or one of ", forms));
    }
    json.allowOnly(keys);
    const std::string key = json.members()[0].first;
    const auto readIfKey = [&]<typename Kind>(Id<Kind> none) {
        if (key == brainKeys[Brain(none).index()]) brain = valueFromJson<Id<Kind>>(json[key], context);
    };
    (readIfKey(Id<Item>()), ...);
}

OrderedJson toJson(const Brain& brain, const FieldContext& context) {
    const std::string_view key = brainKeys[brain.index()];
    return std::visit(Overloaded{[&](std::monostate) { return OrderedJson(key); },
                                 [&](auto id) {
                                     return OrderedJson{{key, toJson(id, context)}};
                                 }},
                      brain);
}

// A block's defaults depend on its kind, so it has no description.
void fromJson(const JsonReader& json, CodeBlock& block, const FieldContext& context) {
    json.allowOnly({"block", "text", "operands", "body", "else"});
    block = makeBlock(json["block"].choice<BlockKind>(blockNames));
    if (const auto text = json.find("text")) block.text = text->text();
    if (const auto operands = json.find("operands")) fromJson(*operands, block.operands, context);
    if (const auto body = json.find("body")) fromJson(*body, block.body, context);
    if (const auto otherwise = json.find("else")) fromJson(*otherwise, block.otherwise, context);
}

OrderedJson toJson(const CodeBlock& block, const FieldContext& context) {
    OrderedJson json{{"block", blockNames[static_cast<std::size_t>(block.kind)]}};
    if (block.text != blockInfo(block.kind).text || !block.text.empty()) json["text"] = block.text;
    if (!block.operands.empty()) json["operands"] = toJson(block.operands, context);
    if (!block.body.empty()) json["body"] = toJson(block.body, context);
    if (!block.otherwise.empty()) json["else"] = toJson(block.otherwise, context);
    return json;
}

// There may be a route for every agent, and a search of the list for each would take too long. So a reference to a
// route or a zone is first read and written only as an id, and the world's own `readKeys` and `writeKeys` see to its
// name.
template <typename Item>
    requires std::same_as<Item, Route> || std::same_as<Item, Zone>
void fromJson(const JsonReader& json, Id<Item>& id, const FieldContext& /*context*/) {
    if (!json.isText()) id = {static_cast<std::uint32_t>(json.integer(0, UINT32_MAX))};
}

template <typename Item>
    requires std::same_as<Item, Route> || std::same_as<Item, Zone>
OrderedJson toJson(Id<Item> id, const FieldContext& /*context*/) {
    return id.value;
}

namespace {

/// `users` were read from the array `list`. `referenceOf` gives the member of one that refers to one of `items`.
template <typename Item>
void readNamedReferences(const std::optional<JsonReader>& list, auto& users, const std::vector<Item>& items,
                         auto referenceOf) {
    if (!list) return;
    std::unordered_map<std::string_view, Id<Item>> ids;
    for (const Item& item : items)
        ids.emplace(item.name, item.id);
    auto user = users.begin();
    for (const JsonReader& source : list->items()) {
        Id<Item>& reference = referenceOf(*user++);
        const auto name = source.find(Item::kind);
        if (!name || !name->isText()) continue;
        const auto found = ids.find(name->text());
        if (found == ids.end()) name->fail(concat("there is no ", Item::kind, " named \"", name->text(), '"'));
        reference = found->second;
    }
}

template <typename Item>
void writeNamedReferences(OrderedJson& world, const char* listKey, const std::vector<Item>& items) {
    if (!world.contains(listKey)) return;
    std::unordered_map<std::uint32_t, std::string_view> names;
    for (const Item& item : items)
        names.emplace(item.id.value, item.name);
    for (OrderedJson& user : world[listKey])
        if (const auto id = user.find(std::string(Item::kind)); id != user.end())
            if (const auto name = names.find(id->template get<std::uint32_t>()); name != names.end())
                *id = name->second;
}

} // namespace

void readKeys(const JsonReader& json, World& world, const Scenario& scenario) {
    readKeys<World>(json, world, scenario);
    const auto routeOf = [](auto& user) -> Id<Route>& { return user.prototype.route; };
    readNamedReferences(json.find("agents"), world.placements, world.routes, routeOf);
    readNamedReferences(json.find("spawners"), world.spawners, world.routes, routeOf);
    readNamedReferences(json.find("gates"), world.gates, world.zones,
                        [](Gate& gate) -> Id<Zone>& { return gate.zone; });
}

void writeKeys(OrderedJson& json, const World& world, const Scenario& scenario) {
    writeKeys<World>(json, world, scenario);
    writeNamedReferences(json, "agents", world.routes);
    writeNamedReferences(json, "spawners", world.routes);
    writeNamedReferences(json, "gates", world.zones);
}

OrderedJson worldToJson(const Scenario& scenario) {
    return writeObject(scenario.world, scenario);
}

void readWorld(const JsonReader& json, Scenario& scenario) {
    // The names come first, so that an item may refer to a later one. Nothing refers to a placement.
    forEachField(scenario.world, [&json]<typename T>(T& items, const Field& field) {
        if constexpr (isInstanceOf<T, std::vector> && !std::same_as<T, std::vector<Placement>>) {
            using Item = typename T::value_type;
            const auto named = [](const JsonReader& item) { return Item{.name = item["name"].text()}; };
            if (const auto list = json.find(field.key)) items = itemsFromJson<Item>(*list, named);
        }
    });
    readObject(json, scenario.world, scenario);
    json.require(checkWorld(scenario.world));
}

} // namespace gridwright
