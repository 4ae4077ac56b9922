// What the user is told of a mapping: its walls, and whatever else bears on movement and was not used.
#pragma once

#include <gridwright/io/levels/canvas.h>

namespace gridwright::levels {

/// The first says what the walls are. `canvas` is what the rules painted, with cells of `side` units.
std::vector<std::string> notesOnMapping(const Level& level, const Mapping& mapping,
                                        const std::vector<MappingRule>& rules, const Terrains& terrains,
                                        const Canvas& canvas, int side);

} // namespace gridwright::levels
