#include "widgets/charts/view/chart_painter.h"

#include "widgets/charts/view/overview_labels.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QObject>
#include <QPainter>
#include <QtMath>

#include <ranges>
#include <set>

namespace gridwright {
namespace {

constexpr double cornerRadius = 7;
constexpr double legibleZoom = 0.65;  ///< Below this zoom, `OverviewLabels` draws the text.
constexpr double shapeZoom = 0.2;     ///< Below this, states are plain rectangles.
constexpr double overviewZoom = 0.08; ///< Below this, there is no text.

QColor mixed(const QColor& base, const QColor& tint, float share) {
    const auto mix = [&](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

/// The first `share` of a line's length.
QPolygonF leadingPart(const QPolygonF& line, double share) {
    double left = 0;
    for (qsizetype i = 1; i < line.size(); ++i)
        left += share * QLineF(line[i - 1], line[i]).length();
    QPolygonF part{line.first()};
    for (qsizetype i = 1; i < line.size() && left > 0; ++i) {
        const QLineF piece(line[i - 1], line[i]);
        part << (piece.length() <= left ? piece.p2() : piece.pointAt(left / piece.length()));
        left -= piece.length();
    }
    return part;
}

class ChartPainter {
public:
    ChartPainter(QPainter& painter, const ChartScene& scene, const ChartMarks& marks, const ChartColours& colours)
        : painter_(painter), scene_(scene), marks_(marks), activity_(marks.activity), colours_(colours),
          zoom_(painter.worldTransform().m11()), bold_(chartTypeface()), ascent_(QFontMetricsF(bold_).ascent() + 1) {
        bold_.setBold(true);
    }

    void paint(const QRectF& visible) {
        painter_.setRenderHint(QPainter::Antialiasing, zoom_ >= shapeZoom);
        std::vector<const DrawnState*> states;
        for (const DrawnState& state : scene_.drawing().states)
            if (visible.intersects(toQt(state.box.united(state.textBox)))) states.push_back(&state);
        for (const DrawnState* state : states)
            if (zoom_ < shapeZoom)
                paintDistantState(*state);
            else
                paintState(*state);

        std::vector<const DrawnArrow*> arrows;
        for (std::size_t i = 0; i < scene_.arrowBounds().size(); ++i)
            if (visible.intersects(scene_.arrowBounds()[i])) arrows.push_back(&scene_.drawing().arrows[i]);
        // Highlighted arrows go on top.
        std::ranges::stable_partition(arrows, [&](const DrawnArrow* arrow) { return !highlightOf(*arrow).isValid(); });
        for (const DrawnArrow* arrow : arrows)
            paintArrow(*arrow);
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setFont(chartTypeface());
        if (zoom_ >= legibleZoom)
            for (const DrawnArrow* arrow : arrows)
                paintLabel(*arrow);
        else if (zoom_ >= overviewZoom)
            paintOverviewLabels(visible, states, arrows);

        for (const auto& [part, fault] : marks_.faults)
            paintBadge(part, true, fault.isError ? colours_.error : colours_.warning, visible);
        for (const ChartPart part : marks_.breakpoints)
            paintBadge(part, false, colours_.error, visible);
    }

private:
    /// No line gets thinner than a pixel, and no highlighted one thinner than two.
    QPen pen(const QColor& colour, bool highlight = false, Qt::PenStyle style = Qt::SolidLine) const {
        const double width = highlight ? std::max(2.4, 2 / zoom_) : zoom_ < 0.85 ? 0 : 1.2;
        return {colour, width, style, Qt::FlatCap, zoom_ < shapeZoom ? Qt::BevelJoin : Qt::RoundJoin};
    }

    QColor fillOf(const DrawnState& state) const {
        const QColor fill = state.atomic ? colours_.state : state.depth % 2 == 1 ? colours_.frame : colours_.background;
        if (marks_.unreached.contains(state.id) && !activity_.active.contains(state.id))
            return mixed(fill, colours_.unreached, state.atomic ? 0.22F : 0.06F);
        return activity_.active.contains(state.id) ? mixed(fill, colours_.active, state.atomic ? 0.3F : 0.06F) : fill;
    }

    /// Two fills, since a wide pen on each of thousands of states would take many frames.
    void paintDistantState(const DrawnState& state) {
        const bool selected = marks_.selected.contains(state.id);
        const bool active = activity_.active.contains(state.id);
        const double half = (selected || active ? 1 : 0.5) / zoom_;
        const QMarginsF border(half, half, half, half);
        painter_.fillRect(toQt(state.box) + border, selected ? colours_.selected
                                                    : active ? colours_.active
                                                             : colours_.line);
        if (const QRectF inside = toQt(state.box) - border; inside.isValid()) painter_.fillRect(inside, fillOf(state));
    }

    void paintState(const DrawnState& state) {
        const QRectF box = toQt(state.box);
        const bool active = activity_.active.contains(state.id);
        if (marks_.selected.contains(state.id)) {
            painter_.setPen(pen(colours_.selected, true));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawRoundedRect(box.adjusted(-4, -4, 4, 4), cornerRadius + 3, cornerRadius + 3);
        }
        const bool parallel = state.kind == StateKind::Parallel;
        painter_.setBrush(fillOf(state));
        painter_.setPen(pen(active ? colours_.active : colours_.line, active, parallel ? Qt::DashLine : Qt::SolidLine));
        if (!active && marks_.unreached.contains(state.id))
            painter_.setPen(pen(colours_.unreached, true, Qt::DashLine));
        if (state.symbol) {
            paintSymbol(state, active);
        } else {
            painter_.drawRoundedRect(box, cornerRadius, cornerRadius);
            if (state.kind == StateKind::Final)
                painter_.drawRoundedRect(box.adjusted(4, 4, -4, -4), cornerRadius - 3, cornerRadius - 3);
        }
        if (zoom_ >= legibleZoom) paintText(state);
    }

    void paintSymbol(const DrawnState& state, bool active) {
        const QRectF box = toQt(state.box);
        const double radius = std::min(box.width(), box.height()) / 2;
        if (state.kind == StateKind::Initial) painter_.setBrush(colours_.line);
        painter_.drawEllipse(box.center(), radius, radius);
        if (state.kind == StateKind::Final) {
            painter_.setBrush(active ? colours_.active : colours_.line);
            painter_.drawEllipse(box.center(), radius * 0.6, radius * 0.6);
        } else if (isHistory(state.kind)) {
            painter_.setFont(bold_);
            painter_.setPen(colours_.text);
            painter_.drawText(box, Qt::AlignCenter, state.kind == StateKind::DeepHistory ? "H*" : "H");
        }
    }

    void paintText(const DrawnState& state) {
        const QRectF room = toQt(state.textBox);
        const QString title = toQt(state.title);
        const bool alone = state.atomic && !state.symbol && state.details.empty();
        painter_.setFont(state.symbol ? chartTypeface() : bold_);
        if (painter_.fontMetrics().horizontalAdvance(title) > room.width() + 8) painter_.setFont(chartTypeface());
        painter_.setPen(colours_.text);
        painter_.drawText(alone ? toQt(state.box) : room, Qt::TextDontClip | (alone ? Qt::AlignCenter : Qt::AlignLeft),
                          painter_.fontMetrics().elidedText(title, Qt::ElideMiddle, qCeil(room.width()) + 8));
        painter_.setFont(chartTypeface());
        painter_.setPen(colours_.faintText);
        QPointF baseline = room.topLeft() + QPointF(0, ascent_);
        for (const std::string& line : state.details) {
            baseline.ry() += chartFont().lineHeight;
            painter_.drawText(
                baseline, chartFont().textWidth(line) <= state.textBox.width
                              ? toQt(line)
                              : painter_.fontMetrics().elidedText(toQt(line), Qt::ElideRight, state.textBox.width + 4));
        }
    }

    /// Names come first, and may stick out of their states. An arrow then gets the first line of its label.
    void paintOverviewLabels(const QRectF& visible, const std::vector<const DrawnState*>& states,
                             const std::vector<const DrawnArrow*>& arrows) {
        const QTransform world = painter_.worldTransform();
        painter_.setWorldTransform({});
        OverviewLabels labels(painter_, world.mapRect(visible));
        for (const bool atomic : {true, false})
            for (const DrawnState* state : states)
                if (state->atomic == atomic) paintOverviewName(labels, *state, world.mapRect(toQt(state->box)));
        for (const DrawnState* state : states)
            if (state->atomic) labels.reserve(world.mapRect(toQt(state->box)).adjusted(2, 2, -2, -2));
        if (zoom_ >= shapeZoom)
            for (const DrawnArrow* arrow : arrows | std::views::reverse)
                if (!arrow->label.empty()) paintOverviewLabel(labels, *arrow, states, world);
        painter_.setWorldTransform(world);
    }

    void paintOverviewName(OverviewLabels& labels, const DrawnState& state, const QRectF& box) const {
        if (state.title.empty() || box.height() < (state.symbol ? 6 : 8)) return;
        OverviewLabels::Text text{state.title, 11, colours_.text};
        while (text.pixels > 9 && OverviewLabels::sizeOf(text).width() > box.width())
            --text.pixels;
        QRectF place({}, OverviewLabels::sizeOf(text));
        if (!state.symbol && place.width() > 2.5 * box.width()) return;
        place.moveCenter(box.center());
        if (state.symbol) place.moveTop(box.bottom());
        // The name of a state that holds others stands on its border, if its children leave no room inside.
        if (!state.atomic) place.moveTopLeft(box.topLeft() + QPointF(3, zoom_ < 0.35 ? -4 : 2));
        if (!box.contains(place)) text.background = state.symbol ? colours_.background : fillOf(state);
        if (state.atomic && !state.symbol)
            text.border = activity_.active.contains(state.id) ? colours_.active : colours_.line;
        if (!labels.write(text, place) && !state.atomic)
            labels.write(text, place.translated(box.width() - place.width() - 6, 0));
    }

    void paintOverviewLabel(OverviewLabels& labels, const DrawnArrow& arrow,
                            const std::vector<const DrawnState*>& states, const QTransform& world) const {
        const std::string countdown = countdownOf(arrow.transition).toStdString();
        const OverviewLabels::Text text =
            countdown.empty() ? OverviewLabels::Text{arrow.label.front(), 9, labelColour(arrow), labelBackground()}
                              : OverviewLabels::Text{countdown, 9, colours_.background, colours_.timer};
        // It grows away from its arrow, so that it stays beside it.
        const QRectF box = world.mapRect(toQt(arrow.labelBox));
        const QPointF foot = world.map(nearestPoint(arrow, toQt(arrow.labelBox).center()));
        QRectF place({}, OverviewLabels::sizeOf(text));
        place.moveCenter(box.center());
        if (foot.x() <= box.left()) place.moveLeft(box.left());
        if (foot.x() >= box.right()) place.moveRight(box.right());
        if (foot.y() <= box.top()) place.moveTop(box.top());
        if (foot.y() >= box.bottom()) place.moveBottom(box.bottom());
        // In a neighbouring state it would seem to belong to an arrow there.
        const auto intrudesInto = [&](const DrawnState* state) {
            return !state->atomic && !state->box.overlaps(arrow.labelBox) &&
                   world.mapRect(toQt(state->box)).adjusted(8, 4, -8, -4).intersects(place);
        };
        if (std::ranges::none_of(states, intrudesInto)) labels.write(text, place);
    }

    QColor labelColour(const DrawnArrow& arrow) const {
        const QColor highlight = highlightOf(arrow);
        return highlight.isValid() ? mixed(highlight, colours_.text, 0.2F) : colours_.text;
    }

    QColor labelBackground() const {
        QColor background = colours_.background;
        background.setAlpha(190);
        return background;
    }

    /// Empty unless a timer is running for the transition.
    QString countdownOf(TransitionId id) const {
        const auto timer = activity_.timers.find(id);
        if (timer == activity_.timers.end()) return {};
        const QString left = QString::number(toSeconds(timer->second), 'f', timer->second < oneSecond ? 2 : 1);
        const auto delay = delayOf(id);
        return delay ? tr("%1 of %2 s").arg(left).arg(toSeconds(*delay)) : left + " s";
    }

    QColor highlightOf(const DrawnArrow& arrow) const {
        if (marks_.selected.contains(arrow.transition)) return colours_.selected;
        if (activity_.taken.contains(arrow.transition)) return colours_.taken;
        if (activity_.refused.contains(arrow.transition)) return colours_.refused;
        return marks_.unreached.contains(arrow.transition) ? colours_.unreached : QColor();
    }

    /// The whole delay, for a transition that is counting down and has one.
    std::optional<Duration> delayOf(TransitionId id) const {
        const ChartTransition* transition = activity_.timers.contains(id) ? scene_.transition(id) : nullptr;
        if (!transition || !transition->after || transition->after->count() == 0) return std::nullopt;
        return *transition->after;
    }

    void paintArrow(const DrawnArrow& arrow) {
        const QColor highlight = highlightOf(arrow);
        const QColor colour = highlight.isValid() ? highlight : colours_.line;
        const QPolygonF line = lineOf(arrow);
        painter_.setPen(pen(colour, highlight.isValid(),
                            highlight == colours_.refused     ? Qt::DotLine
                            : highlight == colours_.unreached ? Qt::DashLine
                                                              : Qt::SolidLine));
        painter_.drawPolyline(line);
        if (const auto delay = delayOf(arrow.transition)) {
            painter_.setPen(pen(colours_.timer, true));
            painter_.drawPolyline(
                leadingPart(line, 1 - toSeconds(activity_.timers.at(arrow.transition)) / toSeconds(*delay)));
        }
        if (zoom_ < shapeZoom) return;
        paintArrowhead(painter_, line[line.size() - 2], line.last(), colour,
                       std::max(9.0, 5.5 / zoom_) * (highlight.isValid() ? 1.3 : 1));
        if (!arrow.transition)
            painter_.drawEllipse(line.first(), std::max(4.5, 2.5 / zoom_), std::max(4.5, 2.5 / zoom_));
    }

    void paintLabel(const DrawnArrow& arrow) {
        if (arrow.label.empty()) return;
        const QRectF box = toQt(arrow.labelBox);
        painter_.fillRect(box, labelBackground());
        painter_.setPen(labelColour(arrow));
        const int height = chartFont().lineHeight;
        for (int i = 0; i < std::ssize(arrow.label); ++i)
            painter_.drawText(box.topLeft() + QPointF(0, ascent_ + i * height), toQt(arrow.label[i]));

        const QString text = countdownOf(arrow.transition);
        if (text.isEmpty()) return;
        // It takes the place of "after 2 s", and stands under the name of a delayed event.
        const auto delay = delayOf(arrow.transition);
        const int width = painter_.fontMetrics().horizontalAdvance(text);
        const QRectF pill(box.left() - 4, delay ? box.top() : box.bottom(),
                          std::max(width, delay ? chartFont().textWidth(arrow.label[0]) : 0) + 8, height);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colours_.timer);
        painter_.drawRoundedRect(pill, 6, 6);
        painter_.setPen(colours_.background);
        painter_.drawText(pill, Qt::AlignCenter, text);
    }

    /// A fault is a triangle on the right, and a breakpoint a disc on the left.
    void paintBadge(ChartPart part, bool fault, const QColor& colour, const QRectF& visible) {
        QRectF box = scene_.boundsOf(part);
        if (!box.intersects(visible)) return;
        if (const DrawnArrow* arrow = scene_.find(part.transition))
            box = QRectF(leadingPart(lineOf(*arrow), fault ? 0.6 : 0.25).last(), QSizeF());
        // Zoomed out, thousands of badges may overlap, so each patch of 10 pixels gets one of a kind.
        const QPoint patch = ((fault ? box.topRight() : box.topLeft()) * zoom_ / 10).toPoint();
        if (!badged_.emplace(fault, colour.rgb(), patch.x(), patch.y()).second) return;
        painter_.save();
        painter_.translate(fault ? box.topRight() : box.topLeft());
        const double size = std::clamp(0.7 / zoom_, 1.0, 4.0);
        painter_.scale(size, size);
        painter_.setPen(QPen(colours_.background, 1.5));
        painter_.setBrush(colour);
        if (fault) {
            painter_.drawPolygon(QPolygonF({{0, -10}, {10, 7}, {-10, 7}}));
            painter_.fillRect(QRectF(-1, -4, 2, 6), colours_.background);
            painter_.fillRect(QRectF(-1, 3, 2, 2), colours_.background);
        } else {
            painter_.drawEllipse(QPointF(), 6.5, 6.5);
        }
        painter_.restore();
    }

    QPainter& painter_;
    const ChartScene& scene_;
    const ChartMarks& marks_;
    const ChartActivity& activity_;
    const ChartColours& colours_;
    double zoom_;
    QFont bold_;
    double ascent_;
    std::set<std::tuple<bool, QRgb, int, int>> badged_;
};

} // namespace

ChartColours::ChartColours(bool dark)
    : background(dark ? 0x20232a : 0xffffff), text(dark ? 0xe4e7ec : 0x22262e), faintText(dark ? 0xb0b6c1 : 0x555b66),
      line(dark ? 0x9aa1ad : 0x5d6470), state(dark ? 0x363c47 : 0xe9eef6), frame(dark ? 0x272b33 : 0xf7f8fa),
      active(seriesColour(2)), taken(seriesColour(dark ? 4 : 1)), refused(seriesColour(3)),
      timer(seriesColour(dark ? 5 : 0)), selected(dark ? 0xa995f5 : 0x7b61d9), error(dark ? 0xff8f7a : 0xb3261e),
      warning(seriesColour(4)), unreached(error) {}

void paintChart(QPainter& painter, const ChartScene& scene, const ChartMarks& marks, const ChartColours& colours,
                const QRectF& visible) {
    painter.save();
    ChartPainter(painter, scene, marks, colours).paint(visible.adjusted(-12, -12, 12, 12));
    painter.restore();
}

void paintChartLegend(QPainter& painter, const ChartMarks& marks, const ChartColours& colours, QPointF corner) {
    std::vector<std::pair<QString, QColor>> entries;
    if (!marks.activity.active.empty())
        entries = {{tr("active"), colours.active},
                   {tr("just taken"), colours.taken},
                   {tr("did not fire"), colours.refused},
                   {tr("timer"), colours.timer}};
    if (!marks.unreached.empty()) entries.emplace_back(marks.unreachedMeaning, colours.unreached);
    painter.setFont(chartTypeface());
    painter.setPen(colours.faintText);
    for (const auto& [name, colour] : entries) {
        const QRectF box(corner.x(), corner.y() - 20, painter.fontMetrics().horizontalAdvance(name) + 32, 20);
        painter.fillRect(box, colours.background);
        painter.fillRect(QRectF(box.left() + 8, box.center().y() - 2, 14, 4), colour);
        if (colour == colours.unreached)
            painter.fillRect(QRectF(box.left() + 13, box.top(), 4, 20), colours.background);
        painter.drawText(box.adjusted(26, 0, 0, 0), Qt::AlignVCenter, name);
        corner.rx() += box.width();
    }
}

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour, double length) {
    const QPointF back = (from - tip) * length / std::max(QLineF(from, tip).length(), 0.1);
    const QPointF side = QPointF(-back.y(), back.x()) * 0.42;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(QPolygonF({tip, tip + back + side, tip + back - side}));
}

} // namespace gridwright
