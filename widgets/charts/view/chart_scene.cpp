#include "widgets/charts/view/chart_scene.h"

#include "widgets/kit/text.h"

#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_text.h>

#include <QFontMetricsF>
#include <QLineF>
#include <QObject>
#include <QtMath>

#include <array>

namespace gridwright {

QPointF nearestPoint(const DrawnArrow& arrow, QPointF point) {
    QLineF nearest(point, toQt(arrow.points.front()));
    for (std::size_t i = 1; i < arrow.points.size(); ++i) {
        const QPointF from = toQt(arrow.points[i - 1]);
        const QPointF along = toQt(arrow.points[i]) - from;
        const double share =
            QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1.0);
        const QLineF way(point, from + along * std::clamp(share, 0.0, 1.0));
        if (way.length() < nearest.length()) nearest = way;
    }
    return nearest.p2();
}

const QFont& chartTypeface() {
    static const QFont typeface = [] {
        QFont font;
        font.setPixelSize(12);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setKerning(false);
        return font;
    }();
    return typeface;
}

const ChartFont& chartFont() {
    // Shaping every label would take longer than placing it, so ASCII is measured from a table.
    static const ChartFont font = [] {
        std::array<double, 128> advances{};
        const QFontMetricsF metrics(chartTypeface());
        for (std::size_t code = 0; code < advances.size(); ++code)
            advances[code] = metrics.horizontalAdvance(QChar(static_cast<char16_t>(code)));
        return ChartFont{16, [advances](std::string_view text) {
                             double width = 0;
                             for (const unsigned char code : text) {
                                 if (code >= advances.size())
                                     return QFontMetrics(chartTypeface()).horizontalAdvance(toQt(text)) + 1;
                                 width += advances[code];
                             }
                             return qCeil(width);
                         }};
    }();
    return font;
}

QPolygonF lineOf(const DrawnArrow& arrow) {
    QPolygonF line;
    for (const ChartPoint point : arrow.points)
        line << toQt(point);
    return line;
}

QString nameOf(const Chart& chart, ChartPart part) {
    if (const ChartState* state = findById(chart.states, part.state)) return toQt(describeState(*state));
    const ChartTransition* transition = findById(chart.transitions, part.transition);
    if (!transition) return {};
    const QString source = nameOf(chart, transition->source);
    return transition->targets.empty() ? tr("inside %1").arg(source)
                                       : source + " → " + toQt(joinWords(transition->targets));
}

ChartScene::ChartScene(Chart chart, ArrowStyle style, const ChartScene* earlier, const Progress* progress)
    : chart_(std::move(chart)), index_(chart_) {
    completeLayout(chart_, chartFont());
    drawing_ = drawChart(chart_, chartFont(), style, progress);
    for (std::size_t i = 0; i < drawing_.states.size(); ++i)
        states_.emplace(drawing_.states[i].id, i);
    for (std::size_t i = 0; i < drawing_.arrows.size(); ++i)
        if (drawing_.arrows[i].transition) arrows_.emplace(drawing_.arrows[i].transition, i);

    const std::vector<ChartRect> boxes = sceneBounds(chart_);
    for (std::size_t i = 0; i < chart_.transitions.size(); ++i) {
        const ChartTransition& transition = chart_.transitions[i];
        Ends& ends = ends_[transition.id] = {i, {boxes[index_.find(transition.source)]}};
        for (const int target : index_.find(transition.targets))
            ends.boxes.push_back(boxes[target]);
        if (const auto bend = bendOf(transition))
            ends.boxes.push_back({bend->x, bend->y, 0, 0}); // It moves the arrow too.
    }
    if (earlier && style == ArrowStyle::Straight) keepRoutes(*earlier);

    for (const DrawnArrow& arrow : drawing_.arrows) {
        const QRectF line = lineOf(arrow).boundingRect().adjusted(-6, -6, 6, 6);
        arrowBounds_.push_back(arrow.label.empty() ? line : line.united(toQt(arrow.labelBox)));
    }
}

void ChartScene::keepRoutes(const ChartScene& earlier) {
    for (const auto& [transition, ends] : ends_) {
        const auto before = earlier.ends_.find(transition);
        if (before == earlier.ends_.end() || before->second.boxes != ends.boxes) continue;
        auto old = earlier.arrows_.lower_bound(transition);
        for (auto [arrow, end] = arrows_.equal_range(transition); arrow != end; ++arrow, ++old) {
            const DrawnArrow& routed = earlier.drawing_.arrows[old->second];
            if (routed.label == drawing_.arrows[arrow->second].label) drawing_.arrows[arrow->second] = routed;
        }
    }
}

const DrawnState* ChartScene::find(StateId state) const {
    const auto found = states_.find(state);
    return found == states_.end() ? nullptr : &drawing_.states[found->second];
}

const DrawnArrow* ChartScene::find(TransitionId transition) const {
    const auto [first, end] = arrows_.equal_range(transition);
    return first == end ? nullptr : &drawing_.arrows[first->second];
}

const ChartTransition* ChartScene::transition(TransitionId id) const {
    const auto found = ends_.find(id);
    return found == ends_.end() ? nullptr : &chart_.transitions[found->second.position];
}

QRectF ChartScene::boundsOf(ChartPart part) const {
    if (const DrawnState* state = find(part.state)) return toQt(state->box);
    if (const DrawnArrow* arrow = find(part.transition)) return arrowBounds_[arrow - drawing_.arrows.data()];
    const auto ends = ends_.find(part.transition); // One without an arrow is written inside its source.
    return ends == ends_.end() ? QRectF() : toQt(ends->second.boxes.front());
}

ChartPart ChartScene::partAt(QPointF point, double reach) const {
    const DrawnState* state = find(stateAt(point));
    ChartPart nearest = state ? state->id : StateId{};
    // Arrows end on a state's border, and must not make a small state hard to pick.
    if (state && state->atomic) reach = std::min(reach, 2.0);
    for (std::size_t i = 0; i < drawing_.arrows.size(); ++i) {
        const DrawnArrow& arrow = drawing_.arrows[i];
        if (!arrow.transition || !arrowBounds_[i].adjusted(-reach, -reach, reach, reach).contains(point)) continue;
        if (!arrow.label.empty() && toQt(arrow.labelBox).contains(point)) return arrow.transition;
        if (const double distance = QLineF(point, nearestPoint(arrow, point)).length(); distance <= reach) {
            reach = distance;
            nearest = arrow.transition;
        }
    }
    return nearest;
}

StateId ChartScene::stateAt(QPointF point, const std::function<bool(const DrawnState&)>& accept) const {
    const auto found = std::find_if(drawing_.states.rbegin(), drawing_.states.rend(), [&](const DrawnState& state) {
        return toQt(state.box).contains(point) && (!accept || accept(state));
    });
    return found == drawing_.states.rend() ? StateId{} : found->id;
}

StateId ChartScene::containerAt(QPointF point, StateKind kind) const {
    const StateId found = stateAt(point, [&](const DrawnState& state) { return canContain(state.kind, kind); });
    return found ? found : chart_.root().id;
}

QStringList ChartScene::describe(ChartPart part) const {
    if (!part) return {};
    QStringList lines{nameOf(chart_, part)};
    const auto add = [&](const QString& pattern, const std::string& text) {
        constexpr int longest = 300;
        if (!text.empty()) lines << pattern.arg(toQt(text).left(longest));
    };
    if (const ChartState* state = findById(chart_.states, part.state)) {
        add(tr("entry / %1"), describeActions(stateActions(*state, StateHandler::Entry)));
        add(tr("exit / %1"), describeActions(stateActions(*state, StateHandler::Exit)));
    } else if (const ChartTransition* transition = findById(chart_.transitions, part.transition)) {
        add("%1", describeTrigger(*transition));
        add("[%1]", transition->condition);
        add("/ %1", describeActions(transition->actions));
    }
    return lines;
}

} // namespace gridwright
