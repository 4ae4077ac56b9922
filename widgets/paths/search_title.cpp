#include "widgets/paths/search_title.h"

#include "widgets/kit/theme.h"

#include <QPainter>

namespace gridwright {

SearchTitle::SearchTitle(Race& race, std::optional<int> runner) : race_(race), runner_(runner) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    if (runner) setToolTip(tr("Click to select this search"));
    connect(&race, &Race::moved, this, qOverload<>(&QWidget::update));
}

const Runner* SearchTitle::runner() const {
    if (!runner_) return race_.focused();
    return *runner_ < std::ssize(race_.runners()) ? &race_.runners()[*runner_] : nullptr;
}

QString SearchTitle::name() const {
    return runner() ? runner()->name : QString();
}

QString SearchTitle::counts() const {
    const Runner* shown = runner();
    if (!shown || !shown->route) return {};
    if (!race_.hasFinished(*shown))
        return shown->trace ? tr("%1 expanded").arg(race_.expandedBy(*shown)) : tr("searching…");
    const PathSummary& route = *shown->route;
    const QString cost = QString::number(route.cost, 'f', 2);
    switch (route.outcome) {
    case Outcome::Found: return tr("cost %1, %2 expanded").arg(cost).arg(route.expanded);
    case Outcome::Partial: return tr("partial, cost %1, %2 expanded").arg(cost).arg(route.expanded);
    case Outcome::Refused: return tr("refused");
    case Outcome::Cancelled: return tr("cancelled");
    default: return tr("no path, %1 expanded").arg(route.expanded);
    }
}

QSize SearchTitle::sizeHint() const {
    const int line = fontMetrics().height();
    return {10 * line, (runner_ ? 2 : 1) * line + line / 2};
}

void SearchTitle::paintEvent(QPaintEvent* /*event*/) {
    const Runner* shown = runner();
    if (!shown) return;
    QPainter painter(this);
    const int line = fontMetrics().height();
    const int bar = line / 3;
    painter.fillRect(rect(), withAlpha(shown->colour, shown == race_.focused() ? 64 : 20));
    painter.fillRect(0, 0, bar, height(), shown->colour);

    QRect room(2 * bar, line / 4, width() - 3 * bar, line);
    const auto write = [&](const QString& text, Qt::Alignment alignment) {
        QRect used;
        painter.drawText(room, alignment | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()), &used);
        return used;
    };
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    const QRect named = write(name(), Qt::AlignLeft);
    if (runner_)
        room.translate(0, line);
    else
        room.setLeft(named.right() + line);
    painter.setFont(font());
    if (runner_)
        write(counts(), Qt::AlignLeft);
    else if (fontMetrics().horizontalAdvance(counts()) <= room.width()) // The text below says the same.
        write(counts(), Qt::AlignRight);
}

void SearchTitle::mousePressEvent(QMouseEvent* /*event*/) {
    if (runner_) race_.setFocus(*runner_);
}

} // namespace gridwright
