#include "widgets/charts/editing/arranging.h"

#include "widgets/charts/view/chart_scene.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/model/arrow_bend.h>
#include <gridwright/chart/model/chart_text.h>

namespace gridwright {
namespace {

constexpr QSize smallestState(40, 30);
constexpr QMargins childMargins(chartChildMargin, chartTitleRoom, chartChildMargin, chartChildMargin);

QRect withMargins(const ChartRect& child) {
    return toQt(child).toRect() + childMargins;
}

} // namespace

QPoint snapToGrid(QPointF point) {
    static constexpr double limit = maxChartCoordinate;
    const auto snapped = [](double value) { return qRound(qBound(-limit, value, limit) / chartGridPitch); };
    return QPoint(snapped(point.x()), snapped(point.y())) * chartGridPitch;
}

ChartPoint cornerOf(const Chart& chart, StateId state) {
    const ChartRect box = sceneBounds(chart)[std::max(ChartIndex(chart).find(state), 0)];
    return {box.x, box.y};
}

Result<StateId> addStateAt(Chart& chart, StateId parent, StateKind kind, QPointF centre) {
    const QPoint size = isPseudoState(kind)           ? QPoint(40, 40)
                        : kind == StateKind::Parallel ? QPoint(320, 160)
                                                      : QPoint(100, 40);
    const QPoint corner = snapToGrid(centre - size / 2) - toQt(cornerOf(chart, parent)).toPoint();
    Result<StateId> added = addState(chart, parent, kind, {}, ChartRect{corner.x(), corner.y(), size.x(), size.y()});
    if (!added || kind != StateKind::Parallel) return added;
    for (const int x : {20, 170})
        if (auto region = addState(chart, *added, StateKind::State, {}, ChartRect{x, 40, 130, 100}); !region)
            return region;
    return added;
}

QPointF freePlace(const Chart& chart, StateId parent, StateId beside) {
    constexpr ChartPoint gap{120, 70}; // For an arrow with its label.
    constexpr ChartPoint size{100, 40};
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const int above = index.find(parent);
    const std::vector<int>& children = index.children(above);
    if (children.empty()) return toQt(scene[above]).bottomLeft() + QPointF(20 + size.x / 2.0, size.y / 2.0);
    const ChartRect near = scene[beside ? index.find(beside) : children.back()];
    const auto obstacle = [&](ChartRect box) {
        return std::ranges::find_if(children, [&](int child) { return scene[child].overlaps(box.grown(20)); });
    };
    ChartRect right{near.right() + gap.x, near.y, size.x, size.y};
    const ChartRect below{near.x, near.bottom() + gap.y, size.x, size.y};
    // Rows stay short, so that the chart keeps fitting the view.
    const bool rowIsFull = near.x - scene[children.front()].x > 2 * size.x + gap.x;
    if ((rowIsFull || obstacle(right) != children.end()) && obstacle(below) == children.end())
        return toQt(below.centre());
    for (auto found = obstacle(right); found != children.end(); found = obstacle(right))
        right.x = scene[*found].right() + gap.x;
    return toQt(right.centre());
}

Status moveStates(Chart& chart, const std::vector<StateId>& states, QPoint by, StateId parent) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const std::set<StateId> chosen(states.begin(), states.end());
    std::vector<int> moved;
    for (int state = 1; state < index.size();) {
        if (chosen.contains(chart.states[state].id))
            moved.push_back(std::exchange(state, index.end(state)));
        else
            ++state;
    }
    std::vector<NestedState> nested;
    for (const int position : moved) {
        ChartState& state = chart.states[position];
        const bool leaves = parent && parent != state.parent;
        ChartRect& box = leaves ? *nested.emplace_back(NestedState{state.id, scene[position]}).bounds : *state.bounds;
        box.x += by.x();
        box.y += by.y();
        if (!ChartRect{}.grown(maxChartCoordinate / 2).contains(box)) return Error{"that is too far from the chart"};
    }
    std::vector<StateId> protruding;
    for (const int position : moved) {
        const ChartState& state = chart.states[position];
        const auto& outer = chart.states[index.parent(position)].bounds;
        if ((!parent || parent == state.parent) && index.depth(position) > 1 &&
            !QRect(0, 0, outer->width, outer->height).contains(withMargins(*state.bounds)))
            protruding.push_back(state.id);
    }
    if (!protruding.empty()) growAncestors(chart, protruding);
    if (nested.empty()) return {};
    const ChartPoint corner = cornerOf(chart, parent);
    for (NestedState& state : nested) {
        state.bounds->x -= corner.x;
        state.bounds->y -= corner.y;
    }
    return nestStates(chart, nested, parent);
}

Status resizeState(Chart& chart, StateId state, Qt::Corner corner, QPoint point) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const ChartRect before = scene[position];
    int left = before.x;
    int top = before.y;
    int right = before.right();
    int bottom = before.bottom();
    if (corner == Qt::TopLeftCorner || corner == Qt::BottomLeftCorner)
        left = std::min(point.x(), right - smallestState.width());
    else
        right = std::max(point.x(), left + smallestState.width());
    if (corner == Qt::TopLeftCorner || corner == Qt::TopRightCorner)
        top = std::min(point.y(), bottom - smallestState.height());
    else
        bottom = std::max(point.y(), top + smallestState.height());

    QRect box(left, top, right - left, bottom - top);
    for (const int child : index.children(position))
        box |= withMargins(scene[child]);
    const QPoint shift = box.topLeft() - QPoint(before.x, before.y);
    for (const int child : index.children(position)) {
        chart.states[child].bounds->x -= shift.x();
        chart.states[child].bounds->y -= shift.y();
    }
    const ChartRect local = *chart.states[position].bounds;
    return placeState(chart, state, {local.x + shift.x(), local.y + shift.y(), box.width(), box.height()});
}

void bendArrow(Chart& chart, TransitionId transition, QPoint point) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    ChartTransition& bent = *findById(chart.transitions, transition);
    const int source = index.find(bent.source);
    const auto covers = [&](int end) { return index.isAtomic(end) && toQt(scene[end]).contains(point); };
    if (covers(source) || std::ranges::any_of(index.find(bent.targets), covers)) return setBend(bent, std::nullopt);
    setBend(bent, ChartPoint{point.x() - scene[source].x, point.y() - scene[source].y});
}

void fitText(Chart& chart, StateId state) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    ChartState& fitted = chart.states[position];
    if (position == 0 || isPseudoState(fitted.kind)) return;
    std::vector<std::string> lines = stateDetails(chart, index, position);
    lines.push_back(fitted.name);
    const ChartRect text = chartFont().measure(lines);
    const QPoint size = snapToGrid(QPointF(text.width + 30, text.height + 19));
    if (size.x() <= fitted.bounds->width && size.y() <= fitted.bounds->height) return;
    fitted.bounds = fitted.bounds->united({fitted.bounds->x, fitted.bounds->y, size.x(), size.y()});
    growAncestors(chart, {state});
}

Result<TransitionId> connectStates(Chart& chart, StateId source, StateId target) {
    ChartTransition transition{.source = source};
    if (const ChartState* from = findById(chart.states, source); from && !isPseudoState(from->kind)) {
        const std::vector<std::string> taken = eventNames(chart);
        int number = 1;
        while (std::ranges::binary_search(taken, concat("event", number)))
            ++number;
        transition.events = {concat("event", number)};
    }
    return addTransition(chart, std::move(transition), target);
}

} // namespace gridwright
