#include "widgets/schedule/time/loop_lanes.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace gridwright {
namespace {

constexpr std::array everyLoopPolicy{LoopPolicy::FixedFrameRate, LoopPolicy::VariableStep, LoopPolicy::FixedUpdates,
                                     LoopPolicy::Interpolated};
/// The wall time that a strip shows at once.
constexpr Duration stripLength = oneSecond / 2;

QColor updateColour() {
    return seriesColour(isDarkTheme() ? 5 : 0);
}

QColor frameColour() {
    return seriesColour(1);
}

QString behaviourOf(LoopPolicy policy) {
    return QStringList{tr("One update a frame, so slow frames slow the game down."),
                       tr("One update as long as the last frame: on time, but unstable."),
                       tr("Equal updates, as many as are owed: it catches up, in hops."),
                       tr("The same, drawn between the last two updates: it glides.")}
        .at(static_cast<int>(policy));
}

/// Takes that much off the top of `area`.
QRectF cutTop(QRectF& area, double height) {
    const QRectF top(area.topLeft(), QSizeF(area.width(), height));
    area.setTop(top.bottom());
    return top;
}

} // namespace

LoopLanes::LoopLanes() {
    setAccessibleName(tr("Loop policies"));
}

void LoopLanes::setMachine(int rate, const LoopLoad& load) {
    for (const LoopPolicy policy : everyLoopPolicy)
        lanes_[static_cast<std::size_t>(policy)] = {simulateLap({policy, rate}, load), simulateLap({policy, rate}, {})};
    update();
}

void LoopLanes::setWallTime(Duration time) {
    // The end of a lap shows all of that lap, and not the start of the next.
    time_ = time > Duration{} ? (time - Duration(1)) % LoopLap::length : Duration{};
    update();
}

QString LoopLanes::nameOf(LoopPolicy policy) {
    return QStringList{tr("Fixed frame rate"), tr("Variable step"), tr("Fixed updates"), tr("Interpolated")}.at(
        static_cast<int>(policy));
}

QString LoopLanes::readingsOf(LoopPolicy policy) const {
    const LoopLap& lap = lapOf(policy);
    const auto rate = [](double value) { return QString::number(value, 'f', value < 3 ? 1 : 0); };
    return tr("%1 frames/s   %2 updates/s   drift %3 s")
        .arg(rate(lap.frameRate), rate(lap.updateRate))
        .arg(qRound(lap.driftAt(time_) * 10) / 10.0, 0, 'f', 1);
}

QSize LoopLanes::minimumSizeHint() const {
    return {10 * fontMetrics().height(), 7 * fontMetrics().height()};
}

/// The widget's own, or a smaller one if the lanes would not fit with that.
QFont LoopLanes::fittedFont() const {
    const double line = fontMetrics().height();
    QFont fitted = font();
    fitted.setPointSizeF(fitted.pointSizeF() *
                         std::clamp(std::min(height() / line / 19.5, width() / line / 27), 0.6, 1.0));
    return fitted;
}

QRectF LoopLanes::areaOf(LoopPolicy policy) const {
    const double line = QFontMetricsF(fittedFont()).height();
    const double each = (height() - 1.2 * line) / everyLoopPolicy.size();
    return QRectF(0, each * static_cast<int>(policy), width(), each).adjusted(line / 3, line / 6, -line / 3, -line / 4);
}

bool LoopLanes::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (const LoopPolicy policy : everyLoopPolicy)
        if (areaOf(policy).contains(help->pos()))
            QToolTip::showText(help->globalPos(), behaviourOf(policy) + '\n' + readingsOf(policy), this);
    return true;
}

void LoopLanes::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setFont(fittedFont());
    for (const LoopPolicy policy : everyLoopPolicy)
        paintLane(painter, policy);
    QRectF legend = areaOf(everyLoopPolicy.back());
    legend.setTop(height() - 1.2 * painter.fontMetrics().height());
    legend.setBottom(height());
    paintLegend(painter, legend);
}

void LoopLanes::paintLane(QPainter& painter, LoopPolicy policy) const {
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setBold(true);
    const double line = QFontMetricsF(plain).height();
    QRectF area = areaOf(policy);
    painter.fillRect(QRectF(0, area.bottom() + line / 4 - 1, width(), 1), palette().mid());

    // The words stand beside the track if the lane is wide, and otherwise above it.
    QRectF name;
    QRectF readings;
    QRectF behaviour;
    if (area.width() > 40 * line) {
        behaviour = QRectF(area.topLeft(), QSizeF(std::max(17.5 * line, area.width() / 4), area.height()));
        area.setLeft(behaviour.right() + line / 2);
        name = cutTop(behaviour, line);
        readings = behaviour;
        readings.setTop(std::min(behaviour.bottom() - line, behaviour.top() + 2.3 * line));
    } else {
        name = readings = cutTop(area, line);
        behaviour = cutTop(area, area.height() > 2.5 * line ? line : 0);
    }
    painter.setPen(palette().text().color());
    painter.setFont(bold);
    painter.drawText(name, nameOf(policy));
    painter.setFont(plain);
    painter.drawText(readings, name == readings ? Qt::AlignRight : Qt::AlignLeft, readingsOf(policy));
    painter.setPen(palette().placeholderText().color());
    if (!behaviour.isEmpty()) painter.drawText(behaviour, Qt::TextWordWrap, behaviourOf(policy));

    const Lane& lane = lanes_[static_cast<std::size_t>(policy)];
    paintTrack(painter, cutTop(area, area.height() - std::min(area.height() / 3.5, 1.2 * line)), lane);
    paintStrip(painter, area, lane.loaded);
}

/// Across is the game's time, so a ball that keeps time stays with the wall clock's line.
void LoopLanes::paintTrack(QPainter& painter, QRectF area, const Lane& lane) const {
    constexpr double highestShown = 1.6;
    const double radius = std::min(area.height() / 6, painter.fontMetrics().height() / 2.3);
    area.adjust(radius, radius, -radius, -radius - 1);
    const auto place = [&](const LoopLap::Ball& ball) {
        return QPointF(area.left() + area.width() * std::min(ball.time / toSeconds(LoopLap::length), 1.0),
                       area.bottom() - area.height() * std::min(ball.height / highestShown, 1.0));
    };
    QPolygonF unloaded{place({})};
    for (const LoopLap::Work& update : lane.unloaded.updates)
        unloaded << place(update.ball);
    QPolygonF drawn;
    for (const LoopLap::Work& frame : lane.loaded.frames)
        if (frame.end <= time_) drawn << place(frame.ball);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(palette().text().color(), 90), 1));
    painter.drawPolyline(unloaded);
    const double clock = place({toSeconds(time_)}).x();
    painter.setPen(QPen(palette().text().color(), 1, Qt::DashLine));
    painter.drawLine(QLineF(clock, area.top() - radius, clock, area.bottom() + radius));
    painter.setPen(QPen(frameColour(), std::max(radius / 1.6, 2.0), Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(drawn);
    painter.setPen(QPen(palette().base().color(), 1));
    painter.setBrush(frameColour());
    painter.drawEllipse(place(lane.loaded.frameAt(time_).ball), radius, radius);
    painter.restore();
}

/// Updates above and frames below. The strip stands still while the present crosses it, as scrolling would blur it.
void LoopLanes::paintStrip(QPainter& painter, const QRectF& area, const LoopLap& lap) const {
    const Duration from = time_ - time_ % stripLength;
    const auto xOf = [&](Duration time) {
        return area.left() + area.width() * std::clamp(toSeconds(time - from) / toSeconds(stripLength), 0.0, 1.0);
    };
    const auto paintRow = [&](const std::vector<LoopLap::Work>& row, double top, const QColor& colour) {
        for (const LoopLap::Work& work : row) {
            if (work.end <= from || work.start >= from + stripLength) continue;
            QRectF block(xOf(work.start), top, std::max(xOf(work.end) - xOf(work.start) - 1, 1.0), area.height() / 2);
            painter.fillRect(block, withAlpha(colour, 80));
            block.setRight(std::min(block.right(), xOf(time_)));
            if (block.width() > 0) painter.fillRect(block, colour);
        }
    };
    painter.fillRect(area, withAlpha(palette().text().color(), 18));
    paintRow(lap.updates, area.top(), updateColour());
    paintRow(lap.frames, area.center().y(), frameColour());
}

void LoopLanes::paintLegend(QPainter& painter, const QRectF& area) const {
    const QColor text = palette().text().color();
    const std::array<std::tuple<QString, QColor, QString>, 6> keys{{{"●", frameColour(), tr("ball")},
                                                                    {"—", withAlpha(text, 120), tr("no load")},
                                                                    {"¦", text, tr("wall clock")},
                                                                    {"", text, tr("0.5 s strip:")},
                                                                    {"■", updateColour(), tr("updates")},
                                                                    {"■", frameColour(), tr("frames")}}};
    QRectF rest = area;
    const auto write = [&](const QString& words, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(rest, Qt::AlignVCenter, words);
        rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(words));
    };
    const QString gap(area.width() > 40 * painter.fontMetrics().height() ? 6 : 2, ' ');
    for (const auto& [mark, colour, meaning] : keys) {
        write(mark + ' ', colour);
        write(meaning + gap, text);
    }
}

} // namespace gridwright
