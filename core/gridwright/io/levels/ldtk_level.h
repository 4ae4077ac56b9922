// Reads the layers and entities of LDtk's levels.
#pragma once

#include <gridwright/io/levels/ldtk_art.h>

namespace gridwright::levels::ldtk {

/// The member that holds an IntGrid layer's cells.
inline constexpr std::string_view valuesKey = "intGridCsv";

/// Adds any number of levels to one `Level`, in which the layers of one name become one.
class LevelReader {
public:
    LevelReader(const JsonReader& project, Level& level);
    LevelReader(const LevelReader&) = delete;

    /// Returns the pixels that the level covers, when its top left is at `origin`.
    Rect read(const JsonReader& json, Cell origin);

    /// Call once, after the last level.
    Status finish();

private:
    struct NamedLayer {
        std::size_t index = 0;
        std::optional<Palette> values;
        std::map<std::string, FeatureIds> entities; ///< The features of each kind that it holds.
    };

    NamedLayer& layerFor(const JsonReader& json);
    void readLayer(const JsonReader& json, Cell origin);
    Block newBlock(const JsonReader& layer, Cell origin);
    Block readValues(const JsonReader& layer, Cell origin, Palette& palette);
    Block readTiles(const JsonReader& layer, Cell origin, bool placedByHand);
    std::uint32_t stackOf(std::uint32_t below, const TilesetDefinition& tileset, int tile, bool placedByHand);
    void readEntity(const JsonReader& json, Vec2 origin, int side, NamedLayer& layer);

    Swatch describeValue(const std::string& layer, std::uint32_t value);
    /// Finds or adds the feature `kind=name`, which marks walls if the name says so.
    int namedFeature(std::string_view kind, const std::string& name);
    void addValueRules(const std::string& layer);
    void addEntityRules(const std::string& name, const NamedLayer& layer);

    Level& level_;
    Definitions definitions_;
    ArtReader art_;
    std::map<std::string, NamedLayer> layers_;
    int gridSize_ = 0; ///< The finest of any layer.

    /// A cell may hold several tiles, so the palette of tiles numbers each stack of them. The first is the empty one.
    std::vector<Swatch> stacks_{{.empty = true}};
    std::map<std::tuple<std::uint32_t, const TilesetDefinition*, int, bool>, std::uint32_t> stackNumbers_;
    Palette tiles_;
};

} // namespace gridwright::levels::ldtk
