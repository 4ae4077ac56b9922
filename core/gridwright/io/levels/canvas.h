// Rasterises a level's blocks and shapes into one array of terrains.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

class Canvas {
public:
    /// Covers `bounds` with cells of `side` units, unless they are too many.
    static Result<Canvas> over(Rect bounds, int side, TerrainId ground);

    void fill(TerrainId terrain) { std::ranges::fill(cells_, terrain); }

    /// Paints each cell by the swatch under its centre. A zero in `terrains` leaves it as it is.
    void paint(const Block& block, std::span<const TerrainId> terrains);

    /// Paints the cells whose centres are inside, or all that a line or a thin shape runs through.
    void paint(const Shape& shape, TerrainId terrain);

    /// Joins squares of `mapping.cellSize` cells into one.
    Grid toGrid(const Mapping& mapping, const Terrains& terrains) const;

private:
    Canvas(Cell origin, Size size, int side, TerrainId ground)
        : origin_(origin), size_(size), side_(side), cells_(size.area(), ground) {}

    void fillPolygon(const Points& points, TerrainId terrain);
    void drawLine(Vec2 from, Vec2 to, TerrainId terrain);
    void fillSpan(int y, double first, double end, TerrainId terrain);

    Cell origin_;
    Size size_;
    int side_;
    std::vector<TerrainId> cells_;
};

} // namespace gridwright::levels
