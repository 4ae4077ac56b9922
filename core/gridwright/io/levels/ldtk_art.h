// Lays out the sprites of an LDtk level as its editor draws them.
#pragma once

#include <gridwright/io/levels/ldtk_definitions.h>

namespace gridwright::levels::ldtk {

class ArtReader {
public:
    /// `folder` leads from the level's file to the project's, from where pictures are named.
    ArtReader(Level& level, Definitions& definitions, std::string folder)
        : level_(level), definitions_(definitions), folder_(std::move(folder)) {}

    /// The colour and the picture behind a level that covers `area`.
    void addBackground(const JsonReader& json, Rect area, LayerArt& art);

    /// A layer's own tiles and those that its rules made.
    void addTiles(const JsonReader& layer, Vec2 origin, LayerArt& art);

    void addEntity(const JsonReader& entity, const Box& box, Vec2 pivot, LayerArt& art);

    /// Call once all is read, with the art of the lowest layer.
    void finish(LayerArt& lowest);

private:
    /// Nothing for an empty path.
    std::optional<int> pictureAt(const std::string& path);

    /// Covers `box` with copies of the sprite's part, at its own size. `pivot` says where a whole copy lies.
    void addRepeated(const Sprite& sprite, const Box& box, Vec2 pivot, LayerArt& art);
    void addSlices(const Sprite& sprite, const Box& box, const std::array<int, 4>& borders, LayerArt& art);

    Level& level_;
    Definitions& definitions_;
    std::string folder_;
    std::vector<std::pair<Rect, Colour>> backgrounds_;
    double repeatsLeft_ = 1'000'000; ///< Past these a tile is stretched, so that a small file cannot fill the memory.
};

} // namespace gridwright::levels::ldtk
