// Turns a level into a map, by rules that give terrains to its layers, tiles, values or colours.
#pragma once

#include <gridwright/io/levels/load_level.h>
#include <gridwright/io/levels/selectors.h>

namespace gridwright::levels {

/// What a user can choose from. Broad kinds such as layers come first, and within a kind the commonest feature.
std::vector<const Feature*> listFeatures(const Level& level);

/// The mapping's rules, or else the file's, with one selector each, spelled as the level spells it. An error says in
/// its first sentence why there are none, and then names the candidates.
Result<std::vector<MappingRule>> resolveRules(const Level& level, const Mapping& mapping);

/// A higher layer covers a lower one, and within a layer a later rule beats an earlier. The map's table starts as
/// `terrains`, and gains what the rules need from the level's. Objects keep the numbered names that they have in
/// `earlier`, which is what the last import of this level gave.
Result<ImportedMap> applyMapping(const Level& level, const Mapping& mapping, Terrains terrains,
                                 const World& earlier = {});

/// The maps of a world, in cells that are `units` wide.
std::vector<WorldMap> worldMapsOf(const Level& level, int units);

} // namespace gridwright::levels
