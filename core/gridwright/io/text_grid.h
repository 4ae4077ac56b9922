// Maps typed as text, a row a line: `.` or a space is floor; `#`, `@` or `%` is a wall; `2` to `9` is floor of that
// cost; `S` and `G` mark the start and the goal.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

/// The terrain of the digit `cost`, which is darker with the cost.
Terrain costTerrain(int cost);

/// Takes UTF-8 with any line ends. `S` and `G` become the first query's ends, and an error gives the line.
Result<Scenario> readTextGrid(std::string_view text);

/// Costs are rounded to a digit, which the losses say.
Export writeTextGrid(const Scenario& scenario);

} // namespace gridwright
