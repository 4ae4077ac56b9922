// Reads and writes described structs. Each type of value has one `fromJson` and one `toJson`: the general ones are
// here, and a section of the file adds overloads for its own types.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/field_walk.h>
#include <gridwright/scenario/reference_scope.h>

#include <nlohmann/json.hpp>

namespace gridwright {

using OrderedJson = nlohmann::ordered_json;
using JsonKeys = std::vector<std::string_view>;

/// The field that a value is in, or is part of.
struct FieldContext {
    const Field& field;
    ReferenceScope scope;
};

/// Several lines are an array, so that the file can be read and diffed.
inline OrderedJson linesToJson(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.push_back(text.substr(0, end));
    if (lines.empty()) return text;
    lines.push_back(text);
    return lines;
}

inline std::string linesFromJson(const JsonReader& json) {
    if (json.isText()) return json.text();
    std::string text;
    std::string_view separator;
    for (const JsonReader& line : json.items())
        text.append(std::exchange(separator, "\n")).append(line.text());
    return text;
}

/// Gives `read` each element of an array, and appends what it makes to any built-in `items`. One that was typed without
/// an id gets a free one, which is not among those that the file refers to.
template <typename Item, typename Read>
std::vector<Item> itemsFromJson(const JsonReader& json, Read read, std::vector<Item> items = {},
                                std::vector<Id<Item>> referredTo = {}) {
    const std::vector<JsonReader> sources = json.items(Item::limit);
    items.reserve(sources.size());
    for (const JsonReader& source : sources) {
        items.push_back(read(source));
        if (const auto id = items.back().id ? std::nullopt : source.find("id"))
            items.back().id = id->template id<Item>();
    }
    IdSource<Item> ids(items, std::move(referredTo));
    for (Item& item : items)
        if (!item.id) item.id = ids.next();
    return items;
}

// Plain values. A time is seconds, or text such as "250ms". A cell must lie within the field's range, if it has one.
inline void fromJson(const JsonReader& json, bool& flag, const FieldContext& /*context*/) {
    flag = json.boolean();
}

inline void fromJson(const JsonReader& json, double& number, const FieldContext& /*context*/) {
    number = json.number();
}

inline void fromJson(const JsonReader& json, std::string& text, const FieldContext& context) {
    text = context.field.has(Field::Code) ? linesFromJson(json) : json.text();
}

inline OrderedJson toJson(const std::string& text, const FieldContext& context) {
    return context.field.has(Field::Code) ? linesToJson(text) : OrderedJson(text);
}

inline void fromJson(const JsonReader& json, Duration& time, const FieldContext& /*context*/) {
    const auto read = json.isText() ? json.require(parseDuration(json.text())) : fromSeconds(json.number());
    if (!read) json.fail(concat("expected from 0 to ", maxDuration / oneSecond, " seconds"));
    time = *read;
}

inline OrderedJson toJson(Duration time, const FieldContext& /*context*/) {
    return toSeconds(time);
}

inline void fromJson(const JsonReader& json, Cell& cell, const FieldContext& context) {
    const auto read = parseCell(json.text());
    if (!read || !context.field.allows(read->x) || !context.field.allows(read->y))
        json.fail("expected a cell such as \"3,4\"");
    cell = *read;
}

inline OrderedJson toJson(Cell cell, const FieldContext& /*context*/) {
    return toString(cell);
}

inline void fromJson(const JsonReader& json, Colour& colour, const FieldContext& /*context*/) {
    const auto read = parseColour(json.text());
    if (!read) json.fail("expected a colour such as \"#0072b2\"");
    colour = *read;
}

inline OrderedJson toJson(Colour colour, const FieldContext& /*context*/) {
    return colourToString(colour);
}

inline void fromJson(const JsonReader& json, TerrainId& terrain, const FieldContext& /*context*/) {
    if (json.text().size() != 1) json.fail("expected a terrain's symbol");
    terrain = json.text()[0];
}

inline OrderedJson toJson(TerrainId terrain, const FieldContext& /*context*/) {
    return std::string(1, static_cast<char>(terrain));
}

template <std::integral Whole>
void fromJson(const JsonReader& json, Whole& number, const FieldContext& context) {
    const Field::Range own = context.field.range.value_or(Field::Range{0, INT32_MAX});
    const Field::Range range =
        context.field.has(Field::RangeOnRead) ? own : Field::Range{std::min(own.low, 0.0), INT32_MAX};
    number = static_cast<Whole>(json.integer(std::int64_t(range.low), std::int64_t(range.high)));
}

template <typename Number>
    requires std::is_arithmetic_v<Number>
OrderedJson toJson(Number number, const FieldContext& /*context*/) {
    return number;
}

template <typename Enum>
    requires std::is_enum_v<Enum>
void fromJson(const JsonReader& json, Enum& choice, const FieldContext& context) {
    choice = json.choice<Enum>(context.field.choices);
}

template <typename Enum>
    requires std::is_enum_v<Enum>
OrderedJson toJson(Enum choice, const FieldContext& context) {
    return context.field.choices[static_cast<std::size_t>(choice)];
}

// References.
template <typename Item>
void fromJson(const JsonReader& json, Id<Item>& id, const FieldContext& context) {
    if (context.field.has(Field::ById)) {
        id = json.id<Item>();
    } else if (json.isText() || context.field.has(Field::ByName)) {
        const std::span<const Item> items = context.scope.items<Item>();
        const auto found = std::ranges::find(items, json.text(), &Item::name);
        if (found == items.end()) json.fail(concat("there is no ", kindName<Item>, " named \"", json.text(), '"'));
        id = found->id;
    } else {
        id = {static_cast<std::uint32_t>(json.integer(0, UINT32_MAX))};
    }
}

/// By name where that finds it again, and else by id, as for something that is missing.
template <typename Item>
OrderedJson toJson(Id<Item> id, const FieldContext& context) {
    if (context.field.has(Field::ById)) return id.value;
    const std::span<const Item> items = context.scope.items<Item>();
    const Item* item = findById(items, id);
    if (item && &*std::ranges::find(items, item->name, &Item::name) == item) return item->name;
    return id.value;
}

// Containers.
template <typename T>
void fromJson(const JsonReader& json, std::optional<T>& value, const FieldContext& context) {
    fromJson(json, value.emplace(), context);
}

template <typename T>
OrderedJson toJson(const std::optional<T>& value, const FieldContext& context) {
    return value ? toJson(*value, context) : OrderedJson();
}

template <typename T>
T valueFromJson(const JsonReader& json, const FieldContext& context) {
    T value{};
    fromJson(json, value, context);
    return value;
}

template <typename T>
void fromJson(const JsonReader& json, std::vector<T>& list, const FieldContext& context) {
    const auto read = [&context](const JsonReader& element) { return valueFromJson<T>(element, context); };
    if constexpr (requires { T::limit; }) {
        list = itemsFromJson<T>(json, read);
    } else {
        list.clear();
        std::ranges::transform(json.items(), std::back_inserter(list), read);
    }
}

template <typename T>
OrderedJson toJson(const std::vector<T>& list, const FieldContext& context) {
    OrderedJson json = OrderedJson::array();
    for (const T& element : list)
        json.push_back(toJson(element, context));
    return json;
}

template <typename T>
void fromJson(const JsonReader& json, std::map<std::string, T, std::less<>>& named, const FieldContext& context) {
    for (const auto& [name, value] : json.members())
        fromJson(value, named[name], context);
}

template <typename T>
OrderedJson toJson(const std::map<std::string, T, std::less<>>& named, const FieldContext& context) {
    OrderedJson::object_t json;
    for (const auto& [name, value] : named)
        json.emplace_back(name, toJson(value, context)); // The names differ, so it need not search for each.
    return json;
}

// Objects. A type that has `keysOf`, `readKeys` and `writeKeys` can be an object of its own, or share its owner's.
template <typename T>
concept HasKeys = Described<T> || requires { keysOf(Of<T>()); };

template <Described Struct>
JsonKeys keysOf(Of<Struct>) {
    JsonKeys keys;
    forEachMember<Struct>([&keys]<typename T>(T Struct::*, const Field& field) {
        if constexpr (HasKeys<T>)
            if (field.key.empty()) std::ranges::copy(keysOf(Of<T>()), std::back_inserter(keys));
        const std::string_view key = field.group.key.empty() ? field.key : field.group.key;
        if (!key.empty() && std::ranges::count(keys, key) == 0) keys.push_back(key);
    });
    return keys;
}

/// The value of one of `fields` in the object `json`, or in its group's object. Nothing if it is left out.
inline std::optional<JsonReader> findField(const JsonReader& json, const Field& field, std::span<const Field> fields) {
    if (field.group.key.empty()) return field.has(Field::Required) ? json[field.key] : json.find(field.key);
    const auto group = json.find(field.group.key);
    if (!group) return std::nullopt;
    JsonKeys keys;
    for (const Field& other : fields)
        if (other.group.key == field.group.key) keys.push_back(other.key);
    group->allowOnly(keys);
    return group->find(field.key);
}

template <Described Struct>
void readKeys(const JsonReader& json, Struct& whole, const Scenario& scenario) {
    forEachField(whole, [&]<typename T>(T& member, const Field& field) {
        if constexpr (HasKeys<T>)
            if (field.key.empty()) return readKeys(json, member, scenario);
        if (const auto value = findField(json, field, fieldsOf<Struct>))
            fromJson(*value, member, FieldContext{field, {scenario, whole}});
    });
}

template <Described Struct>
void writeKeys(OrderedJson& json, const Struct& whole, const Scenario& scenario) {
    [[maybe_unused]] static const Struct defaults{}; // GCC 12 overlooks its use in the lambda.
    forEachMember<Struct>([&]<typename T>(T Struct::*member, const Field& field) {
        if constexpr (HasKeys<T>)
            if (field.key.empty()) return writeKeys(json, whole.*member, scenario);
        if (!field.has(Field::Required) && !field.has(Field::AlwaysSaved) && whole.*member == defaults.*member) return;
        OrderedJson& owner = field.group.key.empty() ? json : json[field.group.key];
        owner[field.key] = toJson(whole.*member, FieldContext{field, {scenario, whole}});
    });
}

template <HasKeys T>
void readObject(const JsonReader& json, T& value, const Scenario& scenario) {
    static const JsonKeys keys = keysOf(Of<T>());
    json.allowOnly(keys);
    readKeys(json, value, scenario);
}

template <HasKeys T>
OrderedJson writeObject(const T& value, const Scenario& scenario) {
    OrderedJson json = OrderedJson::object();
    writeKeys(json, value, scenario);
    return json;
}

template <HasKeys T>
void fromJson(const JsonReader& json, T& value, const FieldContext& context) {
    readObject(json, value, context.scope.scenario);
}

template <HasKeys T>
OrderedJson toJson(const T& value, const FieldContext& context) {
    return writeObject(value, context.scope.scenario);
}

} // namespace gridwright
