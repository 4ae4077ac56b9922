#include "widgets/map/barrier_tool.h"

#include "widgets/kit/theme.h"
#include "widgets/map/tool_marks.h"

#include <QMouseEvent>

namespace gridwright {

void BarrierTool::turn() {
    facing_ = (facing_ + 1) % document_.map().shape.corners().size();
}

void BarrierTool::press(const Pointer& pointer) {
    begin(pointer, Qt::LeftButton);
}

void BarrierTool::drag(const Pointer& pointer) {
    if (!stroke_ || !document_.isLatest(stroke_->gesture)) return;
    stroke_->trail.moveTo(pointer.projection.pointAt(aimOf(pointer)));
    submitStroke();
}

void BarrierTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (!hover || (stroke_ && stroke_->button == Qt::LeftButton)) return;
    const Side side = sideUnder(*hover);
    drawToolMark(painter, sidesOf(projection.polygonOf(hover->cell)), QPen(Qt::gray, 1, Qt::DotLine), 0);
    if (!isOnMap(side)) return;

    const QLineF line = projection.sideBetween(side.own, side.beyond);
    const double size = std::clamp(projection.zoom / 4, 4.0, 12.0);
    if (hover->modifiers.testFlag(Qt::ShiftModifier)) {
        const QRectF box(line.center() - QPointF(size, size), QSizeF(2 * size, 2 * size));
        return drawToolMark(painter, {{box.topLeft(), box.bottomRight()}, {box.topRight(), box.bottomLeft()}},
                            QPen(seriesColour(1), 2));
    }
    drawToolMark(painter, {line}, QPen(seriesColour(0), 3, kind == Kind::Low ? Qt::DotLine : Qt::SolidLine));
    if (kind != Kind::OneWay) return;
    const Barrier barrier = barrierOn(side);
    const QPointF half =
        (projection.centreOf(barrier.from) - projection.centreOf(barrier.to)) * (1.5 * size / projection.zoom);
    drawToolMark(painter, arrowAlong({line.center() - half, line.center() + half}, size), QPen(seriesColour(0), 2));
}

bool BarrierTool::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::MouseMove && type != QEvent::MouseButtonPress && type != QEvent::MouseButtonRelease)
        return false;
    auto* view = qobject_cast<MapView*>(watched);
    if (!view) return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    if (type != QEvent::MouseMove) {
        if (stroke_ && stroke_->button == Qt::RightButton) release();
        return false;
    }
    const Projection projection = view->projection();
    const Pointer pointer{projection.cellAt(mouse.position()), mouse.position(), projection, mouse.modifiers()};
    if (stroke_ && mouse.buttons().testFlag(stroke_->button))
        drag(pointer);
    else if (const Side side = sideUnder(pointer); std::exchange(previewed_, side) != side)
        view->update();
    return false;
}

QPointF BarrierTool::aimOf(const Pointer& pointer) const {
    const QPointF centre = pointer.projection.centreOf(pointer.cell);
    if (pointer.pixel != centre) return pointer.pixel;
    const QPolygonF corners = pointer.projection.polygonOf(pointer.cell, pointer.projection.zoom / 20);
    const auto first = static_cast<qsizetype>(facing_);
    return (corners[first % corners.size()] + corners[(first + 1) % corners.size()]) / 2;
}

Side BarrierTool::sideUnder(const Pointer& pointer) const {
    const auto [own, beyond] = pointer.projection.sideAt(aimOf(pointer));
    return {own, beyond};
}

bool BarrierTool::isOnMap(Side side) const {
    const Rect bounds = document_.map().grid.bounds();
    return bounds.contains(side.own) && bounds.contains(side.beyond);
}

Barrier BarrierTool::barrierOn(Side side) const {
    if (flipped) std::swap(side.own, side.beyond);
    return {side.beyond, side.own, kind == Kind::OneWay, kind == Kind::Low};
}

void BarrierTool::begin(const Pointer& pointer, Qt::MouseButton button) {
    const Map& map = document_.map();
    const bool erases = button == Qt::RightButton || pointer.modifiers.testFlag(Qt::ShiftModifier);
    const SideTrail trail(map.shape, pointer.projection.pointAt(aimOf(pointer)), sideUnder(pointer),
                          erases ? SideTrail::Retracing::Keeps : SideTrail::Retracing::Shortens);
    stroke_ = Stroke{trail, button, erases, map.barriers, document_.newGesture()};
    submitStroke();
}

void BarrierTool::submitStroke() {
    std::vector<Side> sides = stroke_->trail.sides();
    if (sides == stroke_->submitted) return;
    Barriers barriers = stroke_->before;
    for (const Side side : sides) {
        if (!isOnMap(side)) continue;
        barriers.remove(side.own, side.beyond);
        if (!stroke_->erases) barriers.add(barrierOn(side));
    }
    stroke_->submitted = std::move(sides);
    document_.submit(stroke_->erases ? tr("Erase barriers") : tr("Draw barriers"), SetBarriers{std::move(barriers)},
                     stroke_->gesture);
}

} // namespace gridwright
