#include "widgets/map/view/camera.h"

#include <cmath>

#include "widgets/document/document.h"

namespace gridwright {
namespace {

constexpr double minZoom = 1.0 / 256;
constexpr double maxZoom = 192;
constexpr double zoomForSides = 4;

} // namespace

Point Projection::pointAt(QPointF pixel) const {
    const auto limited = [](double value) {
        return static_cast<float>(std::clamp(value - 0.5, -4.0 * maxMapSide, 4.0 * maxMapSide));
    };
    return {limited(toMap(pixel).x()), limited(toMap(pixel).y())};
}

QRectF Projection::rectOf(Rect cells) const {
    if (cells.empty()) return {};
    const auto [low, high] = shape.boxRound(cells);
    return {pixelOf(low), pixelOf(high)};
}

QRectF Projection::squareIn(Cell cell) const {
    const double half = zoom * (shape.hasDiagonals() ? 0.5 : 0.366);
    return {centreOf(cell) - QPointF(half, half), QSizeF(2 * half, 2 * half)};
}

QPolygonF Projection::polygonOf(Cell cell, double inset) const {
    const QPointF centre = centreOf(cell);
    QPolygonF polygon;
    for (const Point corner : shape.corners())
        polygon << centre + QPointF(corner.x, corner.y) * (zoom - 2 * inset);
    return polygon;
}

QPolygonF Projection::outlineOf(Rect cells) const {
    cells = cells.intersected(visibleCells().grown(2 + static_cast<int>(8 / zoom)));
    if (cells.empty()) return {};
    if (shape.hasDiagonals() || zoom < zoomForSides) return rectOf(cells);

    // Follows the edge clockwise. Side i of a cell goes from its corner i to the next.
    const std::span corners = shape.corners();
    const std::size_t count = corners.size();
    Cell cell = cells.origin();
    std::size_t side = 0;
    const auto beyond = [&] {
        return shape.cellAt(shape.centreOf(cell) + corners[side] + corners[(side + 1) % count]);
    };
    while (cells.contains(beyond()))
        ++side;
    const std::pair first(cell, side);
    QPolygonF outline;
    do {
        outline << pixelOf(shape.centreOf(cell) + corners[side]);
        for (side = (side + 1) % count; cells.contains(beyond()); side = (side + count / 2 + 1) % count)
            cell = beyond();
    } while (std::pair(cell, side) != first);
    return outline << QPointF(outline.first());
}

QList<QLineF> Projection::outlineOf(Rect bounds, const std::function<bool(Cell)>& contains) const {
    const Rect cells = bounds.intersected(visibleCells());
    QList<QLineF> sides;
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (Cell cell{cells.x, y}; cell.x < cells.right(); ++cell.x)
            for (Moves left = contains(cell) ? shape.sides(cell) : 0; left != 0;)
                if (const Cell beyond = cell + steps[takeFirst(left)]; !bounds.contains(beyond) || !contains(beyond))
                    sides << sideBetween(cell, beyond);
    return sides;
}

QLineF Projection::sideBetween(Cell a, Cell b) const {
    const auto [from, to] = shape.sideBetween(a, b);
    return {pixelOf(from), pixelOf(to)};
}

std::pair<Cell, Cell> Projection::sideAt(QPointF pixel) const {
    const Cell cell = cellAt(pixel);
    const auto distanceTo = [&](Cell beyond) { return QLineF(pixel, centreOf(beyond)).length(); };
    Cell nearest = cell + steps[East];
    for (Moves left = shape.sides(cell); left != 0;)
        nearest = std::ranges::min(nearest, cell + steps[takeFirst(left)], {}, distanceTo);
    return {cell, nearest};
}

Rect Projection::visibleCells() const {
    const Rect cells = Rect::spanning(cellAt({}), cellAt({viewSize.width(), viewSize.height()}));
    return shape.hasDiagonals() ? cells : cells.grown(1); // Hexagons reach into the next row and column.
}

Camera::Camera(const Document& document) {
    const auto follow = [this, &document] { setMap(document.map().grid.size(), document.map().shape); };
    connect(&document, &Document::changed, this, follow);
    follow();
}

Projection Camera::projectionFor(QSizeF viewSize) const {
    const QSizeF centredIn = holder_ ? heldSize_ : viewSize;
    return {(QPointF(centredIn.width(), centredIn.height()) / 2 - centre_ * zoom_).toPoint(), zoom_, viewSize, shape_};
}

void Camera::setViewSize(QSizeF size) {
    viewSize_ = size;
    if (fitted_ && !holder_) return fit();
    emit moved();
}

void Camera::holdStill(QObject* view, QSizeF viewSize) {
    holder_ = view;
    heldSize_ = viewSize;
}

void Camera::letGo() {
    holder_.clear();
    setViewSize(viewSize_);
}

void Camera::setMap(Size size, Shape shape) {
    if (size == mapSize_ && shape == shape_) return;
    mapSize_ = size;
    shape_ = shape;
    fit();
}

void Camera::fit() {
    zoom_ = zoomThatFits(mapBox().size());
    centre_ = mapBox().center();
    fitted_ = true;
    emit moved();
}

void Camera::centreOn(QPointF mapPoint) {
    centre_ = {std::clamp<double>(mapPoint.x(), 0, mapBox().right()),
               std::clamp<double>(mapPoint.y(), 0, mapBox().bottom())};
    fitted_ = false;
    emit moved();
}

void Camera::zoomAt(QPointF mapPoint, double zoom) {
    const double before = std::exchange(zoom_, std::clamp(zoom, minZoom, maxZoom));
    centreOn(mapPoint + (centre_ - mapPoint) * before / zoom_);
}

void Camera::reveal(Rect cells) {
    const QRectF reach = QRectF({}, viewSize_).adjusted(-zoom_ / 2, -zoom_ / 2, zoom_ / 2, zoom_ / 2);
    if (reach.contains(projection().rectOf(cells))) return;
    zoom_ = std::min(zoom_, zoomThatFits(boxRound(cells.grown(2)).size()));
    centreOn(boxRound(cells).center());
}

QJsonValue Camera::sessionState() const {
    return fitted_ ? QJsonValue() : QJsonObject{{"x", centre_.x()}, {"y", centre_.y()}, {"zoom", zoom_}};
}

void Camera::restoreSession(const QJsonValue& state) {
    const QPointF centre(state["x"].toDouble(), state["y"].toDouble());
    if (!state.isObject() || centre.x() > mapBox().right() || centre.y() > mapBox().bottom()) return fit();
    zoom_ = std::clamp(state["zoom"].toDouble(naturalZoom), minZoom, maxZoom);
    centreOn(centre);
}

double Camera::zoomThatFits(QSizeF box) const {
    constexpr double margins = 16;
    const double zoom =
        std::min((viewSize_.width() - margins) / box.width(), (viewSize_.height() - margins) / box.height());
    return std::clamp(zoom >= 6 ? std::floor(zoom) : zoom, minZoom, maxZoom / 2); // Whole pixels keep the grid even.
}

} // namespace gridwright
