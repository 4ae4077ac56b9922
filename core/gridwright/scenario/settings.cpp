#include <gridwright/scenario/settings.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/scenario/field_walk.h>

#include <cmath>
#include <functional>

namespace gridwright {
namespace {

/// Is given each number with its name, and returns a value to put in its place, or nothing.
using NumberVisit = std::function<std::optional<double>(const std::string& name, double value)>;

/// Whether anything in `value` was replaced.
template <typename T>
bool visitNumbers(T& value, const std::string& name, const NumberVisit& visit) {
    if constexpr (Described<T>) {
        bool replaced = false;
        forEachField(value, [&](auto& member, const Field& field) {
            replaced |= visitNumbers(member, concat(name, '.', field.key), visit);
        });
        return replaced;
    } else if constexpr (std::same_as<T, Duration>) {
        const auto seconds = visit(name, toSeconds(value));
        if (seconds) value = fromSeconds(*seconds).value_or(-oneSecond); // The edit refuses that, with the range.
        return seconds.has_value();
    } else if constexpr (std::same_as<T, double> || std::same_as<T, bool>) {
        const auto number = visit(name, value);
        if (number) value = static_cast<T>(*number);
        return number.has_value();
    } else {
        return false;
    }
}

/// A number that is replaced becomes the type's own, even if it was inherited.
bool visitNumbersOfType(const World& world, AgentType& type, const NumberVisit& visit) {
    Traits traits = traitsOf(world, type.id);
    bool replaced = false;
    forEachField(type, [&]<typename T>(T& own, const Field& field) {
        if constexpr (isInstanceOf<T, std::optional>) {
            auto& resolved = traits.*findMember<typename T::value_type, ResolvedType>(field.key);
            if (!visitNumbers(resolved, concat(type.name, '.', field.key), visit)) return;
            own = resolved;
            replaced = true;
        }
    });
    traits.stats.emplace(healthStat, traits.maxHealth);
    for (auto& [stat, value] : traits.stats) {
        if (stat == speedStat || stat == maxHealthStat) continue;
        if (!visitNumbers(value, concat(type.name, '.', stat), visit)) continue;
        type.stats[stat] = value;
        replaced = true;
    }
    return replaced;
}

Error unknownSetting(const Scenario& scenario, std::string_view name) {
    std::vector<std::string> names;
    for (Setting& setting : settingsOf(scenario))
        names.push_back(std::move(setting.name));
    return {
        concat('\'', name, "' is not a parameter, or a number of a type such as TYPE.speed", didYouMean(name, names))};
}

/// Setting one of a type's senses makes all of them its own, so its ancestors must have their values by then.
std::vector<Setting> ancestorsFirst(const World& world, std::span<const Setting> settings) {
    const auto depthOf = [&](const Setting& setting) {
        std::size_t depth = 0;
        const auto owner = std::ranges::find_if(
            world.types, [&](const AgentType& type) { return setting.name.starts_with(type.name + '.'); });
        for (const AgentType* type = owner == world.types.end() ? nullptr : &*owner; type && depth < world.types.size();
             type = findById(world.types, type->parent))
            ++depth;
        return depth;
    };
    std::vector<Setting> sorted(settings.begin(), settings.end());
    std::ranges::stable_sort(sorted, {}, depthOf);
    return sorted;
}

} // namespace

std::vector<Setting> settingsOf(const Scenario& scenario) {
    std::vector<Setting> settings;
    for (const Parameter& parameter : scenario.testing.parameters)
        if (!parameter.isOfType()) settings.push_back({parameter.name, parameter.value});
    for (AgentType type : scenario.world.types)
        visitNumbersOfType(scenario.world, type, [&](const std::string& name, double value) {
            settings.push_back({name, value});
            return std::nullopt;
        });
    return settings;
}

Result<double> readSetting(const Scenario& scenario, std::string_view name) {
    for (const Setting& setting : settingsOf(scenario))
        if (setting.name == name) return setting.value;
    return unknownSetting(scenario, name);
}

Result<Edit> editSetting(const Scenario& scenario, const Setting& setting) {
    for (Parameter parameter : scenario.testing.parameters) {
        if (parameter.name != setting.name || parameter.isOfType()) continue;
        parameter.value = setting.value;
        return Edit(putItem(std::move(parameter)));
    }
    const auto replace = [&](const std::string& name, double /*value*/) {
        return name == setting.name ? std::optional(setting.value) : std::nullopt;
    };
    for (AgentType type : scenario.world.types)
        if (setting.name.starts_with(type.name) && visitNumbersOfType(scenario.world, type, replace))
            return Edit(putItem(std::move(type)));
    return unknownSetting(scenario, setting.name);
}

Status applySettings(Scenario& scenario, std::span<const Setting> settings) {
    for (const Setting& setting : ancestorsFirst(scenario.world, settings)) {
        auto edit = editSetting(scenario, setting);
        if (!edit) return edit.error();
        if (const auto applied = applyEdit(scenario, *edit); !applied) return applied.error();
    }
    return {};
}

std::vector<Setting> settingsToMatch(Scenario scenario, const Scenario& model) {
    std::vector<Setting> wanted = settingsOf(model);
    const std::vector<Setting> own = settingsOf(scenario);
    std::erase_if(wanted, [&](const Setting& setting) { return std::ranges::count(own, setting) > 0; });
    std::vector<Setting> needed;
    for (const Setting& setting : ancestorsFirst(scenario.world, wanted))
        if (const auto value = readSetting(scenario, setting.name);
            value && *value != setting.value && applySettings(scenario, {&setting, 1}))
            needed.push_back(setting);
    return needed;
}

Overrides overridesOf(const KeptRun& test) {
    Overrides overrides{.seed = test.seed};
    for (const auto& [name, value] : test.settings)
        overrides.settings.push_back({name, value});
    return overrides;
}

Status applyOverrides(Scenario& scenario, const Overrides& overrides) {
    scenario.schedule.seed = overrides.seed.value_or(scenario.schedule.seed);
    return applySettings(scenario, overrides.settings);
}

Result<double> parseSettingValue(std::string_view text) {
    text = trimmed(text);
    if (const auto flag = parseEnum<int>(std::array<std::string_view, 2>{"false", "true"}, text)) return *flag;
    if (const auto number = parseNumber<double>(text); number && std::isfinite(*number)) return *number;
    if (const auto time = parseDuration(text)) return toSeconds(*time);
    return Error{concat('\'', text, "' is not a number, true, false or a time such as 250ms")};
}

std::string describeSettings(std::span<const Setting> settings) {
    std::string text;
    for (const auto& [name, value] : settings)
        text += concat(text.empty() ? "" : ", ", name, '=', value);
    return text;
}

} // namespace gridwright
