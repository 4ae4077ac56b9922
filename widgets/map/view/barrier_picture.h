// Shows a map's barriers: as lines on the cells' sides or, where the cells are too small for that, as a shade on them.
#pragma once

#include "widgets/map/view/camera.h"

#include <gridwright/grid/map.h>

#include <QImage>

namespace gridwright {

/// They differ in shape, so that none depends on its colour.
enum class BarrierForm : std::uint8_t { Wall, Low, OneWay };

QString nameOf(BarrierForm form);

/// The colour that shows on this ground.
QRgb colourOf(BarrierForm form, QRgb ground);

/// A one-way barrier's arrow points the way that is allowed, which is to the left as one goes along `side`.
void drawBarrier(QPainter& painter, QLineF side, BarrierForm form, QRgb ground, double width);

/// A line for each barrier round the cell.
QStringList describeBarriers(const Map& map, Cell cell);

class BarrierPicture {
public:
    /// With fewer device pixels a cell, barriers only shade their cells.
    static constexpr double zoomForLines = 3;

    /// Gives the cells that changed.
    std::vector<Rect> update(const Map& map);

    /// The forms that the map has.
    QList<BarrierForm> forms() const;

    /// `pixels` are the colours of `count` cells, from `start` to the right.
    void shade(Cell start, int count, QRgb* pixels) const;

    /// Over art, each has a strip of the ground under it.
    void draw(const Projection& projection, QImage& frame, bool overArt) const;

private:
    TerrainId formsAround(Cell cell) const;

    Barriers barriers_;
    QRgb ground_ = 0;
    /// Two bits for each side from `East` on, so that a barrier is held once: 0, or its form and 1.
    Grid sides_{{1, 1}, TerrainId{0}};
    std::array<std::int64_t, 256> census_{{1}}; ///< Of `sides_`.
};

} // namespace gridwright
