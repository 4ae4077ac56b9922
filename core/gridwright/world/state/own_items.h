// Bounds what agents copy from their prototypes, so that a small scenario cannot fill the memory.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/scenario/world.h>

namespace gridwright {

/// For all placed agents, and again for all clones.
inline constexpr std::size_t maxOwnItems = 10'000'000;

inline std::size_t ownItemsOf(const Prototype& prototype) {
    return prototype.waypoints.size() + prototype.stats.size() + prototype.modifiers.size();
}

inline Error tooManyOwnItems(std::string_view agents) {
    return {concat(agents, " can have at most ", maxOwnItems, " waypoints, stats and modifiers of their own in all")};
}

} // namespace gridwright
