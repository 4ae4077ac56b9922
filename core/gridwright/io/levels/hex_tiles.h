// Where Tiled draws the tiles of a hexagonal map.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

/// All lengths are in pixels.
struct HexTiles {
    gridwright::Shape shape;
    Vec2 size;       ///< Of the box round a tile.
    double side = 0; ///< Of the two sides that lie along that box.

    bool inRows() const { return shape.kind == gridwright::Shape::Kind::HexRows; }

    /// The distances between columns and between rows.
    Vec2 pitch() const { return inRows() ? Vec2{size.x, (size.y + side) / 2} : Vec2{(size.x + side) / 2, size.y}; }

    Vec2 centreOf(Cell cell) const {
        const Vec2 centre = Vec2{cell.x * pitch().x, cell.y * pitch().y} + size / 2;
        return shape.isShifted(cell) ? centre + (inRows() ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2}) : centre;
    }

    Cell cellAt(Vec2 pixel) const {
        const auto scaled = [](double pixels, double step, float unit) {
            return static_cast<float>(std::clamp<double>(pixels / step, -maxSourceCoordinate, maxSourceCoordinate)) *
                   unit;
        };
        const Vec2 offset = pixel - size / 2;
        return shape.cellAt(
            {scaled(offset.x, pitch().x, shape.pitch().x), scaled(offset.y, pitch().y, shape.pitch().y)});
    }
};

} // namespace gridwright::levels
