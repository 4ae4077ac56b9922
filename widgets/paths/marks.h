// The marks that the race puts on cells. The map and its legend both draw them from here.
#pragma once

#include "widgets/map/view/map_picture.h"

#include <QColor>
#include <QPen>
#include <QPolygonF>

class QPainter;

namespace gridwright {

/// They differ in shape, so that none depends on its colour.
enum class Mark : std::uint8_t {
    Line, ///< A path.
    Fill,
    Open,
    OpenFromGoal, ///< In the half of a bidirectional search that sets out from the goal.
    Current,
    Next,
    Asked,
    Scan,
    DeadEnd, ///< A scan that found nothing.
    Forced,
    ForcingWall,
    Marker,
    Wall, ///< The three forms of a barrier, in their order. Their colour is that of the ground.
    LowWall,
    OneWay,
    Link,
};

/// The darkest colour on the map, which shows on any search's tint.
inline constexpr QRgb mapInk = 0x15181d;

/// A square of a cell's width round its centre, and at least `least` pixels wide, so that a mark can be found in it.
QRectF visibleBoxOf(Cell cell, const Projection& projection, double least = 8);

/// `cell` is such a square.
void drawMark(QPainter& painter, Mark mark, const QRectF& cell, const QColor& colour, Shape shape);

/// Dashes the curve of a link that a path takes.
void drawHop(QPainter& painter, QLineF hop, QPen pen);

/// One of jump point search's scans, through the centres of cells `side` pixels wide. If it found no jump point, it is
/// fainter and ends in a bar instead of an arrowhead.
void drawScan(QPainter& painter, const QPolygonF& line, double side, bool found);

} // namespace gridwright
