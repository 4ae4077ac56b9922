#include <gridwright/chart/editing/arranging.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/model/chart_text.h>

#include <cmath>
#include <set>
#include <utility>

namespace gridwright {
namespace {

constexpr ChartPoint usualSize{100, 40};
constexpr ChartPoint smallestSize{40, 30};

} // namespace

ChartPoint snapToGrid(double x, double y) {
    const auto snap = [](double value) {
        constexpr double limit = maxChartCoordinate;
        return static_cast<int>(std::lround(std::clamp(value, -limit, limit) / chartGridPitch)) * chartGridPitch;
    };
    return {snap(x), snap(y)};
}

Result<StateId> addStateAt(Chart& chart, StateId parent, StateKind kind, ChartPoint centre) {
    const ChartPoint size = isPseudoState(kind)           ? ChartPoint{40, 40}
                            : kind == StateKind::Parallel ? ChartPoint{320, 160}
                                                          : usualSize;
    const ChartPoint corner =
        snapToGrid(centre.x - size.x / 2.0, centre.y - size.y / 2.0) - sceneBounds(chart, parent).topLeft();
    Result<StateId> added = addState(chart, parent, kind, {}, ChartRect{corner.x, corner.y, size.x, size.y});
    if (!added || kind != StateKind::Parallel) return added;
    for (const int x : {20, 170})
        if (auto region = addState(chart, *added, StateKind::State, {}, ChartRect{x, 40, 130, 100}); !region)
            return region;
    return added;
}

ChartPoint findFreeSpot(const Chart& chart, StateId parent, StateId beside) {
    constexpr ChartPoint gap{120, 70}; // For an arrow with its label.
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const int above = index.find(parent);
    const std::vector<int>& children = index.children(above);
    if (children.empty()) return {scene[above].x + 20 + usualSize.x / 2, scene[above].bottom() + usualSize.y / 2};
    const ChartRect near = scene[beside ? index.find(beside) : children.back()];
    const auto obstacle = [&](ChartRect box) {
        return std::ranges::find_if(children, [&](int child) { return scene[child].overlaps(box.grown(20)); });
    };
    ChartRect right{near.right() + gap.x, near.y, usualSize.x, usualSize.y};
    const ChartRect below{near.x, near.bottom() + gap.y, usualSize.x, usualSize.y};
    // Rows stay short, so that the chart keeps fitting the view.
    const bool rowIsFull = near.x - scene[children.front()].x > 2 * usualSize.x + gap.x;
    if ((rowIsFull || obstacle(right) != children.end()) && obstacle(below) == children.end()) return below.centre();
    for (auto found = obstacle(right); found != children.end(); found = obstacle(right))
        right.x = scene[*found].right() + gap.x;
    return right.centre();
}

Status moveStates(Chart& chart, const std::vector<StateId>& states, ChartPoint by, StateId parent) {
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
        box = box.moved(by);
        if (!ChartRect{}.grown(maxChartCoordinate / 2).contains(box)) return Error{"that is too far from the chart"};
    }
    std::vector<StateId> protruding;
    for (const int position : moved) {
        const ChartState& state = chart.states[position];
        const auto& outer = chart.states[index.parent(position)].bounds;
        if ((!parent || parent == state.parent) && index.depth(position) > 1 &&
            !ChartRect{0, 0, outer->width, outer->height}.contains(withChildMargins(*state.bounds)))
            protruding.push_back(state.id);
    }
    if (!protruding.empty()) growAncestors(chart, protruding);
    if (nested.empty()) return {};
    const ChartPoint corner = sceneBounds(chart, parent).topLeft();
    for (NestedState& state : nested)
        state.bounds = state.bounds->relativeTo(corner);
    return nestStates(chart, nested, parent);
}

Status moveStatesInto(Chart& chart, const std::vector<StateId>& states, StateId parent) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    ChartRect all = scene[index.find(states.front())];
    for (const StateId state : states)
        all = all.united(scene[index.find(state)]);
    const ChartPoint by = findFreeSpot(chart, parent) - ChartPoint{usualSize.x / 2, usualSize.y / 2} - all.topLeft();
    return moveStates(chart, states, snapToGrid(by.x, by.y), parent);
}

Status resizeState(Chart& chart, StateId state, StateCorner corner, ChartPoint point) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const ChartRect before = scene[position];
    const int left = corner.right ? before.x : std::min(point.x, before.right() - smallestSize.x);
    const int top = corner.bottom ? before.y : std::min(point.y, before.bottom() - smallestSize.y);
    const int right = corner.right ? std::max(point.x, left + smallestSize.x) : before.right();
    const int bottom = corner.bottom ? std::max(point.y, top + smallestSize.y) : before.bottom();
    ChartRect box{left, top, right - left, bottom - top};
    for (const int child : index.children(position))
        box = box.united(withChildMargins(scene[child]));
    for (const int child : index.children(position))
        chart.states[child].bounds = scene[child].relativeTo(box.topLeft());
    return placeState(chart, state, box.relativeTo(scene[index.parent(position)].topLeft()));
}

void bendArrow(Chart& chart, TransitionId transition, ChartPoint point) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    ChartTransition& bent = *findById(chart.transitions, transition);
    const int source = index.find(bent.source);
    const auto covers = [&](int end) { return index.isAtomic(end) && scene[end].containsPoint(point); };
    if (covers(source) || std::ranges::any_of(index.find(bent.targets), covers)) return setBend(bent, std::nullopt);
    setBend(bent, point - scene[source].topLeft());
}

Status moveArrowTail(Chart& chart, TransitionId transition, StateId source) {
    std::vector<std::string> targets = findById(chart.transitions, transition)->targets;
    Status status = reconnectTransition(chart, transition, source, {});
    findById(chart.transitions, transition)->targets = std::move(targets);
    return status;
}

Status moveArrowHead(Chart& chart, TransitionId transition, ChartPoint head, StateId target) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    ChartTransition& changed = *findById(chart.transitions, transition);
    std::vector<std::string> others = changed.targets;
    std::erase_if(others, [&](const std::string& name) {
        const int state = index.find(name);
        return changed.targets.size() == 1 ||
               (state != ChartIndex::none &&
                (chart.states[state].id == target || scene[state].grown(1).containsPoint(head)));
    });
    Status status = reconnectTransition(chart, transition, changed.source, target);
    if (status) changed.targets.insert(changed.targets.end(), others.begin(), others.end());
    return status;
}

void fitText(Chart& chart, StateId state, const ChartFont& font) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    ChartState& fitted = chart.states[position];
    if (position == 0 || isPseudoState(fitted.kind)) return;
    std::vector<std::string> lines = stateDetails(chart, index, position);
    lines.push_back(fitted.name);
    const ChartRect text = font.measure(lines);
    const ChartPoint size = snapToGrid(text.width + 30, text.height + 19);
    if (size.x <= fitted.bounds->width && size.y <= fitted.bounds->height) return;
    fitted.bounds = fitted.bounds->united({fitted.bounds->x, fitted.bounds->y, size.x, size.y});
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
