// The .gridwright file: versioned JSON that diffs well, with the same bytes for the same scenario.
#pragma once

#include <gridwright/scenario/scenario.h>

namespace gridwright {

inline constexpr int scenarioFormatVersion = 2;

std::string writeScenario(const Scenario& scenario);
Result<Scenario> readScenario(std::string_view text);

} // namespace gridwright
