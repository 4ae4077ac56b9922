// Reads an object layer of a Tiled map.
#pragma once

#include <gridwright/io/levels/tilesets.h>

namespace gridwright::levels {

/// A map as its layers are read: the level itself, or one of a world's.
struct TiledMap {
    TileLayout layout;
    TilesetList tilesets;
    std::string folder;   ///< From the level's.
    std::string idPrefix; ///< Makes its objects' ids unique in a world.
    Cell shift;           ///< From its own cells to the level's.
    Vec2 pixelShift;      ///< The same move in pixels.
};

/// Adds the objects to the level, and their shapes and sprites to its last layer. `offset` is the layer's, in pixels.
/// Throws a TiledError.
void readObjectLayer(pugi::xml_node group, Vec2 offset, const TiledMap& map, TiledParts& parts, Level& level);

} // namespace gridwright::levels
