// The parts of `checkWorld` that others need on their own.
#pragma once

#include <gridwright/scenario/world.h>

namespace gridwright {

inline constexpr std::size_t maxLineage = 32;

/// The type and its ancestors. A cycle makes it longer than `maxLineage`.
std::vector<const AgentType*> lineageOf(const World& world, Id<AgentType> id);

/// As `checkWorld`, but far quicker, for a world that passed before one of its placements was added or changed.
Status checkPlacement(const World& world, const Placement& edited);

} // namespace gridwright
