#include "widgets/world/stage/object_tools.h"

#include "widgets/world/chosen_object.h"
#include "widgets/world/stage/world_layer.h"

#include <gridwright/base/overloaded.h>
#include <gridwright/scenario/zones.h>

#include <QPainter>

namespace gridwright {
namespace {

double distanceToLine(QPointF pixel, const QPolygonF& line) {
    double nearest = INFINITY;
    for (qsizetype i = 0; i < line.size(); ++i) {
        const QPointF from = line[std::max<qsizetype>(i - 1, 0)];
        const QPointF along = line[i] - from;
        const double share =
            QPointF::dotProduct(pixel - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
        nearest = std::min(nearest, QLineF(pixel, from + along * std::clamp(share, 0.0, 1.0)).length());
    }
    return nearest;
}

/// Moves the edges that `side` names, but not past the opposite ones or further off the map.
Rect withSidesMoved(Rect area, Cell side, Cell offset, Rect map) {
    const Rect room = map.united(area);
    Cell low = area.origin();
    Cell high{area.right() - 1, area.bottom() - 1};
    for (int Cell::*axis : {&Cell::x, &Cell::y}) {
        if (side.*axis < 0) low.*axis = std::min(room.clamp(low + offset).*axis, high.*axis);
        if (side.*axis > 0) high.*axis = std::max(room.clamp(high + offset).*axis, low.*axis);
    }
    return Rect::spanning(low, high);
}

template <typename Vertex>
void setVertex(std::vector<Vertex>& vertices, std::size_t index, Vertex vertex, bool inserts) {
    if (inserts)
        vertices.insert(vertices.begin() + static_cast<std::ptrdiff_t>(index), vertex);
    else
        vertices[index] = vertex;
}

} // namespace

std::optional<ObjectEditTool::Item> ObjectEditTool::chosen() const {
    std::optional<Item> found;
    withChosenObject(selection(), [&found](const auto& item) { found.emplace(item); });
    return found;
}

std::vector<ObjectEditTool::Handle> ObjectEditTool::handlesOf(const Item& item, const Projection& projection) {
    const auto* zone = std::get_if<Zone>(&item);
    const bool isPolygon = zone && zone->outline == Outline::Polygon;
    const bool isRoute = std::holds_alternative<Route>(item);
    std::vector<Handle> handles;
    if (isPolygon || isRoute) {
        const QPolygonF line = std::visit([&](const auto& one) { return lineOf(one, projection); }, item);
        for (qsizetype i = 0; i < line.size(); ++i) {
            const auto vertex = static_cast<std::size_t>(i);
            if (isRoute || i + 1 < line.size()) handles.push_back({Handle::Kind::Vertex, line[i], vertex});
            if (i > 0 && QLineF(line[i - 1], line[i]).length() >= 4 * reach)
                handles.push_back({Handle::Kind::Midpoint, (line[i - 1] + line[i]) / 2, vertex});
        }
    }
    if (!isRoute) {
        // They stand off from the box, which leaves room to grab a small item, and a polygon's own corners.
        const QRectF box = projection.rectOf(std::visit([](const auto& one) { return boundsOf(one); }, item));
        const double margin = isPolygon ? 2 * reach : reach - 1;
        const QSizeF half = (box.size() / 2).expandedTo({reach, reach}) + QSizeF(margin, margin);
        for (int y = -1; y <= 1; ++y)
            for (int x = -1; x <= 1; ++x)
                if (x != 0 || y != 0)
                    handles.push_back(
                        {Handle::Kind::Side, box.center() + QPointF(x * half.width(), y * half.height()), 0, {x, y}});
    }
    std::erase_if(handles,
                  [&](const Handle& handle) { return !QRectF({}, projection.viewSize).contains(handle.pixel); });
    return handles;
}

std::optional<ObjectEditTool::Handle> ObjectEditTool::handleAt(const Pointer& pointer) const {
    const std::optional<Item> item = chosen();
    if (!item) return std::nullopt;
    const std::vector<Handle> handles = handlesOf(*item, pointer.projection);
    const auto distance = [&](const Handle& handle) { return QLineF(handle.pixel, pointer.pixel).length(); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= reach ? std::optional(*nearest) : std::nullopt;
}

std::optional<WorldItem> ObjectEditTool::itemAt(const Pointer& pointer) const {
    const Rect around = Rect::at(pointer.cell, {1, 1}).grown(1 + static_cast<int>(reach / pointer.projection.zoom));
    const Overloaded covers{[&](const LevelObject& object) { return object.area.contains(pointer.cell); },
                            [&](const Route& route) { return std::ranges::count(route.points, pointer.cell) > 0; },
                            [&](const Zone& zone) { return ZoneCells(zone, map().shape).contains(pointer.cell); }};
    std::optional<WorldItem> found;
    const auto among = [&](const auto& items) {
        // Of those that are equally good, the chosen one wins, and otherwise the one that is drawn last.
        std::tuple<bool, std::int64_t, bool> best{true, INT64_MAX, true};
        for (const auto& item : items) {
            const Rect bounds = boundsOf(item);
            if (bounds.intersected(around).empty()) continue;
            const bool beside = !covers(item);
            if (beside && distanceToLine(pointer.pixel, lineOf(item, pointer.projection)) > reach / 2 + 1) continue;
            const std::tuple rank(beside, bounds.size().area(), selection().item() != WorldItem(item.id));
            if (rank > best) continue;
            best = rank;
            found = item.id;
        }
        return found.has_value();
    };
    const World& world = selection().world();
    return among(world.objects) || among(world.routes) || among(world.zones) ? found : std::nullopt;
}

void ObjectEditTool::press(const Pointer& pointer) {
    vertex_.reset();
    std::optional<Handle> handle = handleAt(pointer);
    if (!handle) {
        const std::optional<WorldItem> hit = itemAt(pointer);
        if (!hit) {
            withChosenObject(selection(), [this]<typename One>(const One&) { selection().choose(Id<One>()); });
            return;
        }
        selection().open(*hit);
    }
    const Item item = *chosen();
    drag_.emplace(Drag{item, item, handle.value_or(Handle()), pointer});
    if (handle && handle->kind == Handle::Kind::Vertex) vertex_.emplace(selection().item(), handle->vertex);
}

void ObjectEditTool::drag(const Pointer& pointer) {
    if (!drag_) return;
    drag_->moved |= (pointer.pixel - drag_->pressed.pixel).manhattanLength() > 3 || pointer.cell != drag_->pressed.cell;
    if (drag_->moved) drag_->draft = dragged(pointer);
}

ObjectEditTool::Item ObjectEditTool::dragged(const Pointer& pointer) const {
    const Handle& handle = drag_->handle;
    const Shape shape = map().shape;
    const Rect cells = map().grid.bounds();
    if (handle.kind == Handle::Kind::Vertex || handle.kind == Handle::Kind::Midpoint) {
        const bool inserts = handle.kind == Handle::Kind::Midpoint;
        if (const auto* zone = std::get_if<Zone>(&drag_->original)) {
            std::vector<Point> corners = edgeOnMap(*zone, shape);
            setVertex(corners, handle.vertex, cornerAt(pointer), inserts);
            return withCorners(*zone, std::move(corners), shape);
        }
        Route route = std::get<Route>(drag_->original);
        setVertex(route.points, handle.vertex, cells.clamp(pointer.cell), inserts);
        return route;
    }
    const Point way =
        pointer.projection.pointAt(pointer.pixel) - drag_->pressed.projection.pointAt(drag_->pressed.pixel);
    const Cell offset{qRound(way.x / shape.pitch().x), qRound(way.y / shape.pitch().y)};
    const auto changed = [&](const auto& item) -> Item {
        const Rect bounds = boundsOf(item);
        return withBounds(item,
                          handle.kind == Handle::Kind::Body ? movedWithin(bounds, offset, cells)
                                                            : withSidesMoved(bounds, handle.side, offset, cells),
                          shape);
    };
    return std::visit(changed, drag_->original);
}

void ObjectEditTool::release() {
    const std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
    if (!ended || ended->draft == ended->original) return;
    const Handle::Kind kind = ended->handle.kind;
    submit(kind == Handle::Kind::Body   ? tr("Move %1")
           : kind == Handle::Kind::Side ? tr("Resize %1")
                                        : tr("Reshape %1"),
           ended->draft);
    if (kind == Handle::Kind::Vertex || kind == Handle::Kind::Midpoint)
        vertex_.emplace(selection().item(), ended->handle.vertex);
}

void ObjectEditTool::cancel() {
    drag_.reset();
    vertex_.reset();
}

void ObjectEditTool::rightClick(const Pointer& pointer) {
    if (const auto handle = handleAt(pointer); handle && handle->kind == Handle::Kind::Vertex)
        removeVertex(handle->vertex);
}

void ObjectEditTool::erase() {
    if (drag_) return;
    if (vertex_ && vertex_->first == selection().item()) return removeVertex(vertex_->second);
    ObjectTool::erase();
}

void ObjectEditTool::removeVertex(std::size_t vertex) {
    Item item = *chosen();
    const auto index = static_cast<std::ptrdiff_t>(vertex);
    if (auto* route = std::get_if<Route>(&item)) {
        if (route->points.size() == 1) return ObjectTool::erase();
        route->points.erase(route->points.begin() + index);
    } else {
        std::vector<Point> corners = edgeOnMap(std::get<Zone>(item), map().shape);
        corners.erase(corners.begin() + index); // The document refuses a polygon of two.
        item = withCorners(std::get<Zone>(item), std::move(corners), map().shape);
    }
    submit(tr("Reshape %1"), item);
}

void ObjectEditTool::submit(const QString& name, const Item& item) {
    std::visit([&](const auto& one) { selection().document().submit(name.arg(toQt(titleOf(one))), putItem(one)); },
               item);
}

Qt::CursorShape ObjectEditTool::cursor(const Pointer& pointer) const {
    const std::optional<Handle> handle = handleAt(pointer);
    if (!handle) return itemAt(pointer) ? Qt::SizeAllCursor : Qt::ArrowCursor;
    if (handle->kind != Handle::Kind::Side) return Qt::CrossCursor;
    if (handle->side.x == 0) return Qt::SizeVerCursor;
    if (handle->side.y == 0) return Qt::SizeHorCursor;
    return handle->side.x == handle->side.y ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

void ObjectEditTool::draw(QPainter& painter, const Projection& projection, const Pointer* /*hover*/) const {
    const std::optional<Item> item = drag_ ? std::optional(drag_->draft) : chosen();
    if (!item) return;
    if (drag_ && drag_->moved)
        drawChosenLine(painter, projection, std::visit([&](const auto& one) { return lineOf(one, projection); }, *item),
                       std::holds_alternative<Route>(*item));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(WorldLayer::selectedColour));
    painter.setBrush(Qt::white);
    for (const Handle& handle : handlesOf(*item, projection)) {
        if (handle.kind == Handle::Kind::Midpoint)
            painter.drawEllipse(handle.pixel, 2.5, 2.5);
        else
            drawHandle(painter, handle.pixel,
                       handle.kind == Handle::Kind::Vertex && vertex_ == std::pair(selection().item(), handle.vertex));
    }
}

QString ObjectEditTool::hint() const {
    return tr("Click a zone, a route or an object, and drag it or its handles.");
}

} // namespace gridwright
