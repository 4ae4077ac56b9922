// What a selector such as "layer=Walls", "value=16-23" or "!property=walkable" picks, and which rule a cell gets.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

/// Selectors that have a meaning of their own, and name nothing in the file.
inline constexpr std::string_view noCells = "none";
inline constexpr std::string_view emptyCells = "empty";
inline constexpr std::string_view darkCells = "dark";
inline constexpr std::string_view lightCells = "light";
inline constexpr std::string_view shapedTiles = "shaped";
inline constexpr std::string_view closedSides = "sides";

/// The parts of a selector before and after its first "=".
std::string_view kindOf(std::string_view selector);
std::string_view argumentOf(std::string_view selector);

/// What has a feature, and lies in a layer that has another if that is given.
struct Pick {
    int feature = 0;
    std::optional<int> layer;
};

/// `selector` has no "!" and no list. Empty if the level has no such thing.
std::vector<Pick> picksOf(const Level& level, const std::string& selector);

/// As the level spells it, if that differs only in letter case.
std::optional<std::string> spellingOf(const Level& level, const std::string& selector);

/// Finds the rule that applies to a cell or a shape. It passes over rules that begin with "!". A terrain of zero
/// means that none applies.
class RuleLookup {
public:
    RuleLookup(const Level& level, std::vector<MappingRule> rules, int threshold = 0);

    struct SwatchTerrains {
        TerrainId whole = 0;
        TerrainId collisionShapes = 0;
        TerrainId sides = 0;
    };
    SwatchTerrains terrainsOf(const Layer& layer, const Swatch& swatch) const;

    /// Of the last rule that selects one of them.
    TerrainId terrainOf(const FeatureIds& features) const { return terrainAt(rankOf(features)); }

    /// `terrains` says which are blocked.
    TerrainId terrainOf(const Layer& layer, const Shape& shape, const Terrains& terrains) const;

    TerrainId terrainOfEmpty() const { return terrainAt(empty_); }

private:
    int rankOf(const FeatureIds& features) const;
    TerrainId terrainAt(int rank) const { return rank == 0 ? 0 : rules_[rank - 1].terrain; }

    std::vector<MappingRule> rules_;
    std::vector<int> ranks_; ///< By feature: the number of the last rule that selects it, from 1.
    std::map<std::pair<int, int>, int> ranksInLayers_; ///< The same by a layer's feature and a swatch's.
    int threshold_;
    int dark_ = 0;
    int light_ = 0;
    int empty_ = 0;
    int sides_ = 0;
    int shaped_ = 0;
    std::optional<int> shapedFeature_;
};

} // namespace gridwright::levels
