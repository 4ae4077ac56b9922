// Where Tiled draws the cells and the objects of a map, in each of its orientations.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/tiled_document.h>

namespace gridwright::levels {

/// `inner`, and then `outer`.
Affine chained(const Affine& outer, const Affine& inner);
Affine inverseOf(const Affine& affine);
Affine movingBy(Vec2 offset);
Affine scalingBy(Vec2 factors);

/// Clockwise. Right angles give exact zeros.
Affine turningBy(double degrees);

/// The same without its move, which is how it acts on an offset.
inline Affine linearPartOf(const Affine& affine) {
    return {affine.xAxis, affine.yAxis};
}

/// Rounds away the errors of the arithmetic, so that what was drawn on a cell's edge stays on it.
Points mapped(Points points, const Affine& affine);

/// From the pixels in which objects are saved to those of an isometric picture, `rows` tiles high.
Affine isometricProjection(Vec2 tile, int rows);

struct TileLayout {
    enum class Orientation : std::uint8_t { Orthogonal, Isometric, Oblique, Hexagonal, Staggered };

    /// Throws a TiledError.
    explicit TileLayout(pugi::xml_node map);

    /// Tiles are then upright pictures, which stand on one cell however tall they are.
    bool hasDiamonds() const { return orientation == Orientation::Isometric || orientation == Orientation::Staggered; }

    /// The level's cell for a column and a row of the file. A staggered map's diamonds are turned into a square grid.
    Cell cellOf(Cell saved) const;

    /// The smallest rectangle that holds the cells of these columns and rows.
    Rect cellsOf(Rect saved) const;

    /// The whole cells by which a tile layer's offset in pixels moves it.
    Cell cellsIn(Vec2 offset) const;

    Orientation orientation = Orientation::Orthogonal;
    Vec2 tile;                   ///< Its size in pixels.
    gridwright::Shape shape;     ///< Of the level's cells.
    gridwright::Shape staggered; ///< Which of the file's rows or columns are shifted.
    Affine toPixels;             ///< As `Art::toPixels`.
    Affine objectToPixels;       ///< From the pixels in which objects are saved.
    Vec2 foot;                   ///< From a cell's centre to the bottom left of its tile's picture.
};

} // namespace gridwright::levels
