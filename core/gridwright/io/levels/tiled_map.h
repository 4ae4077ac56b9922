// Reads Tiled maps into a level: one, or all those of a world.
#pragma once

#include <gridwright/io/levels/tiled_objects.h>

namespace gridwright::levels {

class TiledReader {
public:
    TiledReader(Level& level, const LevelFolder& folder) : level_(level), parts_(level, folder) {}

    /// A map of a world has a `path`, from the world's folder, and a `position` in pixels.
    Status read(std::string_view text, const std::string& path = {}, Vec2 position = {});

    /// Call once all are read.
    void finish();

private:
    TiledMap place(pugi::xml_node node, const std::string& path, Vec2 position);
    Palette& paletteFor(const TiledMap& map);

    Level& level_;
    TiledParts parts_;
    std::optional<TileLayout> first_;
    /// Maps with the same tilesets share their swatches, of which a level may have only so many.
    std::map<decltype(TilesetList::byFirstTile), Palette> palettes_;
    std::vector<std::string> snapped_; ///< The maps that lay between cells.
};

} // namespace gridwright::levels
