#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/text.h"

#include <QPainter>

#include <cmath>

namespace gridwright {
namespace {

// In lines of text.
constexpr double boxHeight = 2.5;
constexpr double rowGap = 1.9;
constexpr double columnGap = 3.4;
constexpr double widestBox = 9;

/// Where a ray from the box's centre crosses its edge.
QPointF edgeOf(const QRectF& box, QPointF direction) {
    return box.center() +
           direction / std::max(std::abs(direction.x()) * 2 / box.width(), std::abs(direction.y()) * 2 / box.height());
}

} // namespace

void DiagramView::setDiagram(const Diagram& diagram) {
    diagram_ = diagram;
    int rows = 0;
    columns_ = 1;
    for (const Diagram::Box& box : diagram.boxes) {
        rows = std::max(rows, box.row + 1);
        columns_ = std::max(columns_, box.column + 1);
    }
    const double lines = std::max(0.0, rows * (boxHeight + rowGap) - rowGap);
    setFixedHeight(qRound(lines * fontMetrics().height()) + 3);
    update();
}

QRectF DiagramView::placeOf(const Diagram::Box& box) const {
    const double line = fontMetrics().height();
    const double gap = columnGap * line;
    const double pitch = std::min((width() - 2 + gap) / columns_, (widestBox + 1.5 * columnGap) * line);
    const double side = std::min(pitch - gap, widestBox * line);
    const double left = (width() - pitch * (columns_ - 1) - side) / 2;
    return {left + box.column * pitch, 1 + box.row * (boxHeight + rowGap) * line, side, boxHeight * line};
}

void DiagramView::paintArrow(QPainter& painter, const Diagram::Arrow& arrow) const {
    const auto place = [this](const std::string& title) {
        return placeOf(*std::ranges::find(diagram_.boxes, title, &Diagram::Box::title));
    };
    const QRectF from = place(arrow.from);
    const QRectF to = place(arrow.to);
    const QPointF direction = to.center() - from.center();
    const QPointF along = direction / std::hypot(direction.x(), direction.y());
    const QPointF across(along.y(), -along.x());
    const QPointF tail = edgeOf(from, direction);
    const QPointF tip = edgeOf(to, -direction);
    painter.drawLine(tail, tip - 4 * along);
    painter.drawPolygon(QPolygonF{tip, tip - 7 * along + 3 * across, tip - 7 * along - 3 * across});

    const QString label = toQt(arrow.label);
    QRectF text = painter.boundingRect(QRectF(), Qt::AlignCenter, label);
    text.moveCenter((tail + tip) / 2);
    if (direction.y() == 0)
        text.translate(0, -text.height() / 2 - 3);
    else
        text.translate(direction.x() == 0 ? text.width() / 2 + 6 : 0, 0);
    painter.fillRect(text, palette().base());
    painter.drawText(text, Qt::AlignCenter, label);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    painter.setPen(palette().placeholderText().color());
    painter.setBrush(palette().placeholderText());
    for (const Diagram::Arrow& arrow : diagram_.arrows)
        paintArrow(painter, arrow);

    QColor tint = palette().highlight().color();
    tint.setAlpha(30);
    for (const Diagram::Box& box : diagram_.boxes) {
        const QRectF place = placeOf(box);
        painter.setPen(palette().highlight().color());
        painter.setBrush(tint);
        painter.drawRoundedRect(place, 6, 6);
        const auto write = [&](const std::string& text, const QFont& face, const QBrush& colour, double down) {
            painter.setFont(face);
            painter.setPen(colour.color());
            painter.drawText(place.translated(0, down * fontMetrics().height()), Qt::AlignCenter,
                             painter.fontMetrics().elidedText(toQt(text), Qt::ElideRight, qRound(place.width()) - 4));
        };
        write(box.title, font(), palette().text(), box.detail.empty() ? 0 : -0.5);
        write(box.detail, small, palette().placeholderText(), 0.5);
    }
}

} // namespace gridwright
