// The marks that tools draw under the pointer.
#pragma once

#include <QPainter>

namespace gridwright {

/// Draws the lines over white ones that are `halo` pixels wider, so that they show on any terrain.
void drawToolMark(QPainter& painter, const QList<QLineF>& lines, const QPen& pen, double halo = 2);

QList<QLineF> sidesOf(const QPolygonF& polygon);

/// The line, with a head of that many pixels at its end.
QList<QLineF> arrowAlong(const QLineF& line, double head);

} // namespace gridwright
