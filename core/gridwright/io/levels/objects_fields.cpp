#include <gridwright/io/levels/objects_fields.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

namespace gridwright::levels {
namespace {

/// In the order of `Setting`, each with its usual name first.
constexpr std::array<std::array<std::string_view, 6>, 13> settingSpellings{{
    {"speed", "movespeed", "walkspeed"},
    {"health", "hp", "life", "hitpoints"},
    {"maxHealth", "maxhp", "maxlife"},
    {"team"},
    {"facing", "direction", "dir"},
    {"player", "isplayer"},
    {"route", "path", "patrol", "waypoints", "patrolpath", "patrolroute"},
    {"open", "isopen", "opened"},
    {"locked", "islocked", "lockedwith"},
    {"cost"},
    {"oneWay", "isoneway"},
    {"low"},
    {"to", "target", "targets", "destination", "link", "exit"},
}};

} // namespace

std::optional<Setting> settingNamedBy(std::string_view property) {
    std::string joined(property);
    std::erase_if(joined, [](char c) { return c == '_' || c == '-' || c == ' '; });
    for (std::size_t i = 0; i < settingSpellings.size() && !joined.empty(); ++i)
        if (parseEnum<int>(settingSpellings[i], joined)) return static_cast<Setting>(i);
    return std::nullopt;
}

std::string_view nameOf(Setting setting) {
    return settingSpellings[static_cast<int>(setting)].front();
}

const Properties::value_type* findSetting(const Properties& properties, Setting setting) {
    auto found = properties.find(nameOf(setting));
    if (found == properties.end())
        found = std::ranges::find_if(properties, [=](const auto& one) { return settingNamedBy(one.first) == setting; });
    return found == properties.end() ? nullptr : &*found;
}

std::span<const PropertyValue> valuesOf(const Property& property) {
    if (const auto* one = std::get_if<PropertyValue>(&property)) return {one, 1};
    return std::get<std::vector<PropertyValue>>(property);
}

std::optional<ItemKind> savedKindOf(const Object& object) {
    const auto* role = findValue<std::string>(object.data.properties, roleProperty);
    return role ? parseEnum<ItemKind>(itemKindNames, trimmed(*role)) : std::nullopt;
}

Properties withListsSplit(const Properties& properties) {
    Properties split;
    for (const auto& [name, property] : properties) {
        const auto values = valuesOf(property);
        if (std::holds_alternative<PropertyValue>(property)) {
            split[name] = property;
            continue;
        }
        if (values.empty()) split[name + "[]"] = PropertyValue();
        for (std::size_t i = 0; i < values.size(); ++i)
            split[concat(name, '[', i, ']')] = values[i];
    }
    return split;
}

Properties withListsJoined(const Properties& properties) {
    Properties joined;
    std::map<std::string, std::map<int, PropertyValue>> lists;
    for (const auto& [name, property] : properties) {
        const std::size_t open = name.ends_with(']') ? name.rfind('[') : std::string::npos;
        const auto* value = open == std::string::npos ? nullptr : std::get_if<PropertyValue>(&property);
        const auto index = value ? parseNumber<int>(name.substr(open + 1, name.size() - open - 2)) : std::nullopt;
        if (index)
            lists[name.substr(0, open)][*index] = *value;
        else if (name.ends_with("[]"))
            lists[name.substr(0, open)];
        else
            joined[name] = property;
    }
    for (const auto& [name, items] : lists) {
        auto& list = joined[name].emplace<std::vector<PropertyValue>>();
        for (const auto& item : items)
            list.push_back(item.second);
    }
    return joined;
}

Properties ownPropertiesOf(Properties exported) {
    if (const auto* settings = findValue<std::string>(exported, settingsProperty)) {
        const std::string names = *settings;
        for (const std::string_view name : splitFields(names, "\n"))
            exported.erase(std::string(name));
    }
    std::erase_if(exported, [](const auto& entry) { return entry.first.starts_with("gridwright."); });
    return exported;
}

} // namespace gridwright::levels
