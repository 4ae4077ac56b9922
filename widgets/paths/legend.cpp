#include "widgets/paths/legend.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"

#include <QPainter>

#include <cmath>

namespace gridwright {
namespace {

constexpr int legendMargin = 4;

} // namespace

QList<Legend::Entry> passageEntries(const Map& map, MapPicture& picture) {
    picture.update(map);
    QList<Legend::Entry> entries;
    for (const BarrierForm form : picture.barriers().forms())
        entries.append({nameOf(form), static_cast<Mark>(static_cast<int>(Mark::Wall) + static_cast<int>(form)),
                        QColor(map.terrains.front().colour)});
    if (!map.links->empty()) entries.append({tr("link"), Mark::Link});
    return entries;
}

Legend::Legend() {
    setObjectName("legend");
    setAccessibleName(tr("Legend"));
    QSizePolicy wrapping(QSizePolicy::Preferred, QSizePolicy::Preferred);
    wrapping.setHeightForWidth(true);
    setSizePolicy(wrapping);
}

void Legend::setEntries(const QList<Entry>& entries, const Map& map) {
    const QColor ground(map.terrains.front().colour);
    if (entries == entries_ && ground == ground_ && map.shape == shape_) return;
    shape_ = map.shape;
    entries_ = entries;
    ground_ = ground;
    QStringList labels;
    for (const Entry& entry : entries)
        labels << (entry.corners + QStringList(entry.label)).join(' ').simplified();
    setAccessibleDescription(labels.join("; "));
    updateGeometry();
    update();
}

int Legend::heightForWidth(int width) const {
    return entries_.empty() ? 0 : layOut(width).back().bottom() + legendMargin;
}

/// It grows more slowly than other text, or in a presentation it would take a quarter of the map's height.
QFont Legend::labelFont() const {
    QFont label = font();
    label.setPointSizeF(label.pointSizeF() / std::sqrt(std::max(textZoom(), 1.0)));
    return label;
}

QSize Legend::sampleSize(const Entry& entry) const {
    const int line = labelMetrics().height();
    if (entry.corners.empty()) return entry.mark ? QSize(line - 2, line - 2) : QSize(0, 0);
    const int widest = std::max(labelMetrics().horizontalAdvance(entry.corners[0] + "  " + entry.corners[1]),
                                labelMetrics().horizontalAdvance(entry.corners[2]));
    return {std::max(widest, line * 3 / 2), line * 3 / 2};
}

QList<QRect> Legend::layOut(int width) const {
    const QFontMetrics metrics = labelMetrics();
    const int line = metrics.height();
    QList<QRect> boxes;
    QPoint next(legendMargin, legendMargin);
    for (const Entry& entry : entries_) {
        const int label = std::max(metrics.horizontalAdvance(entry.label), metrics.horizontalAdvance(entry.otherLabel));
        const QSize size(sampleSize(entry).width() + line / 3 + label, line * 3 / 2);
        if (!boxes.empty() && next.x() + size.width() > width) next = {legendMargin, next.y() + size.height()};
        boxes << QRect(next, size);
        next.rx() += size.width() + line * 3 / 4;
    }
    return boxes;
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(labelFont());
    const QList<QRect> boxes = layOut(width());
    for (qsizetype i = 0; i < boxes.size(); ++i) {
        const Entry& entry = entries_[i];
        const QSize size = sampleSize(entry);
        const QRect sample(QPoint(boxes[i].x(), boxes[i].y() + (boxes[i].height() - size.height()) / 2), size);
        painter.save();
        painter.fillRect(sample, entry.mark == Mark::ForcingWall ? QColor(mapInk).lighter(250) : ground_);
        if (entry.mark) {
            const int inset = entry.mark == Mark::Asked ? 4 : entry.mark == Mark::Next;
            drawMark(painter, *entry.mark, sample.adjusted(inset, inset, -inset, -inset), entry.colour, shape_);
        } else if (!entry.corners.empty()) {
            QFont small = font();
            small.setPixelSize(size.height() * 4 / 9);
            painter.setFont(small);
            painter.setPen(palette().placeholderText().color());
            painter.drawRect(sample.adjusted(0, 0, -1, -1));
            painter.setPen(qGray(ground_.rgb()) < 110 ? Qt::white : Qt::black);
            const QRect inside = sample.adjusted(3, 0, -3, 0);
            painter.drawText(inside, Qt::AlignTop | Qt::AlignLeft, entry.corners[0]);
            painter.drawText(inside, Qt::AlignTop | Qt::AlignRight, entry.corners[1]);
            small.setBold(true);
            painter.setFont(small);
            painter.drawText(inside, Qt::AlignBottom | Qt::AlignLeft, entry.corners[2]);
        }
        painter.restore();
        painter.drawText(boxes[i].adjusted(size.width() + labelMetrics().height() / 3, 0, 0, 0),
                         Qt::AlignVCenter | Qt::TextSingleLine, entry.label);
    }
}

} // namespace gridwright
