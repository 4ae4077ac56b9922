// How a level looks: which part of which picture is drawn where. Positions are pixels of the level as its own editor
// shows it. The core only describes this, and reads no picture.
#pragma once

#include <gridwright/grid/geometry.h>
#include <gridwright/grid/terrain.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace gridwright::levels {

/// A position or an offset that need not be whole.
struct Vec2 {
    double x = 0;
    double y = 0;

    Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
    Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
};

/// Takes 0,0 to `origin`, and the two unit steps to `xAxis` and `yAxis`.
struct Affine {
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};
    Vec2 origin;

    Vec2 operator()(Vec2 point) const { return origin + xAxis * point.x + yAxis * point.y; }
};

struct Picture {
    std::string path;                  ///< As `Level::addPart` gives it. Empty if it is embedded.
    std::string embedded;              ///< The bytes of a picture file.
    std::optional<Colour> transparent; ///< Pixels of this colour are not drawn.
};

/// Which tile of a picture that is cut into rows of equal tiles.
struct SheetIndex {
    std::uint32_t tile = 0;
    int margin = 0;
    int spacing = 0;
};

struct Sprite {
    int picture = 0; ///< An index in `Art::pictures`.
    Rect part;       ///< Of the picture. If it is empty, the whole.
    /// From the part's own pixels, with 0,0 at its top left. It holds any flip, turn, scale and offset.
    Affine placement;
    float opacity = 1;
    /// If it is set, `part` gives only the size. As in Tiled, the picture's own width says where a row ends.
    std::optional<SheetIndex> inSheet;
    int object = -1; ///< The index in `Level::objects` of the tile object or entity that it shows, if any.

    Rect partOfPicture(int width) const {
        if (!inSheet) return part;
        const auto [tile, margin, spacing] = *inSheet;
        const auto columns =
            static_cast<std::uint32_t>(std::max(1, (width - margin + spacing) / (part.width + spacing)));
        const auto start = [this](std::int64_t index, int length) {
            constexpr std::int64_t beyondAnyPicture = 1 << 24;
            return static_cast<int>(std::min(inSheet->margin + index * (length + inSheet->spacing), beyondAnyPicture));
        };
        return Rect::at({start(tile % columns, part.width), start(tile / columns, part.height)}, part.size());
    }
};

struct LayerArt {
    bool visible = true;
    float opacity = 1;
    Colour tint = 0xffffff; ///< Multiplies its colours.
    Vec2 offset;            ///< Moves the sprites of its cells. It leaves out what `Block::origin` already has.
    /// Tile objects, image layers and LDtk's tiles, from the bottom up. They are drawn above the layer's cells.
    std::vector<Sprite> sprites;
};

struct Art {
    std::vector<Picture> pictures; ///< With none, the level has no art.
    std::optional<Colour> background;
    /// From the plane of `Level::cellShape`, in the level's units, to pixels.
    Affine toPixels;
    /// Cells are drawn from the top of the picture down, and from its left, unless these say otherwise.
    bool drawsUpwards = false;
    bool drawsLeftwards = false;
};

} // namespace gridwright::levels
