#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QPainter>
#include <QtMath>

#include <cmath>

namespace gridwright {
namespace {

/// Where a ray from a point in the box crosses its edge.
QPointF edgeOf(const QRectF& box, QPointF from, QPointF direction) {
    const QPointF corner(direction.x() > 0 ? box.right() : box.left(), direction.y() > 0 ? box.bottom() : box.top());
    return from +
           direction / std::max(direction.x() / (corner.x() - from.x()), direction.y() / (corner.y() - from.y()));
}

} // namespace

DiagramView::DiagramView(Diagram diagram) : diagram_(std::move(diagram)) {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(gridwright::tr("Diagram"));
}

QFont DiagramView::smallFont() const {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.92);
    return small;
}

DiagramView::Measures DiagramView::measure() const {
    const QFontMetricsF large(font());
    const QFontMetricsF small(smallFont());
    const double line = large.height();
    QSizeF box(7 * line, 2.8 * line);
    QSizeF gap(3.5 * line, 2.8 * line);
    int columns = 1;
    int rows = 1;
    for (const Diagram::Box& each : diagram_.boxes) {
        box.setWidth(std::max({box.width(), large.horizontalAdvance(toQt(each.title)) + line,
                               small.horizontalAdvance(toQt(each.detail)) + line}));
        columns = std::max(columns, each.column + 1);
        rows = std::max(rows, each.row + 1);
    }
    for (const Diagram::Arrow& arrow : diagram_.arrows)
        gap.setWidth(std::max(gap.width(), small.horizontalAdvance(toQt(arrow.label)) + 1.5 * line));
    const QSizeF pitch = box + gap;
    const QSizeF margins(2, line);
    return {line, box, gap, QSizeF(columns * pitch.width(), rows * pitch.height()) - gap + margins};
}

QRectF DiagramView::Measures::placeOf(const Diagram::Box& placed) const {
    const QSizeF pitch = box + gap;
    return {QPointF(1 + placed.column * pitch.width(), line / 2 + placed.row * pitch.height()), box};
}

int DiagramView::heightForWidth(int width) const {
    const QSizeF whole = measure().whole;
    return qCeil(whole.height() * std::min(1.0, width / whole.width()));
}

void DiagramView::paintArrow(QPainter& painter, const Measures& measures, const Diagram::Arrow& arrow) const {
    const auto place = [&](const std::string& title) {
        return measures.placeOf(*std::ranges::find(diagram_.boxes, title, &Diagram::Box::title));
    };
    const QRectF from = place(arrow.from);
    const QRectF to = place(arrow.to);
    const QPointF direction = to.center() - from.center();
    const QPointF along = direction / std::hypot(direction.x(), direction.y());
    const QPointF across(along.y(), -along.x());

    // Two arrows between the same boxes run side by side, with their labels on the outside.
    QPointF outside;
    for (const Diagram::Arrow& other : diagram_.arrows) {
        if (other.from == arrow.to && other.to == arrow.from) outside = across;
        if (other.from == arrow.from && other.to == arrow.to && &other != &arrow)
            outside = arrow.inherits ? across : -across;
    }
    const QPointF shift = 0.5 * measures.line * outside;
    const QPointF tail = edgeOf(from, from.center() + shift, direction);
    const QPointF tip = edgeOf(to, to.center() + shift, -direction);
    const double head = (arrow.inherits ? 0.7 : 0.5) * measures.line;
    const QPointF neck = tip - head * along;
    const QPointF barb = (arrow.inherits ? 0.55 : 0.4) * head * across;
    painter.setBrush(arrow.inherits ? palette().base() : palette().placeholderText());
    painter.drawLine(tail, neck);
    painter.drawPolygon(QPolygonF{tip, neck + barb, neck - barb});

    const QString label = toQt(arrow.label);
    QRectF text = painter.boundingRect(QRectF(), Qt::AlignCenter, label);
    text.moveCenter((tail + tip) / 2);
    const QPointF side = outside.isNull() ? QPointF(std::abs(across.x()), -std::abs(across.y())) : outside;
    if (direction.x() == 0 || direction.y() == 0)
        text.translate(side.x() * (text.width() + measures.line) / 2, side.y() * text.height() * 0.7);
    painter.fillRect(text, palette().base());
    painter.drawText(text, Qt::AlignCenter, label);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    const Measures measures = measure();
    const double scale = std::min(1.0, width() / measures.whole.width());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    painter.setFont(smallFont());
    painter.setPen(QPen(palette().placeholderText(), measures.line / 14));
    for (const Diagram::Arrow& arrow : diagram_.arrows)
        paintArrow(painter, measures, arrow);

    for (const Diagram::Box& box : diagram_.boxes) {
        const QRectF place = measures.placeOf(box);
        painter.setPen(QPen(palette().highlight(), measures.line / 14));
        painter.setBrush(withAlpha(palette().highlight().color(), 30));
        painter.drawRoundedRect(place, measures.line / 3, measures.line / 3);
        const auto write = [&](const std::string& text, const QFont& face, const QBrush& colour, double down) {
            painter.setFont(face);
            painter.setPen(colour.color());
            painter.drawText(place.translated(0, down * measures.line), Qt::AlignCenter, toQt(text));
        };
        write(box.title, font(), palette().text(), box.detail.empty() ? 0 : -0.55);
        write(box.detail, smallFont(), palette().placeholderText(), 0.55);
    }
}

} // namespace gridwright
