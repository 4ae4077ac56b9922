#include "widgets/views/map_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace gridwright {

MapView::MapView(const Document& document, MapPicture& picture, Camera& camera)
    : document_(document), picture_(picture), camera_(camera) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(80, 60);
    setAccessibleName(tr("Map"));
    camera_.setMapSize(document.map().grid.size());
    connect(&camera, &Camera::moved, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::changed, this, [this] {
        camera_.setMapSize(document_.map().grid.size());
        update();
    });
}

void MapView::setLayers(std::vector<MapLayer*> layers) {
    layers_ = std::move(layers);
    update();
}

std::optional<Cell> MapView::hoveredCell() const {
    if (!hover_ || !document_.map().grid.bounds().contains(pointer().cell)) return std::nullopt;
    return pointer().cell;
}

QStringList MapView::hoverText() const {
    QStringList lines;
    if (const auto cell = hoveredCell())
        for (MapLayer* layer : layers_)
            lines << layer->describe(*cell);
    return lines;
}

void MapView::drawScene(QPainter& painter) {
    const double ratio = devicePixelRatio();
    if (frame_.size() != size() * ratio) frame_ = QImage(size() * ratio, QImage::Format_RGB32);
    frame_.setDevicePixelRatio(ratio);
    const Projection view = projection();
    picture_.follow(document_.map());
    picture_.compose(raster_, view, ratio);
    for (MapLayer* layer : layers_)
        layer->tint(raster_, view);
    magnify(raster_, document_.map().grid.size(), view, palette().dark().color().rgb(), frame_);
    painter.drawImage(rect(), frame_);
    for (MapLayer* layer : layers_) {
        painter.save();
        painter.setFont(font());
        layer->draw(painter, view);
        painter.restore();
    }
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawScene(painter);
    const Pointer hover = pointer();
    painter.save();
    if (tool_) tool_->draw(painter, projection(), hover_ && drag_ != Drag::Pan && !spaceHeld_ ? &hover : nullptr);
    painter.restore();
    if (drag_ == Drag::None) drawHoverText(painter);
}

void MapView::drawHoverText(QPainter& painter) const {
    const QString text = hoverText().join('\n');
    if (text.isEmpty()) return;
    // In a corner, where it hides nothing that is being pointed at.
    const QRect room = rect().adjusted(10, 8, -10, -8);
    QRect box = fontMetrics().boundingRect(room, Qt::AlignLeft | Qt::AlignBottom, text);
    if (box.adjusted(-30, -30, 30, 30).contains(hover_->toPoint())) box.moveTopRight(room.topRight());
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
    if (drag_ != Drag::None) return;
    pointAt(event->position(), event->modifiers());
    if (event->button() == Qt::MiddleButton || (event->button() == Qt::LeftButton && (spaceHeld_ || !tool_))) {
        drag_ = Drag::Pan;
    } else if (event->button() == Qt::LeftButton) {
        drag_ = Drag::Tool;
        tool_->press(pointer());

    } else if (event->button() == Qt::RightButton && tool_) {
        tool_->rightClick(pointer());
    }
    updateCursor();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::Pan && hover_) camera_.panBy(event->position() - *hover_);
    pointAt(event->position(), event->modifiers());
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)) return;
    if (drag_ == Drag::Tool) pointAt(event->position(), event->modifiers());
    if (std::exchange(drag_, Drag::None) == Drag::Tool) tool_->release();
    updateCursor();
    update();
}

void MapView::wheelEvent(QWheelEvent* event) {
    const QPointF turn = event->angleDelta();
    if (event->modifiers() & Qt::ControlModifier)
        camera_.zoomAt(projection().toMap(event->position()), camera_.zoom() * std::pow(1.25, turn.y() / 120));
    else
        camera_.panBy((event->modifiers() & Qt::ShiftModifier ? turn.transposed() : turn) / 2);
    pointAt(event->position(), event->modifiers());
}

/// The arrow keys move the pointer, and Return is its button, so that every tool works without a mouse.
void MapView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Space: spaceHeld_ = true; break;
    case Qt::Key_Left: return moveByKey({-1, 0}, event->modifiers());
    case Qt::Key_Right: return moveByKey({1, 0}, event->modifiers());
    case Qt::Key_Up: return moveByKey({0, -1}, event->modifiers());
    case Qt::Key_Down: return moveByKey({0, 1}, event->modifiers());
    case Qt::Key_Return:
        if (!hover_ || !tool_ || drag_ != Drag::None) return;
        modifiers_ = event->modifiers();
        drag_ = Drag::Tool;
        return tool_->press(pointer());
    default: return QWidget::keyPressEvent(event);
    }
    updateCursor();
}

void MapView::keyReleaseEvent(QKeyEvent* event) {
    if (event->isAutoRepeat()) return;
    if (event->key() == Qt::Key_Space) spaceHeld_ = false;
    if (event->key() == Qt::Key_Return && drag_ == Drag::Tool) {
        drag_ = Drag::None;
        tool_->release();
    }
    updateCursor();
}

void MapView::enterEvent(QEnterEvent* /*event*/) {
    // Space has to reach the view for panning, but not at the cost of someone's typing.
    const QWidget* focused = QApplication::focusWidget();
    if (!focused || !focused->testAttribute(Qt::WA_InputMethodEnabled)) setFocus();
}

void MapView::leaveEvent(QEvent* /*event*/) {
    if (drag_ != Drag::None) return;
    hover_.reset();
    update();
    emit hovered();
}

/// Also ends a drag whose release a dialog is about to take, as when a slow fill shows its progress.
void MapView::focusOutEvent(QFocusEvent* /*event*/) {
    spaceHeld_ = false;
    if (std::exchange(drag_, Drag::None) == Drag::Tool) tool_->release();
}

Pointer MapView::pointer() const {
    const QPointF pixel = hover_.value_or(rect().center());
    return {projection().cellAt(pixel), pixel, projection(), modifiers_};
}

void MapView::pointAt(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    const Cell before = pointer().cell;
    const bool entered = !hover_;
    hover_ = pixel;
    modifiers_ = modifiers;
    updateCursor();
    if (pointer().cell == before && !entered) return;
    if (drag_ == Drag::Tool) tool_->drag(pointer());
    update();
    emit hovered();
}

void MapView::moveByKey(Cell step, Qt::KeyboardModifiers modifiers) {
    const Cell cell =
        document_.map().grid.bounds().clamp(pointer().cell + step * (modifiers & Qt::ControlModifier ? 10 : 1));
    camera_.reveal(Rect::at(cell, {1, 1}));
    pointAt(projection().centreOf(cell), {});
}

void MapView::updateCursor() {
    const bool panning = drag_ == Drag::Pan;
    setCursor(panning ? Qt::ClosedHandCursor : spaceHeld_ || !tool_ ? Qt::OpenHandCursor : tool_->cursor(pointer()));
}

} // namespace gridwright
