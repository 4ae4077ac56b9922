// Paints a level by rules: its layers from the bottom up, over what the rules give to cells that nothing picks.
#pragma once

#include <gridwright/io/levels/canvas.h>
#include <gridwright/io/levels/selectors.h>

namespace gridwright::levels {

/// Where layers have cells of different sizes, the map takes the finest among those that the rules pick.
int cellSideFor(const Level& level, std::vector<MappingRule> rules, int threshold = 0);

/// `terrains` must hold those of the rules. It leaves `Level::areas` to the caller. An object that `roles` make an
/// agent, a door or a link is not painted, as it would be walled in by itself.
Result<Canvas> paintLevel(const Level& level, const std::vector<MappingRule>& rules, const Terrains& terrains, int side,
                          int threshold = 0, const std::vector<ObjectRule>& roles = {});

/// A canvas whose cells are wall where `chosen` is true of a swatch in any layer, and otherwise floor.
Result<Canvas> paintSwatches(const Level& level, int side, const std::function<bool(const Swatch&)>& chosen);

} // namespace gridwright::levels
