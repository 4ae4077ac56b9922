// How many barriers a scenario may have.
#pragma once

#include <gridwright/base/result.h>

#include <cstdint>

namespace gridwright {

/// With the largest map and the most links, they still fit in a file that can be opened.
inline constexpr std::int64_t maxBarriers = 5'000'000;

Status checkBarrierCount(std::int64_t count);

} // namespace gridwright
