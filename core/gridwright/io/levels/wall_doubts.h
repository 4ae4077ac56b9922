// Tells when the walls that a file seems to mark may not be its game's, so that the user must be asked.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

/// Adds to the level's doubts, once its features are counted. If only its floors are marked, it adds the rule that the
/// rest is wall.
void weighWalls(Level& level);

} // namespace gridwright::levels
