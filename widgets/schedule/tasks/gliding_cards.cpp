#include "widgets/schedule/tasks/gliding_cards.h"

#include "widgets/kit/theme.h"

#include <gridwright/time/easing.h>

#include <QEasingCurve>
#include <QPainter>

namespace gridwright {
namespace {

constexpr double glideMilliseconds = 450;

double progressOf(const GlidingCards::Card& card) {
    return QEasingCurve(QEasingCurve::InOutCubic).valueForProgress(card.age / glideMilliseconds);
}

QRectF rectBetween(const QRectF& from, const QRectF& to, double u) {
    return {from.topLeft() * (1 - u) + to.topLeft() * u, from.size() * (1 - u) + to.size() * u};
}

} // namespace

GlidingCards::GlidingCards(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void GlidingCards::glide(std::uint64_t key, Card card) {
    if (const auto moving = cards_.find(key); moving != cards_.end())
        card.from = {rectBetween(moving->second.from.rect, card.from.rect, progressOf(moving->second))};
    cards_.insert_or_assign(key, std::move(card));
    if (timer_.isActive()) return;
    timer_.start(16, this);
    sinceFrame_.start();
    setGeometry(parentWidget()->rect());
    raise();
    show();
}

void GlidingCards::settle() {
    cards_.clear();
    timer_.stop();
    hide();
}

void GlidingCards::timerEvent(QTimerEvent* /*event*/) {
    // A slow frame delays the cards, so that a busy window does not skip their way.
    const double passed = std::min<double>(sinceFrame_.restart(), 30);
    for (auto& [key, card] : cards_)
        card.age += passed;
    std::erase_if(cards_, [](const auto& entry) { return entry.second.age >= glideMilliseconds; });
    if (cards_.empty()) return settle();
    setGeometry(parentWidget()->rect());
    update();
}

void GlidingCards::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    // A row stays empty until its card has landed.
    for (const auto& [key, card] : cards_)
        if (const Place to = card.to(); to.visible) painter.fillRect(to.rect, palette().base());

    painter.setRenderHint(QPainter::Antialiasing);
    const double corner = fontMetrics().height() / 4.0;
    for (const auto& [key, card] : cards_) {
        const Place to = card.to();
        const double u = progressOf(card);
        const QRectF rect = rectBetween(card.from.rect, to.rect, u).adjusted(1, 1, -1, -1);
        painter.setOpacity(std::min(3 * blend(card.from.visible ? 1 : 0, to.visible ? 1 : 0, u), 1.0));
        painter.setPen(QPen(seriesColour(4), corner / 3));
        for (const QColor& layer : {palette().base().color(), withAlpha(seriesColour(4), 70)}) {
            painter.setBrush(layer);
            painter.drawRoundedRect(rect, corner, corner);
        }
        painter.setPen(palette().text().color());
        painter.drawText(rect.adjusted(corner / 2, 0, -corner, 0), Qt::AlignVCenter, card.label);
    }
}

} // namespace gridwright
