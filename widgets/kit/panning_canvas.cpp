#include "widgets/kit/panning_canvas.h"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>

namespace gridwright {

PanningCanvas::PanningCanvas() {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void PanningCanvas::pointAt(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    pixel_ = pixel;
    modifiers_ = modifiers;
    updateCursor();
    pointerMoved();
}

void PanningCanvas::beginToolDrag() {
    if (isDragging() || !hasTool()) return;
    drag_ = Drag::Tool;
    pressTool();
}

void PanningCanvas::endDrag() {
    if (std::exchange(drag_, Drag::None) == Drag::Tool) releaseTool();
    updateCursor();
    update();
}

void PanningCanvas::interruptDrag() {
    if (std::exchange(drag_, Drag::None) == Drag::Tool) interruptTool();
    updateCursor();
    update();
}

void PanningCanvas::mousePressEvent(QMouseEvent* event) {
    if (isDragging()) return;
    pointAt(event->position(), event->modifiers());
    if (event->button() == Qt::MiddleButton || (event->button() == Qt::LeftButton && isPanning()))
        drag_ = Drag::Pan;
    else if (event->button() == Qt::LeftButton)
        beginToolDrag();
    updateCursor();
}

void PanningCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::Pan && pixel_) panBy(event->position() - *pixel_);
    pointAt(event->position(), event->modifiers());
}

void PanningCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)) return;
    modifiers_ = event->modifiers();
    if (event->position() != pixel_) pointAt(event->position(), modifiers_);
    endDrag();
}

void PanningCanvas::wheelEvent(QWheelEvent* event) {
    const QPointF turn = event->angleDelta();
    if (event->modifiers() & Qt::ControlModifier)
        zoomBy(std::pow(1.25, turn.y() / 120), event->position());
    else
        panBy((event->modifiers() & Qt::ShiftModifier ? turn.transposed() : turn) / 2);
    pointAt(event->position(), event->modifiers());
}

void PanningCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space) return QWidget::keyPressEvent(event);
    spaceHeld_ = true;
    updateCursor();
}

void PanningCanvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space || event->isAutoRepeat()) return QWidget::keyReleaseEvent(event);
    spaceHeld_ = false;
    updateCursor();
}

void PanningCanvas::enterEvent(QEnterEvent* /*event*/) {
    // Space has to reach the canvas for panning, but not at the cost of someone's typing.
    const QWidget* focused = QApplication::focusWidget();
    if (!focused || !focused->testAttribute(Qt::WA_InputMethodEnabled)) setFocus();
}

void PanningCanvas::leaveEvent(QEvent* /*event*/) {
    if (isDragging()) return;
    pixel_.reset();
    pointerMoved();
}

/// A dialog that opens in mid-drag, as when a slow fill shows its progress, takes the release too.
void PanningCanvas::focusOutEvent(QFocusEvent* /*event*/) {
    spaceHeld_ = false;
    interruptDrag();
}

void PanningCanvas::updateCursor() {
    if (drag_ == Drag::Pan)
        setCursor(Qt::ClosedHandCursor);
    else if (drag_ == Drag::None)
        setCursor(isPanning() || !pixel_ ? Qt::OpenHandCursor : toolCursor());
}

} // namespace gridwright
