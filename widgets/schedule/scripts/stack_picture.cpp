#include "widgets/schedule/scripts/stack_picture.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QPainter>

namespace gridwright {

StackPicture::StackPicture() {
    setAccessibleName(tr("Operand stack"));
}

void StackPicture::setStack(const std::vector<std::string>& values, const std::optional<InstructionEffect>& effect) {
    now_ = toQtList(values);
    kept_ = now_.size() - static_cast<qsizetype>(effect ? effect->popped : 0);
    after_ = effect ? now_.first(kept_) + toQtList(effect->pushed) : QStringList();
    operation_ = effect ? toQt(effect->operation) : QString();

    constexpr qsizetype mostInTip = 20; // A box may be too narrow for its value.
    QStringList top = now_.last(std::min(now_.size(), mostInTip));
    std::ranges::reverse(top);
    setAccessibleDescription(top.join('\n'));
    setToolTip(plainToolTip(tr("The operand stack, from the top:") + '\n' + accessibleDescription()));
    update();
}

void StackPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    QRectF left = QRectF(rect()).adjusted(line / 2, line / 4, -line / 2, 0);
    QRectF right = left;
    left.setWidth((left.width() - 1.5 * line) / 2);
    right.setLeft(right.right() - left.width());
    paintPile(painter, left, {tr("Stack now"), now_, tr("pop"), seriesColour(1)});
    if (operation_.isEmpty()) return;
    paintPile(painter, right, {tr("After %1").arg(operation_), after_, tr("push"), seriesColour(2)});
    painter.drawText(QRectF(left.right(), height() - 1.4 * line, 1.5 * line, 1.4 * line), Qt::AlignCenter, "→");
}

void StackPicture::paintPile(QPainter& painter, QRectF area, const Pile& pile) const {
    const double line = fontMetrics().height();
    const QColor ink = palette().text().color();
    const auto write = [&](const QRectF& room, const QString& text, const QFont& font) {
        painter.setFont(font);
        painter.drawText(room, Qt::AlignCenter, QFontMetricsF(font).elidedText(text, Qt::ElideRight, room.width()));
    };
    QFont bold = font();
    bold.setBold(true);
    painter.setPen(ink);
    write({area.left(), area.bottom() - 1.4 * line, area.width(), 1.4 * line}, pile.title, bold);
    area.setBottom(area.bottom() - 1.4 * line);
    painter.fillRect(QRectF(area.left(), area.bottom() - line / 8, area.width(), line / 8), ink);
    area.setBottom(area.bottom() - line / 8);

    // Both piles have boxes of one size, and leave out the same values at the bottom, so that they line up.
    const qsizetype deepest = std::max(now_.size(), after_.size());
    const double height = std::clamp(area.height() / std::max<double>(deepest, 5), 1.3 * line, 3.2 * line);
    const auto room = std::max<qsizetype>(qFloor(area.height() / height + 0.01), 2);
    const qsizetype hidden = std::min(deepest > room ? deepest - room + 1 : 0, pile.values.size());
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * std::max(height / line / 2, 1.0));

    QRectF slot(area.left(), area.bottom() - height, area.width(), height);
    if (hidden > 0 || pile.values.empty()) {
        painter.setPen(palette().placeholderText().color());
        write(slot, hidden > 0 ? tr("%L1 more").arg(hidden) : tr("empty"), font());
        slot.translate(0, -height);
    }
    for (qsizetype i = hidden; i < pile.values.size(); ++i, slot.translate(0, -height)) {
        const bool changes = i >= kept_;
        QRectF box = slot.adjusted(1, height / 24 + 0.5, -1, -height / 24 - 0.5);
        painter.setPen(changes ? QPen(pile.colour, line / 9) : QPen(withAlpha(ink, 110), 1));
        painter.setBrush(changes ? withAlpha(pile.colour, 45) : withAlpha(ink, 14));
        painter.drawRoundedRect(box, line / 4, line / 4);
        painter.setPen(ink);
        box.adjust(line / 3, 0, -line / 3, 0);
        const double tagged = box.width() - 2 * fontMetrics().horizontalAdvance(pile.tag + ' ');
        const QFont& fitting = QFontMetricsF(large).horizontalAdvance(pile.values[i]) < tagged ? large : font();
        if (changes) {
            painter.setFont(font());
            painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight, pile.tag);
            if (&fitting != &large) box.setRight(box.right() - (box.width() - tagged) / 2);
        }
        write(box, pile.values[i], fitting);
    }
    painter.setFont(font());
    painter.setPen(ink);
}

} // namespace gridwright
