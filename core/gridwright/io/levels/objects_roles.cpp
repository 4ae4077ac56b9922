#include <gridwright/io/levels/objects_roles.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects_items.h>
#include <gridwright/io/levels/tiled_properties.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// Tiled had only strings at first, so a setting's number may be one.
std::optional<double> settingNumberOf(const Property& property) {
    const auto* value = std::get_if<PropertyValue>(&property);
    if (const auto* number = std::get_if<double>(value)) return *number;
    const auto* text = std::get_if<std::string>(value);
    const auto number = text ? parseNumber<double>(trimmed(*text)) : std::nullopt;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<double> facingOf(const Property& property) {
    constexpr std::array<std::string_view, 8> words{"right", "down", "left", "up", "east", "south", "west", "north"};
    if (const auto degrees = settingNumberOf(property))
        return std::abs(*degrees) <= 360 ? *degrees : std::fmod(*degrees, 360);
    const auto* text = std::get_if<std::string>(std::get_if<PropertyValue>(&property));
    const auto index = text ? parseEnum<int>(words, trimmed(*text)) : std::nullopt;
    return index ? std::optional(90.0 * (*index % 4)) : std::nullopt;
}

/// False if the value cannot be used.
bool applySetting(Setting setting, const Property& property, Placement& agent) {
    Prototype& prototype = agent.prototype;
    const double number = settingNumberOf(property).value_or(-1);
    if (setting == Setting::Player) {
        agent.player = flagOf(property).value_or(agent.player);
        return flagOf(property).has_value();
    }
    if (setting == Setting::Facing) {
        prototype.facing = facingOf(property).value_or(prototype.facing);
        return facingOf(property).has_value();
    }
    if (setting == Setting::Team) {
        if (number < 0 || number > maxTeam || number != std::floor(number)) return false;
        prototype.team = static_cast<int>(number);
        return true;
    }
    if (setting == Setting::Speed ? number < 0 || number > maxSpeed : number <= 0) return false;
    prototype.stats[std::string(nameOf(setting))] = number;
    return true;
}

} // namespace

std::vector<std::string> applyAgentSettings(const Object& object, Placement& agent) {
    const Properties& properties = object.data.properties;
    Stats& stats = agent.prototype.stats;
    agent.player = equalIgnoringCase(ruleClassOf(object), "player");
    agent.prototype.facing = std::fmod(object.rotation, 360);

    const auto isListItem = [exported = savedKindOf(object).has_value()](std::string_view name) {
        return exported && name.ends_with(']');
    };
    std::vector<std::string> unusable;
    std::vector<const Properties::value_type*> taken;
    for (const Setting setting :
         {Setting::Speed, Setting::Health, Setting::MaxHealth, Setting::Team, Setting::Facing, Setting::Player})
        if (const auto* found = taken.emplace_back(findSetting(properties, setting)))
            if (!applySetting(setting, found->second, agent)) unusable.push_back(found->first);
    for (const auto& entry : properties) {
        const auto* number = std::get_if<double>(std::get_if<PropertyValue>(&entry.second));
        std::string_view name = entry.first;
        if (!number || name.starts_with("gridwright.") || isListItem(name) || std::ranges::count(taken, &entry) > 0)
            continue;
        if (name.starts_with(statPrefix)) name.remove_prefix(statPrefix.size());
        if (checkName(name)) stats.emplace(name, *number);
    }
    // Health is held to the maximum, which would otherwise be the type's.
    if (const auto health = stats.find(healthStat); health != stats.end() && health->second > 0)
        stats.emplace(maxHealthStat, health->second);
    return unusable;
}

bool isSet(const Properties& properties, Setting setting) {
    const auto* found = findSetting(properties, setting);
    return found && flagOf(found->second).value_or(found->second != Property() && !valuesOf(found->second).empty());
}

Result<Link> linkSettingsOf(const Properties& properties) {
    Link link{.oneWay = isSet(properties, Setting::OneWay)};
    if (const auto* cost = findSetting(properties, Setting::Cost))
        link.cost = settingNumberOf(cost->second).value_or(-1);
    if (link.cost < 0 || link.cost > maxLinkCost)
        return Error{concat("a link's cost must be a number from 0 to ", static_cast<int>(maxLinkCost))};
    return link;
}

} // namespace gridwright::levels
