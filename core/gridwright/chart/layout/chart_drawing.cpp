#include <gridwright/chart/layout/chart_drawing.h>

#include <gridwright/chart/layout/arrow_router.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/model/chart_text.h>

namespace gridwright {
namespace {

constexpr int textInset = 7;
constexpr int markerLength = 24;

struct Connection {
    const ChartTransition* transition;
    ChartRect from;
    ChartRect to;
    std::optional<ChartPoint> bend;

    int span() const { return std::abs(from.centre().x - to.centre().x) + std::abs(from.centre().y - to.centre().y); }
};

/// Qt Creator draws a final state as a small disc.
bool isSymbol(StateKind kind, ChartRect box, int titleWidth) {
    return isPseudoState(kind) || (kind == StateKind::Final && box.width < std::max(titleWidth + 2 * textInset, 60));
}

DrawnState drawState(const Chart& chart, const ChartIndex& index, int position, ChartRect box, const ChartFont& font) {
    const ChartState& state = chart.states[position];
    DrawnState drawn{state.id, state.kind, index.depth(position), index.children(position).empty(), box};
    drawn.title = describeState(state);
    if (const int width = font.measure({drawn.title}).width; drawn.atomic && isSymbol(state.kind, box, width)) {
        if (state.kind == StateKind::Initial || state.name.empty()) drawn.title.clear();
        drawn.symbol = true;
        drawn.textBox = {box.centre().x - width / 2, box.bottom(), width, font.lineHeight};
        return drawn;
    }
    int room = box.height;
    for (const int child : index.children(position))
        if (const auto& bounds = chart.states[child].bounds) room = std::min(room, bounds->y);
    drawn.details = stateDetails(chart, index, position);
    drawn.details.resize(std::clamp<int>((room - textInset) / font.lineHeight - 1, 0, std::ssize(drawn.details)));
    drawn.textBox = {box.x + textInset, box.y + textInset, std::max(box.width - 2 * textInset, 0),
                     font.lineHeight * static_cast<int>(1 + drawn.details.size())};
    return drawn;
}

ArrowRouter::Route connectStraight(const Connection& connection, ChartRect label) {
    std::vector<ChartPoint> points = straightRoute(connection.from, connection.to);
    if (const auto bend = connection.bend) {
        const ChartRect dot = ChartRect{bend->x, bend->y, 0, 0}.grown(1);
        points = {straightRoute(connection.from, dot).front(), *bend, straightRoute(dot, connection.to).back()};
    }
    label.x = (points[0].x + points[1].x - label.width) / 2;
    label.y = (points[0].y + points[1].y) / 2 - label.height;
    return {std::move(points), label};
}

void addObstacles(ArrowRouter& router, const ChartDrawing& drawing, const ChartFont& font) {
    for (const DrawnState& state : drawing.states) {
        if (state.atomic) {
            router.addObstacle(state.box);
            if (state.symbol && !state.title.empty()) router.addObstacle(state.textBox.grown(-2));
            continue;
        }
        router.addFrame(state.box);
        const int width = std::max(font.measure({state.title}).width, font.measure(state.details).width);
        router.addObstacle(
            {state.textBox.x, state.textBox.y, std::min(width, state.textBox.width), state.textBox.height});
    }
    for (const DrawnArrow& marker : drawing.arrows)
        router.addObstacle({marker.points[0].x, marker.points[0].y, markerLength, 0});
}

} // namespace

ChartDrawing drawChart(const Chart& chart, const ChartFont& font, ArrowStyle style, const Progress* progress) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    const auto placed = [&](int state) { return scene[state].width > 0 && scene[state].height > 0; };
    ChartDrawing drawing;
    std::vector<Connection> connections;
    for (int state = 0; state < index.size(); ++state) {
        for (const int start : index.initial(state))
            if (const ChartRect box = scene[start]; placed(start) && chart.states[start].kind != StateKind::Initial)
                drawing.arrows.push_back({.points = {{box.x - markerLength, box.y + 10}, {box.x, box.y + 10}}});
        if (!placed(state)) continue;
        if (drawing.states.empty()) drawing.extent = scene[state];
        drawing.states.push_back(drawState(chart, index, state, scene[state], font));
        drawing.extent = drawing.extent.united(scene[state]).united(drawing.states.back().textBox);
        for (const int position : index.transitionsFrom(state)) {
            const ChartTransition& transition = chart.transitions[position];
            const auto bend = bendInScene(transition, scene[state]);
            for (const int target : index.find(transition.targets))
                if (placed(target)) connections.push_back({&transition, scene[state], scene[target], bend});
        }
    }
    for (const Connection& connection : connections)
        if (connection.bend) drawing.extent = drawing.extent.united({connection.bend->x, connection.bend->y, 0, 0});

    std::optional<ArrowRouter> router;
    if (style == ArrowStyle::Routed)
        addObstacles(router.emplace(drawing.extent, static_cast<int>(connections.size())), drawing, font);
    // Short arrows have the least choice, so they go first.
    std::ranges::stable_sort(connections, {}, &Connection::span);
    for (const Connection& connection : connections) {
        const auto& [transition, from, to, bend] = connection;
        if (progress && progress->cancelled()) router.reset();
        std::vector<std::string> label = transitionLabel(*transition);
        const ChartRect size = font.measure(label);
        ArrowRouter::Route route = !router ? connectStraight(connection, size)
                                   : bend  ? router->connectThrough(from, *bend, to, size)
                                           : router->connect(from, to, size);
        DrawnArrow arrow{transition->id, std::move(route.points), std::move(label), route.label};
        drawing.extent = drawing.extent.united(arrow.labelBox);
        drawing.arrows.push_back(std::move(arrow));
    }
    for (const DrawnArrow& arrow : drawing.arrows)
        for (const ChartPoint point : arrow.points)
            drawing.extent = drawing.extent.united({point.x, point.y, 0, 0});
    return drawing;
}

} // namespace gridwright
