#include "widgets/paths/marks.h"

#include <QPainter>
#include <QPainterPath>

namespace gridwright {
namespace {

QRectF shrunk(const QRectF& box, double by) {
    return box.adjusted(by, by, -by, -by);
}

/// Four filled rectangles are many times faster than one stroked one.
void drawOpenFrame(QPainter& painter, const QRectF& cell, const QColor& colour) {
    const int thickness = cell.width() < 13 ? 1 : 2;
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

QPainterPath cornersOf(const QRectF& box) {
    QPainterPath corners;
    for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
        const QPointF inwards = (box.center() - corner) / 2;
        corners.moveTo(corner + QPointF(inwards.x(), 0));
        corners.lineTo(corner);
        corners.lineTo(corner + QPointF(0, inwards.y()));
    }
    return corners;
}

QPolygonF diamondIn(const QRectF& box) {
    const QPointF centre = box.center();
    return QList<QPointF>{
        {centre.x(), box.top()}, {box.right(), centre.y()}, {centre.x(), box.bottom()}, {box.left(), centre.y()}};
}

} // namespace

QRectF visibleBoxOf(Cell cell, const Projection& projection) {
    return shrunk(projection.rectOf(cell), std::min(0.0, projection.zoom / 2 - 4));
}

void drawMark(QPainter& painter, Mark mark, const QRectF& cell, const QColor& colour) {
    const double side = cell.width();
    const double width = std::clamp(side / 10, 2.0, 3.5);
    const QPointF centre = cell.center();
    QPainterPath path;
    painter.setRenderHint(QPainter::Antialiasing, mark != Mark::Open && mark != Mark::Fill);
    switch (mark) {
    case Mark::Line: return painter.fillRect(QRectF(cell.left(), centre.y() - side / 8, side, side / 4), colour);
    case Mark::Fill: return painter.fillRect(cell, colour);
    case Mark::Open: return drawOpenFrame(painter, cell, colour);
    case Mark::OpenFromGoal: {
        const double radius = std::min(side / 2, 12.0); // A large cell keeps its corners for its numbers.
        painter.setPen(QPen(colour, side < 13 ? 1 : 2));
        painter.setBrush(Qt::NoBrush);
        return painter.drawRoundedRect(cell.adjusted(2.5, 2.5, -1.5, -1.5), radius, radius);
    }
    case Mark::Current:
        painter.setPen(QPen(colour.darker(160), 2));
        painter.setBrush(colour);
        return painter.drawRect(cell);
    case Mark::Next: return strokeWithHalo(painter, cornersOf(cell), colour, width);
    case Mark::Asked:
        // Round a large cell, a circle would cross its neighbours' numbers.
        path.addRoundedRect(shrunk(cell, -3), 11, 11);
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
    }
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
