// The limits on what one zone, route or object holds. `checkWorld` refuses more, and an import trims to them.
#pragma once

#include <cstddef>

namespace gridwright {

inline constexpr std::size_t maxRoutePoints = 10'000;
inline constexpr std::size_t maxProperties = 1000;
inline constexpr std::size_t maxPropertyListSize = 100'000;
inline constexpr std::size_t maxPropertyTextBytes = 1'000'000;
inline constexpr std::size_t maxObjectLabelBytes = 1000; ///< A class, a property's name or a source's id.

} // namespace gridwright
