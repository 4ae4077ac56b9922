// Maps typed as text, a row a line: `.` or a space is floor; `#`, `@` or `%` is a wall; `2` to `9` is floor of that
// cost; `S` and `G` mark the start and the goal.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

/// The terrain of the digit `cost`, which is darker with the cost.
Terrain costTerrain(int cost);

Result<Scenario> readTextGrid(std::string_view text);
Export writeTextGrid(const Scenario& scenario);

} // namespace gridwright
