// Turns a level's objects into markers, zones, routes, agents, doors and links.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/load_level.h>

namespace gridwright::levels {

/// Adds to a map whose grid, terrains and shape are made. A cell of it is `side` of the level's units wide.
Status bringObjects(const Level& level, const Mapping& mapping, int side, ImportedMap& imported);

} // namespace gridwright::levels
