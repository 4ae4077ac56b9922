#include "widgets/world/stage/object_tools.h"

#include "widgets/world/chosen_object.h"
#include "widgets/world/stage/world_layer.h"

#include <QPainter>

namespace gridwright {

void ObjectTool::erase() {
    withChosenObject(selection_, [this](const auto& item) { removeWorldItem(selection_.document(), item); });
}

Point ObjectTool::cornerAt(const Pointer& pointer) const {
    const Shape shape = map().shape;
    const auto [low, high] = shape.boxRound(map().grid.bounds());
    Point point = pointer.projection.pointAt(pointer.pixel);
    point = {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
    if (pointer.modifiers.testFlag(Qt::ControlModifier)) return point;
    const Point centre = shape.centreOf(map().grid.bounds().clamp(pointer.cell));
    const auto distance = [&](Point corner) { return (centre + corner - point).squaredLength(); };
    return centre + std::ranges::min(shape.corners(), {}, distance);
}

void ObjectTool::drawHandle(QPainter& painter, QPointF centre, bool filled) {
    const QRect box(centre.toPoint() - QPoint(4, 4), QSize(8, 8));
    painter.fillRect(box, QColor(WorldLayer::selectedColour));
    if (!filled) painter.fillRect(box.adjusted(1, 1, -1, -1), Qt::white);
}

void AreaDrawTool::press(const Pointer& pointer) {
    if (map().grid.bounds().contains(pointer.cell)) from_ = to_ = pointer.cell;
}

void AreaDrawTool::release() {
    if (!from_) return;
    const Rect area = Rect::spanning(*std::exchange(from_, std::nullopt), to_);
    const auto addTo = [&](const auto& items) {
        auto item = newItem(selection().document().scenario(), items);
        item.area = area;
        if (addWorldItem(selection(), item)) selection().open(item.id);
    };
    if (kind_ == Kind::Zone)
        addTo(selection().world().zones);
    else
        addTo(selection().world().objects);
}

void AreaDrawTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (!from_ && (!hover || !map().grid.bounds().contains(hover->cell))) return;
    const Rect area = from_ ? Rect::spanning(*from_, to_) : Rect::at(hover->cell, {1, 1});
    drawChosenLine(painter, projection, projection.outlineOf(area), false);
}

QString AreaDrawTool::hint() const {
    return kind_ == Kind::Zone ? tr("Drag out a zone.") : tr("A click places an object.");
}

Point LineDrawTool::pointAt(const Pointer& pointer) const {
    return kind_ == Kind::Polygon ? cornerAt(pointer) : map().shape.centreOf(map().grid.bounds().clamp(pointer.cell));
}

/// A click on the last point finishes, and so a double click does. A click on a polygon's first corner does too.
void LineDrawTool::press(const Pointer& pointer) {
    if (points_.empty() && !map().grid.bounds().contains(pointer.cell)) return;
    const Point point = pointAt(pointer);
    const auto isOn = [&](Point other) {
        return (other - point).squaredLength() < 1e-4F ||
               QLineF(pointer.projection.pixelOf(other), pointer.pixel).length() <= reach / 2;
    };
    if (!points_.empty() && (isOn(points_.back()) || (kind_ == Kind::Polygon && isOn(points_.front())))) {
        if (points_.size() >= (kind_ == Kind::Polygon ? 3U : 2U)) finish();
        return;
    }
    points_.push_back(point);
}

void LineDrawTool::finish() {
    const std::vector<Point> points = std::exchange(points_, {});
    const Scenario& scenario = selection().document().scenario();
    const auto add = [this](const auto& item) {
        if (addWorldItem(selection(), item)) selection().open(item.id);
    };
    if (kind_ == Kind::Polygon && points.size() >= 3)
        add(withCorners(newItem(scenario, scenario.world.zones), points, map().shape));
    if (kind_ == Kind::Route && points.size() >= 2) {
        Route route = newItem(scenario, scenario.world.routes);
        for (const Point point : points)
            route.points.push_back(map().shape.cellAt(point));
        add(route);
    }
}

void LineDrawTool::erase() {
    if (points_.empty()) return ObjectTool::erase();
    points_.pop_back();
}

void LineDrawTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    QPolygonF line;
    for (const Point point : points_)
        line << projection.pixelOf(point);
    if (hover) line << projection.pixelOf(pointAt(*hover));
    const bool closes = kind_ == Kind::Polygon && line.size() > 2;
    drawChosenLine(painter, projection, closes ? line + QPolygonF{line.first()} : line, kind_ == Kind::Route);
    for (const QPointF pixel : line)
        drawHandle(painter, pixel, false);
}

QString LineDrawTool::hint() const {
    return kind_ == Kind::Polygon ? tr("Click each corner, and right-click to finish.")
                                  : tr("Click each point, and right-click to finish.");
}

} // namespace gridwright
