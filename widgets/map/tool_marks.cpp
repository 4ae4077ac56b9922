#include "widgets/map/tool_marks.h"

namespace gridwright {

void drawToolMark(QPainter& painter, const QList<QLineF>& lines, const QPen& pen, double halo) {
    painter.setRenderHint(QPainter::Antialiasing);
    if (halo > 0) {
        painter.setPen(QPen(Qt::white, pen.widthF() + halo, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(lines);
    }
    painter.setPen(pen);
    painter.drawLines(lines);
}

QList<QLineF> sidesOf(const QPolygonF& polygon) {
    QList<QLineF> sides;
    for (qsizetype i = 0; i < polygon.size(); ++i)
        sides.emplace_back(polygon[i], polygon[(i + 1) % polygon.size()]);
    return sides;
}

QList<QLineF> arrowAlong(const QLineF& line, double head) {
    const auto barb = [&](double angle) { return QLineF::fromPolar(head, line.angle() + angle).translated(line.p2()); };
    return {line, barb(145), barb(-145)};
}

} // namespace gridwright
