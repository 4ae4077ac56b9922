// The map's colours at every scale, with its barriers and links, shared by the views of one document.
#pragma once

#include "widgets/map/view/barrier_picture.h"
#include "widgets/map/view/link_picture.h"

#include <gridwright/grid/map.h>

#include <QImage>

namespace gridwright {

class ArtUnderlay;
class LevelArt;

class MapPicture {
public:
    /// Redoes only the parts of the map that changed.
    void update(const Map& map);

    /// Fills `raster` with the blocks in sight, at the finest level that gives each a device pixel or more.
    void compose(Raster& raster, const Projection& projection, double pixelRatio);

    /// Enlarges `raster` to fill `frame`, with a grid and barriers where the cells are large enough, and `background`
    /// round the map. Any `art` must have remembered the raster as it was composed.
    void magnify(Raster& raster, const Projection& projection, QRgb background, QImage& frame,
                 ArtUnderlay* art = nullptr) const;

    const BarrierPicture& barriers() const { return barriers_; }
    const LinkPicture& links() const { return links_; }

private:
    struct Level {
        Size size;
        std::vector<QRgb> pixels;
    };

    void shrink(int level, Rect cells);
    void readRow(int level, Cell start, int count, QRgb* pixels, bool shaded = true) const;

    Grid grid_;
    BarrierPicture barriers_;
    LinkPicture links_;
    PerTerrain<QRgb> colours_{};
    std::vector<Level> levels_; ///< From level 1, as far as any view has needed.
};

/// The whole map within `size`, for previews. `art` is that of the level that it was imported from, and `blend` is an
/// `ArtSlider`'s value.
QImage thumbnail(const Map& map, QSize size, QRgb background, const std::shared_ptr<const LevelArt>& art = {},
                 int blend = 0);

} // namespace gridwright
