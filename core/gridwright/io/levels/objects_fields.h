// The properties of an object that mean something to Gridwright: those that games use for an agent, a door or a link,
// and those that an exported Tiled map adds.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

enum class Setting : std::uint8_t {
    Speed,
    Health,
    MaxHealth,
    Team,
    Facing,
    Player,
    Route,
    Open,
    Locked,
    Cost,
    OneWay,
    Low,
    Target
};

/// Letter case and word breaks do not matter, and most settings have several names: "HP" and "life" are `Health`.
std::optional<Setting> settingNamedBy(std::string_view property);

/// The usual name.
std::string_view nameOf(Setting setting);

/// The property that gives a setting, or null. One with the usual name comes first.
const Properties::value_type* findSetting(const Properties& properties, Setting setting);

/// A number by this name is a stat, whatever else the rest of the name might mean.
inline constexpr std::string_view statPrefix = "stats.";

/// Its one value, or all those of a list.
std::span<const PropertyValue> valuesOf(const Property& property);

/// What an object becomes. The first three are those of `ObjectRole`.
enum class ItemKind : std::uint8_t { Agent, Door, Link, Zone, Route, Object, Barrier, Cell };
inline constexpr std::array<std::string_view, 8> itemKindNames{"agent", "door",   "link",    "zone",
                                                               "route", "object", "barrier", "cell"};

inline constexpr const char* roleProperty = "gridwright.role";     ///< One of `itemKindNames`.
inline constexpr const char* typeProperty = "gridwright.type";     ///< An agent's, if it is not the class.
inline constexpr const char* countProperty = "gridwright.count";   ///< A crowd's.
inline constexpr const char* doorProperty = "gridwright.door";     ///< A door's name, if it is not the zone's.
inline constexpr const char* markerProperty = "gridwright.marker"; ///< False if the object's name makes no marker.
/// The properties that only carry the item's settings, and were not its own, a line each.
inline constexpr const char* settingsProperty = "gridwright.settings";

/// Null unless the object has the property, with one value of that type.
template <typename T>
const T* findValue(const Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    return found == properties.end() ? nullptr : std::get_if<T>(std::get_if<PropertyValue>(&found->second));
}

/// What an exported map says that the object is.
std::optional<ItemKind> savedKindOf(const Object& object);

/// Tiled had no lists before 1.12, so an export has "loot[0]", "loot[1]" and so on, or "loot[]" for no items.
Properties withListsSplit(const Properties& properties);
Properties withListsJoined(const Properties& properties);

/// Leaves out all that an export added.
Properties ownPropertiesOf(Properties exported);

} // namespace gridwright::levels
