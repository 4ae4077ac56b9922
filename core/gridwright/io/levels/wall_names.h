// Tells when the name of a layer, a property or a value says that it marks walls.
#pragma once

#include <string_view>

namespace gridwright::levels {

/// True of "Collision", "ge_collide" or "isSolid". Any word that might narrow the meaning makes it false, as in
/// "collide_left", "one-way collision" or "Wall shadows".
bool namesWalls(std::string_view name);

/// True of "walkable" or "is_passable". Such a property marks a wall when it is false.
bool namesFloor(std::string_view name);

/// True of "ladder" or "OneWayPlatform": what a collision layer often holds beside its walls.
bool namesPassage(std::string_view name);

} // namespace gridwright::levels
