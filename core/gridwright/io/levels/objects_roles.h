// What an object's properties say of the agent, the door or the link that it becomes.
#pragma once

#include <gridwright/io/levels/objects_fields.h>
#include <gridwright/scenario/world.h>

namespace gridwright::levels {

/// The colour of the type that an import makes after `earlier` others.
constexpr Colour colourOfImportedType(std::size_t earlier) {
    return teamColours[(earlier + 1) % teamColours.size()]; // The first is any type's blue.
}

/// Gives the agent its stats, team and facing, and says whether it is the player. Returns the names of the properties
/// that should have set something, but whose values cannot.
std::vector<std::string> applyAgentSettings(const Object& object, Placement& agent);

/// A flag, or any other value but an empty one: a door that is "lockedWith" a key is locked.
bool isSet(const Properties& properties, Setting setting);

/// A link without its ends, or why its cost is no cost.
Result<Link> linkSettingsOf(const Properties& properties);

} // namespace gridwright::levels
