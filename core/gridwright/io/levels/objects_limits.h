// Cuts a level's objects down to what a scenario holds, so that one outsize object does not keep the level shut.
#pragma once

#include <gridwright/scenario/world.h>

namespace gridwright::levels {

/// Cuts between characters.
void shortenTo(std::size_t bytes, std::string& text);

/// Adds a note for each kind of loss. The routes' ids must count from 1.
void trimToLimits(World& world, std::vector<std::string>& notes);

} // namespace gridwright::levels
