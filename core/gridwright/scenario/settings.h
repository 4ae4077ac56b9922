// The numbers of a scenario that can be set by name: its parameters, and its types' fields and stats.
#pragma once

#include <gridwright/scenario/edit.h>

namespace gridwright {

/// A name is as in "alertness", "guard.speed" or "guard.senses.radius". A flag is 0 or 1, and a time is in seconds.
struct Setting {
    std::string name;
    double value = 0;

    bool operator==(const Setting&) const = default;
};

/// What one run has in place of the scenario's own values.
struct Overrides {
    std::vector<Setting> settings;
    std::optional<std::uint64_t> seed;

    bool operator==(const Overrides&) const = default;
};

Overrides overridesOf(const KeptRun& test);
Status applyOverrides(Scenario& scenario, const Overrides& overrides);

/// All that can be set, with their values. A type's include what it inherits.
std::vector<Setting> settingsOf(const Scenario& scenario);
/// Fails for a name that the scenario lacks, and suggests another.
Result<double> readSetting(const Scenario& scenario, std::string_view name);
/// Applying the edit fails if the value is outside its field's range.
Result<Edit> editSetting(const Scenario& scenario, const Setting& setting);
/// Their order does not matter.
Status applySettings(Scenario& scenario, std::span<const Setting> settings);
/// Those that give `scenario` the values of `model`, as far as it has their names.
std::vector<Setting> settingsToMatch(Scenario scenario, const Scenario& model);

/// Reads a number, "true", "false", or a time such as "250ms".
Result<double> parseSettingValue(std::string_view text);
/// Gives "guard.speed=2, alertness=0.5".
std::string describeSettings(std::span<const Setting> settings);

} // namespace gridwright
