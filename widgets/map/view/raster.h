// The cells in sight as one pixel each or, zoomed out, one for each square block of them.
#pragma once

#include <gridwright/grid/geometry.h>

#include <QRgb>

#include <vector>

namespace gridwright {

/// `amount` is out of 256.
inline QRgb blend(QRgb under, QRgb over, unsigned amount) {
    const unsigned redBlue = ((under & 0xff00ff) * (256 - amount) + (over & 0xff00ff) * amount) >> 8;
    const unsigned green = ((under & 0xff00) * (256 - amount) + (over & 0xff00) * amount) >> 8;
    return (redBlue & 0xff00ff) | (green & 0xff00);
}

/// The blocks of a level that hold any of `cells`.
inline Rect blocksOver(int level, Rect cells) {
    if (cells.empty()) return {};
    return Rect::spanning({cells.x >> level, cells.y >> level},
                          {(cells.right() - 1) >> level, (cells.bottom() - 1) >> level});
}

struct Raster {
    int level = 0; ///< A block is 2^level cells a side.
    Rect blocks;
    std::vector<QRgb> pixels;
    /// If so, a pixel's alpha is how much of the art shows through it, and is never 0. If not, alpha means nothing.
    bool translucent = false;

    Cell blockOf(Cell cell) const { return {cell.x >> level, cell.y >> level}; }
    QRgb* row(int blockY) { return pixels.data() + static_cast<std::ptrdiff_t>(blockY - blocks.y) * blocks.width; }

    /// Calls `visit(cell, pixel)` with the first cell of each block.
    template <typename Visit>
    void forEach(Visit visit) {
        forEachIn({0, 0, maxMapSide, maxMapSide}, visit);
    }

    template <typename Visit>
    void forEachIn(Rect cells, Visit visit) {
        const Rect area = blocksOver(level, cells).intersected(blocks);
        const int shift = level;
        for (int y = area.y; y < area.bottom(); ++y) {
            QRgb* pixel = row(y) + (area.x - blocks.x);
            for (int x = area.x; x < area.right(); ++x)
                visit(Cell{x << shift, y << shift}, *pixel++);
        }
    }

    /// Sets a block, if it is in sight.
    void plot(Cell block, QRgb colour) {
        if (blocks.contains(block)) row(block.y)[block.x - blocks.x] = colour;
    }
};

} // namespace gridwright
