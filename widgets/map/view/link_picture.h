// Shows a map's links: a ring at each end, and a curve between them where there is room.
#pragma once

#include "widgets/map/view/camera.h"
#include "widgets/map/view/raster.h"

#include <gridwright/grid/map.h>

class QPainter;

namespace gridwright {

inline constexpr QRgb linkColour = 0xff8a3ffc;

/// The curve of a link between two pixels, which is the same both ways.
QPolygonF hopBetween(QPointF from, QPointF to);

/// A legend's sample of a link.
void drawLinkSample(QPainter& painter, const QRectF& box);

/// A line for each of the first few links that end on the cell.
QStringList describeLinks(const Links& links, Cell cell);

class LinkPicture {
public:
    void update(const Map& map);

    /// Whether a link leads from one cell to the other, so that a path with these two in a row hops.
    bool joins(Cell from, Cell to) const;

    /// Where there are too many ends for rings, it colours their cells.
    void tint(Raster& raster, const Projection& projection) const;

    /// The links of the cell that is `pointedAt` get their curves even among too many others.
    void draw(QPainter& painter, const Projection& projection, std::optional<Cell> pointedAt = std::nullopt) const;

private:
    bool isCrowded(Rect visible) const;

    Shared<Links> links_;
    mutable std::vector<std::uint64_t> sorted_; ///< Each link's ends. Made by the first `joins` after a change.
};

} // namespace gridwright
