// Turns a level's objects into markers, zones, routes, agents, doors and links.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/load_level.h>

namespace gridwright::levels {

/// The objects that one `ObjectRule` picks. An object with no class goes by its name, or else by its layer's.
struct ObjectClass {
    std::string name;
    std::vector<const Object*> objects;
    bool byName = false; ///< None of them has a class.
};

/// By name, with true classes first.
std::vector<ObjectClass> listClasses(const Level& level);

/// The rule that applies to a class, in any letter case if none names it exactly, or null. A later rule wins.
const ObjectRule* findObjectRule(const std::vector<ObjectRule>& rules, std::string_view className);

/// By the rule for its class, or else by what a file that Gridwright exported says.
std::optional<ObjectRole> roleOf(const Object& object, const std::vector<ObjectRule>& rules);

/// Refuses a rule for a class that the level lacks. `bringObjects` lets it pass, as a re-import must.
Status checkObjectRules(const Level& level, const std::vector<ObjectRule>& rules);

/// A sentence that counts what came along, or nothing. `bringObjects` adds it to the notes.
std::string noteOnObjects(const ImportedMap& imported);

/// Adds to a map whose grid, terrains and shape are made. A cell of it is `side` of the level's units wide.
Status bringObjects(const Level& level, const Mapping& mapping, int side, ImportedMap& imported,
                    const World& earlier = {});

} // namespace gridwright::levels
