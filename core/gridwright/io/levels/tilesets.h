// What a Tiled map's tilesets say about its tiles.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/load_level.h>
#include <gridwright/io/levels/tiled_document.h>

#include <map>

namespace gridwright::levels {

/// The properties by which the tiles of an exported map carry their terrains.
inline constexpr const char* symbolProperty = "gridwright.symbol";
inline constexpr const char* colourProperty = "gridwright.colour";
inline constexpr const char* costProperty = "gridwright.cost";

/// Loads a tileset or a template that the map names. Without it the map still opens, with a note. One that
/// cannot be decoded throws a TiledError.
bool loadPart(TiledDocument& document, Level& level, const FileReader& read, const std::string& written,
              const char* kind);

/// Makes features of the properties of a tile, a layer or an object, and adds rules for those that mark walls.
FeatureIds readProperties(pugi::xml_node node, Level& level);

class Tilesets {
public:
    Tilesets(pugi::xml_node map, Level& level, const FileReader& read);

    /// `gid` is a cell's number, with its flip bits.
    Swatch describe(std::uint32_t gid) const;

    /// The point of a tile object that its x and y give, from 0,0 at its top left to 1,1.
    Vec2 anchorOf(std::uint32_t gid, bool isometric) const;

private:
    struct Tileset {
        std::string name;
        std::string alignment;
        std::map<std::uint32_t, FeatureIds> tiles;
    };

    void readTileset(pugi::xml_node node, Tileset& tileset);
    void useExportedTerrains();
    const std::pair<const std::uint32_t, Tileset>* holderOf(std::uint32_t tile) const;

    Level& level_;
    std::map<std::uint32_t, Tileset> byFirstTile_;
    std::vector<std::pair<std::string, Terrain>> exported_; ///< Selectors of tiles that carry a terrain.
};

} // namespace gridwright::levels
