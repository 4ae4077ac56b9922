#include "widgets/paths/marks.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace gridwright {
namespace {

QRectF shrunk(const QRectF& box, double by) {
    return box.adjusted(by, by, -by, -by);
}

QPolygonF polygonIn(const QRectF& cell, Shape shape) {
    shape.stagger = Shape::Stagger::Odd; // So that cell 0,0 is not shifted.
    return Projection{cell.topLeft(), cell.width(), {}, shape}.polygonOf({});
}

/// Filled rectangles and hairlines are many times faster than one wide line.
void drawOpenFrame(QPainter& painter, const QRectF& cell, const QColor& colour, Shape shape) {
    const int thickness = cell.width() < 13 ? 1 : 2;
    if (!shape.hasDiagonals()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colour, 0));
        painter.setBrush(Qt::NoBrush);
        const double pixel = 1 / painter.device()->devicePixelRatio();
        for (int line = 0; line * pixel < thickness; ++line)
            painter.drawPolygon(polygonIn(shrunk(cell, 1.5 + 0.8 * line * pixel), shape));
        return;
    }
    const QRect box = cell.toRect().adjusted(2, 2, -1, -1);
    for (const QRect side :
         {QRect(box.x(), box.y(), box.width(), thickness), QRect(box.x(), box.y(), thickness, box.height()),
          QRect(box.x(), box.bottom() + 1 - thickness, box.width(), thickness),
          QRect(box.right() + 1 - thickness, box.y(), thickness, box.height())})
        painter.fillRect(side, colour);
}

/// With a white edge, so that it shows on walls too.
void strokeWithHalo(QPainter& painter, const QPainterPath& path, const QColor& colour, double width) {
    painter.strokePath(path, QPen(Qt::white, width + 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
}

QPainterPath cornersOf(const QPolygonF& polygon) {
    QPainterPath corners;
    for (qsizetype i = 0; i < polygon.size(); ++i) {
        const auto towards = [&](qsizetype other) { return (3 * polygon[i] + polygon[other % polygon.size()]) / 4; };
        corners.moveTo(towards(i + polygon.size() - 1));
        corners.lineTo(polygon[i]);
        corners.lineTo(towards(i + 1));
    }
    return corners;
}

QPolygonF diamondIn(const QRectF& box) {
    const QPointF centre = box.center();
    return QList<QPointF>{
        {centre.x(), box.top()}, {box.right(), centre.y()}, {centre.x(), box.bottom()}, {box.left(), centre.y()}};
}

} // namespace

QRectF visibleBoxOf(Cell cell, const Projection& projection, double least) {
    const double side = std::max(projection.zoom, least);
    return {projection.centreOf(cell) - QPointF(side, side) / 2, QSizeF(side, side)};
}

void drawMark(QPainter& painter, Mark mark, const QRectF& cell, const QColor& colour, Shape shape) {
    const double side = cell.width();
    const double width = std::clamp(side / 10, 2.0, 3.5);
    const QPointF centre = cell.center();
    // A large square keeps its corners for its numbers, and round it a circle would cross its neighbours' numbers.
    const double radius = shape.hasDiagonals() ? std::min(side / 2, 12.0) : side / 2;
    QPainterPath path;
    painter.setRenderHint(QPainter::Antialiasing, mark != Mark::Open && mark != Mark::Fill);
    switch (mark) {
    case Mark::Line: return painter.fillRect(QRectF(cell.left(), centre.y() - side / 8, side, side / 4), colour);
    case Mark::Fill: return painter.fillRect(cell, colour);
    case Mark::Open: return drawOpenFrame(painter, cell, colour, shape);
    case Mark::OpenFromGoal: {
        painter.setPen(QPen(colour, side < 13 ? 1 : 2));
        painter.setBrush(Qt::NoBrush);
        return painter.drawRoundedRect(cell.adjusted(2.5, 2.5, -1.5, -1.5), radius, radius);
    }
    case Mark::Current:
        painter.setPen(QPen(colour.darker(160), 2));
        painter.setBrush(colour);
        return painter.drawPolygon(polygonIn(cell, shape));
    case Mark::Next: return strokeWithHalo(painter, cornersOf(polygonIn(cell, shape)), colour, width);
    case Mark::Asked:
        path.addRoundedRect(shrunk(cell, -3), std::max(radius - 1, 11.0), std::max(radius - 1, 11.0));
        return strokeWithHalo(painter, path, colour, width);
    case Mark::Scan:
    case Mark::DeadEnd:
        return drawScan(painter, QList<QPointF>{{cell.left() + 1, centre.y()}, {cell.right() - 2, centre.y()}}, side,
                        mark == Mark::Scan);
    case Mark::Forced: {
        const QRectF box = shrunk(cell, side / 2 - std::min(side * 0.36, 11.0));
        painter.setPen(QPen(QColor(mapInk), 1.2));
        painter.setBrush(colour);
        return painter.drawPolygon(QList<QPointF>{{centre.x(), box.top()}, box.bottomRight(), box.bottomLeft()});
    }
    case Mark::ForcingWall: {
        const QRectF box = shrunk(cell, side * 0.3);
        const QList<QLineF> cross{{box.topLeft(), box.bottomRight()}, {box.topRight(), box.bottomLeft()}};
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
        return painter.drawLines(cross);
    }
    case Mark::Marker:
        painter.setPen(QColor(mapInk));
        painter.setBrush(colour);
        return painter.drawPolygon(diamondIn(shrunk(cell, side / 10)));
    case Mark::Wall:
    case Mark::LowWall:
    case Mark::OneWay: {
        const double x = std::round(centre.x() - (mark == Mark::OneWay ? side / 6 : 0)) + 0.5;
        const auto form = static_cast<BarrierForm>(static_cast<int>(mark) - static_cast<int>(Mark::Wall));
        const QRectF room = shrunk(cell, mark == Mark::Wall ? 2 : 0);
        return drawBarrier(painter, {x, room.top(), x, room.bottom()}, form, colour.rgb(), 3);
    }
    case Mark::Link: return drawLinkSample(painter, cell);
    }
}

void drawHop(QPainter& painter, QLineF hop, QPen pen) {
    pen.setDashPattern({2, 2});
    pen.setCapStyle(Qt::FlatCap);
    painter.setPen(pen);
    painter.drawPolyline(hopBetween(hop.p1(), hop.p2()));
}

void drawScan(QPainter& painter, const QPolygonF& line, double side, bool found) {
    const QPointF tip = line.back();
    const auto before = std::find_if(line.rbegin(), line.rend(), [&](QPointF point) { return point != tip; });
    if (before == line.rend()) return;
    const QLineF unit = QLineF(*before, tip).unitVector();
    const QPointF along = QPointF(unit.dx(), unit.dy()) * std::clamp(side / 2.2, 4.0, 11.0);
    const QPointF across(along.y() / 2, -along.x() / 2);

    // There may be hundreds of dead ends, each as long as the view, and only thin plain lines are fast enough.
    const QColor ink(found ? mapInk : 0x70767f);
    painter.setRenderHint(QPainter::Antialiasing, found);
    painter.setPen(QPen(ink, found ? 1.6 : 1));
    painter.setBrush(ink);
    painter.drawPolyline(line);
    if (found)
        painter.drawPolygon(QList<QPointF>{tip, tip - along + across, tip - along - across});
    else
        painter.drawLine(tip + across, tip - across);
}

} // namespace gridwright
