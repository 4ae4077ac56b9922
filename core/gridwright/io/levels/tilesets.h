// What Tiled's tilesets say about their tiles: how they look, what they are and what they cover.
#pragma once

#include <gridwright/io/levels/tile_layout.h>
#include <gridwright/io/levels/tiled_properties.h>

namespace gridwright::levels {

/// The properties by which the tiles of an exported map carry their terrains.
inline constexpr const char* symbolProperty = "gridwright.symbol";
inline constexpr const char* colourProperty = "gridwright.colour";
inline constexpr const char* costProperty = "gridwright.cost";

/// An `image` element. Its picture joins the level's art when a sprite first needs it.
struct TiledImage {
    /// `folder` leads from the level's to that of the file that holds the element.
    TiledImage(pugi::xml_node image, const std::string& folder);

    std::optional<int> addTo(Level& level) const;

    Picture picture; ///< Its path is from the level's folder.
    Size size;       ///< Empty if the file does not say.

private:
    mutable std::optional<int> index_;
};

struct Tile {
    std::string className;
    Properties properties; ///< Its own.
    std::optional<TiledImage> image;
    Rect part;                               ///< Of `image`.
    std::optional<std::uint32_t> firstFrame; ///< Of its animation.
    std::vector<Shape> collisionShapes;      ///< In its own pixels.
    bool carriesTerrain = false;
};

struct Tileset {
    const Tile& tile(std::uint32_t id) const;

    /// Of a tile's picture.
    Vec2 sizeOf(std::uint32_t id) const;

    /// With no placement yet.
    std::optional<Sprite> spriteOf(std::uint32_t id, Level& level) const;

    std::string name;
    std::string className;
    Properties properties; ///< With its class's defaults.
    std::string alignment;
    Size tileSize;
    int margin = 0;
    int spacing = 0;
    Vec2 offset;
    bool fillsCells = false; ///< In a tile layer its tiles are scaled to the map's.
    bool keepsAspect = false;
    std::optional<TiledImage> image; ///< Of all its tiles, unless each has its own.
    std::map<std::uint32_t, Tile> tiles;
};

/// What a cell's or an object's number stands for.
struct TileRef {
    const Tileset* tileset = nullptr; ///< Null if the number is below every tileset's.
    std::uint32_t id = 0;             ///< In the tileset.
    std::uint32_t gid = 0;            ///< With the bits that flip and turn it.

    /// From the tile's own pixels to a picture in which it is drawn to fill `box`.
    Affine placementIn(const Box& box, const TileLayout& layout) const;

    /// The point of a tile object that its x and y give, from 0,0 at its top left to 1,1.
    Vec2 anchor(const TileLayout& layout) const;
};

/// The tilesets that a map or a template lists, by their first numbers.
struct TilesetList {
    TileRef find(std::uint32_t gid) const;

    std::map<std::uint32_t, const Tileset*> byFirstTile;
};

/// Reads the files that maps share, each once. Its functions throw a TiledError.
class TiledParts {
public:
    TiledParts(Level& level, const LevelFolder& folder)
        : properties(level, folder, copies), level_(level), folder_(folder) {}

    struct Template {
        TiledDocument document;
        TilesetList tilesets;
        Properties properties;
    };

    /// `folder` leads from the level's to that of the map or the template.
    TilesetList tilesetsOf(pugi::xml_node owner, const std::string& folder);

    /// `path` is from the level's folder.
    const Template& templateAt(const std::string& path);

    /// The features of a tile whose class and properties, with what they inherit, are these.
    FeatureIds featuresOf(TileRef ref, std::string_view className, const Properties& inherited);

    /// The tile's collision shapes, moved from its own pixels.
    std::vector<Shape> collisionShapesOf(TileRef ref, const Affine& toPlane);

    /// A tile as a cell holds it.
    Swatch describe(TileRef ref, const TileLayout& layout);

    /// Call once all is read. If the map was exported from here, its tiles get their terrains back.
    void finish();

    CopyBudget copies;
    PropertyReader properties;

private:
    void useExportedTerrains();
    void loadPart(TiledDocument& document, const std::string& path, const char* kind,
                  const std::function<void()>& read);
    void readTileset(pugi::xml_node node, const std::string& folder, Tileset& tileset);
    void readTile(pugi::xml_node node, const std::string& folder, const std::optional<Affine>& grid, Tileset& tileset);

    Level& level_;
    const LevelFolder& folder_;
    std::map<std::string, Tileset> tilesets_; ///< By path, or by text if it is embedded.
    std::map<std::string, Template> templates_;
    std::vector<std::string> leftOut_;
    std::vector<std::pair<std::string, Terrain>> exported_; ///< Selectors of tiles that carry a terrain.
};

} // namespace gridwright::levels
