#include "widgets/map/view/marker_layer.h"

#include "widgets/kit/text.h"

#include <QPainter>

namespace gridwright {

bool MarkerLayer::showsAny() const {
    return std::ranges::any_of(*document_.map().markers, [this](const Marker& marker) { return shows(marker); });
}

void MarkerLayer::draw(QPainter& painter, const Projection& projection) {
    constexpr std::size_t maxDiamonds = 1000;
    constexpr std::size_t maxNamed = 200;
    const Rect visible = projection.visibleCells();
    std::vector<const Marker*> markers;
    for (const Marker& marker : *document_.map().markers)
        if (visible.contains(marker.cell) && shows(marker)) markers.push_back(&marker);

    const QColor ink(0x15181d);
    const double radius = std::clamp(projection.zoom * 0.4, 3.5, 8.0);
    const QPolygonF diamond(QList<QPointF>{{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}});
    painter.setRenderHint(QPainter::Antialiasing, markers.size() <= maxDiamonds);
    painter.setPen(ink);
    painter.setBrush(QColor(colour));
    for (const Marker* marker : markers) {
        const QPointF centre = projection.centreOf(marker->cell);
        if (markers.size() <= maxDiamonds)
            painter.drawPolygon(diamond.translated(centre));
        else
            painter.fillRect(QRect(centre.toPoint() - QPoint(1, 1), QSize(3, 3)), QColor(colour));
    }
    if (markers.size() > maxNamed || projection.zoom < 8) return;

    QList<QRectF> taken;
    for (const Marker* marker : markers) {
        const QString name = painter.fontMetrics().elidedText(toQt(marker->name), Qt::ElideRight, 140);
        QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(name) + 6, painter.fontMetrics().height());
        box.moveCenter(projection.centreOf(marker->cell) - QPointF(0, radius + 3 + box.height() / 2));
        if (box.top() < 0) box.moveTop(projection.centreOf(marker->cell).y() + radius + 3);
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
        taken << box;
        painter.fillRect(box, QColor(255, 255, 255, 200));
        painter.drawText(box, Qt::AlignCenter, name);
    }
}

QStringList MarkerLayer::describe(Cell cell) {
    QStringList lines;
    for (const Marker& marker : *document_.map().markers)
        if (marker.cell == cell && shows(marker) && lines.size() < 8) lines << tr("marker: %1").arg(toQt(marker.name));
    return lines;
}

} // namespace gridwright
