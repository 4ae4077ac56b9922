#include "widgets/map/view/camera.h"

#include <cmath>

#include "widgets/document/document.h"

namespace gridwright {
namespace {

constexpr double minZoom = 1.0 / 256;
constexpr double maxZoom = 192;

} // namespace

Cell Projection::cellAt(QPointF pixel) const {
    const auto floored = [](double value) {
        return static_cast<int>(std::floor(std::clamp(value, -4.0 * maxMapSide, 4.0 * maxMapSide)));
    };
    return {floored(toMap(pixel).x()), floored(toMap(pixel).y())};
}

Camera::Camera(const Document& document) {
    const auto follow = [this, &document] { setMapSize(document.map().grid.size()); };
    connect(&document, &Document::changed, this, follow);
    follow();
}

Projection Camera::projectionFor(QSizeF viewSize) const {
    return {(QPointF(viewSize.width(), viewSize.height()) / 2 - centre_ * zoom_).toPoint(), zoom_, viewSize};
}

void Camera::setViewSize(QSizeF size) {
    viewSize_ = size;
    if (fitted_) return fit();
    emit moved();
}

void Camera::setMapSize(Size size) {
    if (std::exchange(mapSize_, size) != size) fit();
}

void Camera::fit() {
    zoom_ = zoomThatFits(mapSize_);
    centre_ = QPointF(mapSize_.width, mapSize_.height) / 2;
    fitted_ = true;
    emit moved();
}

void Camera::centreOn(QPointF mapPoint) {
    centre_ = {std::clamp<double>(mapPoint.x(), 0, mapSize_.width),
               std::clamp<double>(mapPoint.y(), 0, mapSize_.height)};
    fitted_ = false;
    emit moved();
}

void Camera::zoomAt(QPointF mapPoint, double zoom) {
    const double before = std::exchange(zoom_, std::clamp(zoom, minZoom, maxZoom));
    centreOn(mapPoint + (centre_ - mapPoint) * before / zoom_);
}

void Camera::reveal(Rect cells) {
    if (projection().visibleCells().intersected(cells) == cells) return;
    zoom_ = std::min(zoom_, zoomThatFits(cells.grown(2).size()));
    centreOn({cells.x + cells.width / 2.0, cells.y + cells.height / 2.0});
}

QJsonValue Camera::sessionState() const {
    return fitted_ ? QJsonValue() : QJsonObject{{"x", centre_.x()}, {"y", centre_.y()}, {"zoom", zoom_}};
}

void Camera::restoreSession(const QJsonValue& state) {
    const QPointF centre(state["x"].toDouble(), state["y"].toDouble());
    if (!state.isObject() || centre.x() > mapSize_.width || centre.y() > mapSize_.height) return fit();
    zoom_ = std::clamp(state["zoom"].toDouble(naturalZoom), minZoom, maxZoom);
    centreOn(centre);
}

double Camera::zoomThatFits(Size cells) const {
    constexpr double margins = 16;
    const double zoom =
        std::min((viewSize_.width() - margins) / cells.width, (viewSize_.height() - margins) / cells.height);
    return std::clamp(zoom >= 6 ? std::floor(zoom) : zoom, minZoom, maxZoom / 2); // Whole pixels keep the grid even.
}

} // namespace gridwright
