#include "widgets/map/view/map_view.h"

#include "widgets/map/view/document_art.h"

#include <QMouseEvent>
#include <QPainter>

namespace gridwright {

void drawOutline(QPainter& painter, const QPolygonF& outline) {
    // A closed box has five points, and smoothing would only blur it.
    const bool smooth = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, outline.size() > 5 && outline.size() < 500);
    painter.drawPolygon(outline);
    painter.setRenderHint(QPainter::Antialiasing, smooth);
}

MapView::MapView(Document& document, MapPicture& picture, Camera& camera)
    : document_(document), art_(DocumentArt::of(document)), picture_(picture), camera_(camera),
      underlay_(std::make_unique<ArtUnderlay>()) {
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(80, 60);
    setAccessibleName(tr("Map"));
    repaintTimer_.setSingleShot(true);
    repaintTimer_.callOnTimeout(this, qOverload<>(&QWidget::update));
    connect(&camera, &Camera::moved, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::changed, this, qOverload<>(&QWidget::update));
    connect(&art_, &DocumentArt::changed, this, qOverload<>(&QWidget::update));
}

MapView::~MapView() = default;

void MapView::setLayers(std::vector<MapLayer*> layers) {
    layers_ = std::move(layers);
    update();
}

std::optional<Cell> MapView::hoveredCell() const {
    if (!pointerPixel() || !document_.map().grid.bounds().contains(pointer().cell)) return std::nullopt;
    return pointer().cell;
}

QStringList MapView::hoverText() const {
    QStringList lines;
    const auto cell = hoveredCell();
    if (!cell) return lines;
    for (MapLayer* layer : layers_)
        lines << layer->describe(*cell);
    return lines + describeBarriers(document_.map(), *cell) + describeLinks(*document_.map().links, *cell);
}

void MapView::updateSoon() {
    if (!repaintTimer_.isActive()) repaintTimer_.start(isToolDragging() ? 30 : 0);
}

void MapView::drawScene(QPainter& painter) {
    const double ratio = std::max(devicePixelRatio(), painter.device()->devicePixelRatio());
    if (frame_.size() != size() * ratio) frame_ = QImage(size() * ratio, QImage::Format_RGB32);
    frame_.setDevicePixelRatio(ratio);
    Projection view = projection();
    view.overArt = underlay_->update(art_.shown(), document_.map(), *document_.scenario().baseline);
    picture_.update(document_.map());
    picture_.compose(raster_, view, ratio);
    if (view.overArt) underlay_->remember(raster_);
    for (MapLayer* layer : layers_)
        layer->tint(raster_, view);
    picture_.links().tint(raster_, view);
    picture_.magnify(raster_, view, palette().dark().color().rgb(), frame_, view.overArt ? underlay_.get() : nullptr);
    painter.drawImage(rect(), frame_);
    painter.setFont(font());
    picture_.links().draw(painter, view, hoveredCell());
    for (MapLayer* layer : layers_) {
        painter.save();
        layer->draw(painter, view);
        painter.restore();
    }
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    repaintTimer_.stop();
    QPainter painter(this);
    drawScene(painter);
    const Pointer hover = pointer();
    painter.save();
    if (tool_) tool_->draw(painter, projection(), pointerPixel() && !isPanning() ? &hover : nullptr);
    painter.restore();
    if (!isDragging()) drawHoverText(painter);
}

void MapView::drawHoverText(QPainter& painter) const {
    const QString text = hoverText().join('\n');
    if (text.isEmpty()) return;
    // In a corner, where it hides nothing that is being pointed at.
    const QRect room = rect().adjusted(10, 8, -10, -8);
    QRect box = fontMetrics().boundingRect(room, Qt::AlignLeft | Qt::AlignBottom, text);
    if (box.adjusted(-30, -30, 30, 30).contains(pointerPixel()->toPoint())) box.moveTopRight(room.topRight());
    painter.setPen(palette().mid().color());
    painter.setBrush(palette().toolTipBase());
    painter.drawRect(box.adjusted(-6, -4, 5, 3));
    painter.setPen(palette().toolTipText().color());
    painter.drawText(box, Qt::AlignLeft, text);
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    camera_.setViewSize(size());
}

void MapView::mousePressEvent(QMouseEvent* event) {
    PanningCanvas::mousePressEvent(event);
    if (event->button() == Qt::RightButton && tool_ && !isDragging()) tool_->rightClick(pointer());
}

/// The arrow keys move the pointer, and Return and Menu are its buttons, so that every tool works without a mouse.
void MapView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left: return moveByKey({-1, 0}, event->modifiers());
    case Qt::Key_Right: return moveByKey({1, 0}, event->modifiers());
    case Qt::Key_Up: return moveByKey({0, -1}, event->modifiers());
    case Qt::Key_Down: return moveByKey({0, 1}, event->modifiers());
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (!pointerPixel() || event->isAutoRepeat()) return;
        pointAt(*pointerPixel(), event->modifiers());
        return beginToolDrag();
    case Qt::Key_Menu:
        if (pointerPixel() && tool_ && !isDragging()) tool_->rightClick(pointer());
        return;
    default: return PanningCanvas::keyPressEvent(event);
    }
}

void MapView::keyReleaseEvent(QKeyEvent* event) {
    const bool button = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!button || event->isAutoRepeat()) return PanningCanvas::keyReleaseEvent(event);
    endDrag();
}

void MapView::zoomBy(double factor, QPointF pixel) {
    camera_.zoomAt(projection().toMap(pixel), camera_.zoom() * factor);
}

void MapView::pressTool() {
    emit pressed();
    pressed_ = tool_;
    camera_.holdStill(this, size());
    pressed_->press(pointer());
}

void MapView::releaseTool() {
    std::exchange(pressed_, nullptr)->release();
    camera_.letGo();
}

void MapView::pointerMoved() {
    const auto cell = pointerPixel() ? std::optional(pointer().cell) : std::nullopt;
    if (std::exchange(pointedAt_, cell) == cell) return;
    if (pressed_) pressed_->drag(pointer());
    update();
    emit hovered();
}

Pointer MapView::pointer() const {
    const QPointF pixel = pointerPixel().value_or(rect().center());
    return {projection().cellAt(pixel), pixel, projection(), modifiers()};
}

void MapView::moveByKey(Cell step, Qt::KeyboardModifiers modifiers) {
    const Cell cell =
        document_.map().grid.bounds().clamp(pointer().cell + step * (modifiers & Qt::ControlModifier ? 10 : 1));
    camera_.reveal(Rect::at(cell, {1, 1}));
    pointAt(projection().centreOf(cell), {});
}

} // namespace gridwright
