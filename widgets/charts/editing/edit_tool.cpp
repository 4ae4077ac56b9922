#include "widgets/charts/editing/edit_tool.h"

#include "widgets/kit/theme.h"

#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/model/chart_index.h>

#include <QKeyEvent>
#include <QPainter>

#include <limits>

namespace gridwright {
namespace {

// In pixels on the screen.
constexpr double handleReach = 7;
constexpr double portDistance = 11;
constexpr double dragThreshold = 4;

} // namespace

EditTool::EditTool(ChartSelection& selection, ChartCanvas& canvas)
    : selection_(selection), canvas_(canvas), textEditor_(selection, canvas) {
    canvas.setTool(this);
    connect(&selection, &ChartSelection::chartChanged, this, [this] {
        grabbed_ = {};
        showChart();
    });
    connect(&selection, &ChartSelection::partsChanged, this,
            [this] { canvas_.editMarks().selected = selection_.parts(); });
    connect(&selection, &ChartSelection::revealRequested, &canvas, &ChartCanvas::reveal);
    showChart();
}

void EditTool::showChart() {
    previewing_ = false;
    canvas_.setChart(selection_.chart());
}

std::vector<EditTool::Handle> EditTool::handles(std::optional<QPointF> hover) const {
    if (mode_.adds || mode_.connects) return {};
    const ChartScene& scene = *canvas_.scene();
    const ChartPart selected = selection_.single();
    std::vector<Handle> found;
    if (const DrawnArrow* arrow = scene.find(selected.transition))
        found = {{toQt(arrow->points.back()), Drag::MoveTarget, selected},
                 {toQt(arrow->points.front()), Drag::MoveSource, selected}};
    if (const DrawnState* state = scene.find(selected.state); state && !isPseudoState(state->kind)) {
        const QRectF box = toQt(state->box.grown(4));
        found = {{box.topLeft(), Drag::Resize, selected, {false, false}},
                 {box.topRight(), Drag::Resize, selected, {true, false}},
                 {box.bottomLeft(), Drag::Resize, selected, {false, true}},
                 {box.bottomRight(), Drag::Resize, selected, {true, true}}};
    }
    if (!hover || canvas_.zoom() < 0.3) return found;

    // Ports, the dots that start an arrow, lie outside their state. They stay visible while the pointer is near.
    const double gap = portDistance / canvas_.zoom();
    const double near = (portDistance + handleReach) / canvas_.zoom();
    const auto& states = scene.drawing().states;
    const auto host = std::find_if(states.rbegin(), states.rend(), [&](const DrawnState& state) {
        return toQt(state.box).adjusted(-near, -near, near, near).contains(*hover);
    });
    if (host == states.rend() || host->kind == StateKind::Final) return found;
    const QRectF box = toQt(host->box).adjusted(-gap, -gap, gap, gap);
    for (const QPointF port : {QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()),
                               QPointF(box.center().x(), box.top()), QPointF(box.center().x(), box.bottom())})
        found.push_back({port, Drag::Connect, host->id});
    return found;
}

std::optional<EditTool::Handle> EditTool::handleAt(QPointF point) const {
    for (const Handle& handle : handles(point))
        if (QLineF(point, handle.point).length() * canvas_.zoom() <= handleReach) return handle;
    return std::nullopt;
}

void EditTool::press(const ChartPointer& pointer) {
    startScene_ = canvas_.scene();
    point_ = pointer.point;
    dragged_ = false;
    extends_ = pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
    if (mode_.adds) return add(*mode_.adds, startScene_->containerAt(point_, *mode_.adds), snapToGrid(point_));
    if (const StateId state = startScene_->stateAt(point_); state && mode_.connects)
        grabbed_ = {point_, Drag::Connect, state};
    else if (const auto handle = handleAt(point_))
        grabbed_ = {point_, handle->drag, handle->part, handle->corner};
    else
        pressPart(pointer);
}

void EditTool::pressPart(const ChartPointer& pointer) {
    const ChartPart part = canvas_.partAt(pointer.point);
    const DrawnState* state = startScene_->find(part.state);
    const bool selected = selection_.parts().contains(part);
    // The body of a state that holds others is background, so that those can be selected with a rubber band.
    const bool moves =
        state && !extends_ && (state->atomic || selected || pointer.point.y() < state->textBox.bottom() + 8);
    const bool bends = part.transition && !extends_;
    grabbed_ = {pointer.point, moves ? Drag::Move : bends ? Drag::Bend : Drag::Band, part};
    if ((moves || bends) && !selected) selection_.select({part});
}

void EditTool::add(StateKind kind, StateId parent, ChartPoint centre) {
    emit modeEnded();
    StateId added;
    const auto operation = [&](Chart& chart) -> Status {
        if (parent == chart.root().id && isPseudoState(kind))
            return Error{"a history or initial state belongs inside another state, so choose one"};
        const Result<StateId> state = addStateAt(chart, parent, kind, centre);
        if (!state) return state.error();
        added = *state;
        return {};
    };
    if (!selection_.edit(tr("Add a state"), operation)) return;
    selection_.select({added});
    if (!isPseudoState(kind)) editText(added);
}

void EditTool::drag(const ChartPointer& pointer) {
    point_ = pointer.point;
    dragged_ |= QLineF(point_, grabbed_.point).length() * canvas_.zoom() >= dragThreshold;
    if (!dragged_ || !canvas_.canPreview() || !rearranges()) return;
    Chart chart = startScene_->chart();
    if (!rearrange(chart)) return;
    previewing_ = true;
    canvas_.preview(std::move(chart));
}

StateId EditTool::newParent() const {
    const Chart& chart = startScene_->chart();
    const ChartIndex& index = startScene_->index();
    const auto parentAt = [&](QPointF point) {
        const StateId found = startScene_->stateAt(point, [&](const DrawnState& state) {
            for (int above = index.find(state.id); above > 0; above = index.parent(above))
                if (selection_.parts().contains(chart.states[above].id)) return false;
            return canContain(state.kind, startScene_->find(grabbed_.part.state)->kind);
        });
        return found ? found : chart.root().id;
    };
    const StateId parent = parentAt(point_);
    return parent == parentAt(grabbed_.point) ? StateId{} : parent;
}

ChartPoint EditTool::shift() const {
    const ChartPoint corner = startScene_->find(grabbed_.part.state)->box.topLeft();
    return snapToGrid(toQt(corner) + point_ - grabbed_.point) - corner;
}

Status EditTool::rearrange(Chart& chart) const {
    if (grabbed_.drag == Drag::Bend) {
        bendArrow(chart, grabbed_.part.transition, snapToGrid(point_));
        return {};
    }
    if (grabbed_.drag == Drag::Resize)
        return resizeState(chart, grabbed_.part.state, grabbed_.corner, snapToGrid(point_));
    return moveStates(chart, selection_.states(), shift(), newParent());
}

/// What a move or a resize would cover, for a chart that is too large to preview.
QRectF EditTool::outline() const {
    QRectF box = startScene_->boundsOf(grabbed_.part);
    if (grabbed_.drag == Drag::Resize) {
        const QPointF opposite(grabbed_.point.x() < box.center().x() ? box.right() : box.left(),
                               grabbed_.point.y() < box.center().y() ? box.bottom() : box.top());
        return QRectF(opposite, toQt(snapToGrid(point_))).normalized();
    }
    for (const StateId state : selection_.states())
        box |= startScene_->boundsOf(state);
    return box.translated(toQt(shift()));
}

void EditTool::release(const ChartPointer& pointer) {
    point_ = pointer.point;
    const Handle grabbed = grabbed_;
    if (grabbed.drag == Drag::None) return;
    if (!dragged_) {
        const ChartPart part = grabbed.drag == Drag::Connect && !mode_.connects ? canvas_.partAt(point_) : grabbed.part;
        ChartParts parts = extends_ ? selection_.parts() : ChartParts();
        if (parts.erase(part) == 0) parts.insert(part);
        selection_.select(std::move(parts));
    } else if (grabbed.drag == Drag::Band) {
        selectBand();
    } else if (rearranges()) {
        selection_.edit(grabbed.drag == Drag::Move   ? tr("Move states")
                        : grabbed.drag == Drag::Bend ? tr("Bend an arrow")
                                                     : tr("Resize a state"),
                        [this](Chart& chart) { return rearrange(chart); });
    } else if (grabbed.drag == Drag::Connect) {
        finishConnecting(grabbed.part.state);
    } else {
        finishReconnecting(grabbed.drag, grabbed.part.transition);
    }
    cancel(); // The edit is submitted, so only the drag and its preview are left to clear.
}

void EditTool::selectBand() {
    const QRectF band = QRectF(grabbed_.point, point_).normalized();
    ChartParts parts = extends_ ? selection_.parts() : ChartParts();
    for (const DrawnState& state : startScene_->drawing().states)
        if (band.contains(toQt(state.box))) parts.insert(state.id);
    for (const DrawnArrow& arrow : startScene_->drawing().arrows)
        if (band.contains(lineOf(arrow).boundingRect().adjusted(0, 0, 1, 1))) parts.insert(arrow.transition);
    selection_.select(std::move(parts));
}

/// An arrow that is dropped on the background gets a new state there.
void EditTool::finishConnecting(StateId source) {
    const StateId target = startScene_->stateAt(point_);
    TransitionId added;
    const auto operation = [&](Chart& chart) -> Status {
        const Result<StateId> end =
            target ? target : addStateAt(chart, chart.root().id, StateKind::State, snapToGrid(point_));
        const Result<TransitionId> transition = end ? connectStates(chart, source, *end) : end.error();
        if (!transition) return transition.error();
        added = *transition;
        return {};
    };
    if (!selection_.edit(tr("Add a transition"), operation)) return;
    selection_.select({added});
    if (!isPseudoState(startScene_->find(source)->kind)) editText(added);
}

void EditTool::finishReconnecting(Drag end, TransitionId transition) {
    const StateId state = startScene_->stateAt(point_);
    if (!state) return;
    selection_.edit(tr("Reconnect a transition"), [&](Chart& chart) {
        return end == Drag::MoveSource
                   ? moveArrowTail(chart, transition, state)
                   : moveArrowHead(chart, transition, startScene_->find(transition)->points.back(), state);
    });
}

void EditTool::cancel() {
    grabbed_ = {};
    if (previewing_) showChart();
}

void EditTool::escape() {
    if (!mode_.adds && !mode_.connects) selection_.select({});
    emit modeEnded();
}

void EditTool::doubleClick(const ChartPointer& pointer) {
    if (textEditor_.isOpen()) return; // The first click added a state.
    const ChartPart part = canvas_.partAt(pointer.point);
    const DrawnState* state = canvas_.scene()->find(part.state);
    if (!part || (state && !state->atomic && pointer.point.y() > state->textBox.bottom() + 8))
        add(StateKind::State, canvas_.scene()->containerAt(pointer.point, StateKind::State), snapToGrid(pointer.point));
    else
        editText(part);
}

void EditTool::selectToward(QPoint direction, bool extends) {
    const ChartScene& scene = *canvas_.scene();
    // A state that holds others counts from its title, so that it can be told from a child at its centre.
    const auto anchor = [](const DrawnState& state) {
        return toQt((state.atomic ? state.box : state.textBox).centre());
    };
    const ChartParts& parts = selection_.parts();
    const ChartPart from = parts.empty() ? ChartPart() : parts.contains(lastSelected_) ? lastSelected_ : *parts.begin();
    const DrawnState* state = scene.find(from.state);
    const QPointF origin = state  ? anchor(*state)
                           : from ? scene.boundsOf(from).center()
                                  : canvas_.toScene(canvas_.rect().center());
    StateId nearest;
    double lowest = std::numeric_limits<double>::max();
    for (const DrawnState& other : scene.drawing().states) {
        const QPointF way = anchor(other) - origin;
        const double ahead = QPointF::dotProduct(way, direction);
        const double cost = from ? 3 * way.manhattanLength() - 2 * ahead : way.manhattanLength();
        if ((from && ahead <= 0) || cost >= lowest) continue;
        lowest = cost;
        nearest = other.id;
    }
    if (!nearest) return;
    ChartParts chosen = extends ? parts : ChartParts();
    chosen.insert(lastSelected_ = nearest);
    selection_.select(std::move(chosen));
    canvas_.reveal(nearest);
}

bool EditTool::arrowKey(QPoint direction, const QKeyEvent& event) {
    const bool shifted = event.modifiers() & Qt::ShiftModifier;
    if (event.modifiers() & Qt::ControlModifier) {
        selectToward(direction, shifted);
        return true;
    }
    const ChartPoint by{direction.x() * chartGridPitch, direction.y() * chartGridPitch};
    if (!event.isAutoRepeat()) keyGesture_ = selection_.document().newGesture();
    if (const DrawnArrow* arrow = canvas_.scene()->find(selection_.single().transition)) {
        const auto bend = [&, id = arrow->transition,
                           middle = nearestPoint(*arrow, lineOf(*arrow).boundingRect().center())](Chart& chart) {
            const ChartTransition& transition = *findById(chart.transitions, id);
            const auto before = bendInScene(transition, sceneBounds(chart, transition.source));
            bendArrow(chart, id, snapToGrid(before ? toQt(*before) : middle) + by);
            return Status();
        };
        selection_.edit(tr("Bend an arrow"), bend, keyGesture_);
        return true;
    }
    const std::vector<StateId> states = selection_.states();
    if (states.empty()) return false;
    const bool resizes = shifted && states.size() == 1;
    const auto operation = [&](Chart& chart) {
        if (!resizes) return moveStates(chart, states, by);
        const ChartRect box = sceneBounds(chart, states[0]);
        return resizeState(chart, states[0], {.right = true, .bottom = true},
                           ChartPoint{box.right(), box.bottom()} + by);
    };
    selection_.edit(resizes ? tr("Resize a state") : tr("Move states"), operation, keyGesture_);
    return true;
}

Qt::CursorShape EditTool::cursor(QPointF point) const {
    if (mode_.adds || mode_.connects) return Qt::CrossCursor;
    const auto handle = handleAt(point);
    if (!handle) return Qt::ArrowCursor;
    if (handle->drag != Drag::Resize) return Qt::CrossCursor;
    return handle->corner.right == handle->corner.bottom ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

void EditTool::draw(QPainter& painter, std::optional<QPointF> hover) const {
    const ChartColours colours(isDarkTheme());
    const double pixel = 1 / canvas_.zoom();
    QColor tint = colours.selected;
    tint.setAlpha(36);
    painter.setPen(QPen(colours.selected, 1.5 * pixel));
    if (grabbed_.drag == Drag::None || !dragged_) {
        for (const Handle& handle : handles(hover)) {
            const QRectF box(handle.point - QPointF(4, 4) * pixel, QSizeF(8, 8) * pixel);
            painter.setBrush(handle.drag == Drag::Connect ? colours.selected : colours.background);
            if (handle.drag == Drag::Resize)
                painter.drawRect(box);
            else
                painter.drawEllipse(box);
        }
        return;
    }
    painter.setBrush(tint);
    if (grabbed_.drag == Drag::Band) return painter.drawRect(QRectF(grabbed_.point, point_).normalized());
    if (grabbed_.drag == Drag::Bend) return painter.drawEllipse(toQt(snapToGrid(point_)), 4 * pixel, 4 * pixel);
    if (!canvas_.canPreview() && rearranges()) painter.drawRoundedRect(outline(), 7, 7);
    if (grabbed_.drag == Drag::Resize) return;
    const StateId receiver = grabbed_.drag == Drag::Move ? newParent() : startScene_->stateAt(point_);
    if (const QRectF box = canvas_.scene()->boundsOf(receiver); !box.isNull()) painter.drawRoundedRect(box, 7, 7);
    if (grabbed_.drag == Drag::Move) return;

    QLineF line(grabbed_.point, point_);
    if (const DrawnArrow* arrow = startScene_->find(grabbed_.part.transition))
        line = grabbed_.drag == Drag::MoveTarget ? QLineF(toQt(arrow->points.front()), point_)
                                                 : QLineF(point_, toQt(arrow->points.back()));
    painter.drawLine(line);
    paintArrowhead(painter, line.p1(), line.p2(), colours.selected, 11 * pixel);
}

} // namespace gridwright
