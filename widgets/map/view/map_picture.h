// The map's colours at every scale, shared by the views of one document.
#pragma once

#include "widgets/map/view/camera.h"
#include "widgets/map/view/raster.h"

#include <gridwright/grid/map.h>

#include <QImage>

namespace gridwright {

class MapPicture {
public:
    /// Redoes only the parts of the map that changed.
    void update(const Map& map);

    /// Fills `raster` with the blocks in sight, at the finest level that gives each a device pixel or more.
    void compose(Raster& raster, const Projection& projection, double pixelRatio);

private:
    struct Level {
        Size size;
        std::vector<QRgb> pixels;
    };

    void shrink(int level, Rect cells);
    void readRow(int level, Cell start, int count, QRgb* pixels) const;

    Grid grid_;
    PerTerrain<QRgb> colours_{};
    std::vector<Level> levels_; ///< From level 1, as far as any view has needed.
};

/// Enlarges `raster` to fill `frame`, with a grid where the cells are large enough and `background` round the map.
void magnify(Raster& raster, Size mapSize, const Projection& projection, QRgb background, QImage& frame);

/// The whole map within `size`, for previews.
QImage thumbnail(const Map& map, QSize size, QRgb background);

} // namespace gridwright
