// Puts a level's art under one view's cells.
#pragma once

#include "widgets/map/view/camera.h"
#include "widgets/map/view/level_art.h"
#include "widgets/map/view/raster.h"

#include <gridwright/scenario/baseline.h>

#include <map>

namespace gridwright {

/// Art, and how a map shows it.
struct ShownArt {
    static constexpr int plainTerrain = 100;
    static constexpr int defaultBlend = 30;

    std::shared_ptr<const LevelArt> art; ///< May be null.
    int unitsPerCell = 1;                ///< As the art gives it for the map.
    int blend = defaultBlend;            ///< From 0, for the art alone, to `plainTerrain`.

    /// Whether there is art that lines up with the map.
    bool fits(const Map& map) const { return art && !art->empty() && art->unitsOf(map, unitsPerCell); }
};

/// The ground hides the least of the art, and other terrains more. Where a layer tints a cell, or the user has painted
/// it, the art fades, so that the cell has nearly the colour that the legend gives.
class ArtUnderlay {
public:
    /// The baseline tells which cells the user has painted. False if no art is to be seen.
    bool update(const ShownArt& shown, const Map& map, const Baseline& baseline = {});

    /// Leaves these objects out of the art.
    void hide(SourceIds objects);

    /// Call these before and after the layers tint the raster. The second makes it translucent.
    void remember(const Raster& plain) { plain_ = plain.pixels; }
    void letThrough(Raster& tinted) const;

    /// `frame` is the translucent raster, enlarged. It becomes opaque.
    void draw(const Projection& projection, QImage& frame);

private:
    void followPainting(const Map& map, const Baseline& baseline);
    void outlineTerrains(const Projection& projection, QImage& frame) const;

    ShownArt shown_;
    SourceIds hidden_;
    Map map_;
    QTransform toUnits_;
    std::vector<QRgb> plain_;

    std::optional<Grid> imported_;
    Rect area_;                 ///< Where the map lies on that.
    Grid unpainted_;            ///< The imported cells, where the map has them now.
    std::vector<Rect> painted_; ///< These hold all the cells that differ from those.

    /// The squares of art in sight, by row and column, so that panning draws only what comes into view.
    std::map<std::pair<int, int>, QImage> squares_;
    double zoom_ = 0;
    LevelArt::Stamps stamps_;
};

} // namespace gridwright
