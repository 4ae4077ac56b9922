// Tells when the name of a layer, a property or a value says that it marks walls.
#pragma once

#include <gridwright/grid/moves.h>

#include <string_view>

namespace gridwright::levels {

/// True of "Collision", "ge_collide", "isSolid" or "tree collision". Any word that might narrow the meaning makes it
/// false, as in "collide_left", "one-way collision" or "Wall shadows".
bool namesWalls(std::string_view name);

/// True of "walkable" or "is_passable". Such a property marks a wall when it is false.
bool namesFloor(std::string_view name);

/// True of "ladder" or "OneWayPlatform": what a collision layer often holds beside its walls.
bool namesPassage(std::string_view name);

/// True of "sensor" or "isTrigger": a flag by which physics engines let bodies through a shape.
bool namesSensor(std::string_view name);

/// True of "canWalk" with "false", or "enter_from" with "left,up": a game's own way to keep walkers out.
bool limitsEntry(std::string_view name, std::string_view value);

/// The side that a flag such as "ge_collide_left" or "collideUp" closes.
std::optional<Direction> sideNamedBy(std::string_view name);

/// What a name or a class says of something that lies among walls.
enum class Solidity : std::uint8_t {
    Unnamed, ///< Nothing, as "" and "Rectangle 3" do.
    Solid,   ///< "wall" or "old tree".
    Open,    ///< "player", "exit" or "SpawnZone".
    Unclear, ///< "kitchen", "water" or "enemy wall".
};
Solidity solidityNamedBy(std::string_view name);

/// True of "Trees", "stone" or "outer walls", which most games would not let one cross, but not of "Tree tops".
bool namesObstacles(std::string_view name);

/// True of "Foreground", "shadows" or "Tree tops", which are mostly there to be seen.
bool namesScenery(std::string_view name);

/// True of "type" or "ground material": a property whose value says what the thing itself is, unlike "target".
bool namesKind(std::string_view name);

/// True of the wall names that only physics has, such as "Collision". "Walls" may as well be a layer of art.
bool namesCollisions(std::string_view name);

/// True of "collision_old" and "player collider", but not of "no collision" or "one-way collision".
bool mentionsCollisions(std::string_view name);

/// "true", "1" and "yes", or their opposites. Tiled had only strings at first, and many maps still use those.
std::optional<bool> flagNamedBy(std::string_view text);

/// True of "water", "moveCost" or "one-way": what may slow, stop or carry whoever walks there.
bool bearsOnMovement(std::string_view name);

} // namespace gridwright::levels
