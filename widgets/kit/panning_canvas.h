// What the canvases share: the ways to pan and zoom, and telling a tool's drag from a pan.
#pragma once

#include <QWidget>

#include <optional>

namespace gridwright {

/// Space+drag, a middle drag and the wheel pan it, and Ctrl+wheel zooms it. The left button goes to the tool.
class PanningCanvas : public QWidget {
public:
    virtual void panBy(QPointF pixels) = 0;

protected:
    PanningCanvas();

    /// Zooms about `pixel`, so that what is under it stays in place.
    virtual void zoomBy(double factor, QPointF pixel) = 0;

    /// Without a tool the left button pans too, and the functions about the tool are not called.
    virtual bool hasTool() const = 0;
    virtual Qt::CursorShape toolCursor() const = 0;
    virtual void pressTool() = 0;
    virtual void releaseTool() = 0;

    /// The drag ends with no release, as when a dialog takes the focus.
    virtual void interruptTool() { releaseTool(); }

    /// The pointer has moved or left, or the view has moved under it.
    virtual void pointerMoved() = 0;

    /// Empty when the pointer is elsewhere.
    std::optional<QPointF> pointerPixel() const { return pixel_; }
    Qt::KeyboardModifiers modifiers() const { return modifiers_; }
    bool isDragging() const { return drag_ != Drag::None; }
    bool isToolDragging() const { return drag_ == Drag::Tool; }

    /// Whether the pointer is panning, or would if it were pressed.
    bool isPanning() const { return drag_ == Drag::Pan || (drag_ == Drag::None && (spaceHeld_ || !hasTool())); }

    /// For keys that stand in for the mouse, and for Esc.
    void pointAt(QPointF pixel, Qt::KeyboardModifiers modifiers);
    void beginToolDrag();
    void endDrag();
    void interruptDrag();

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Tool };

    void updateCursor();

    std::optional<QPointF> pixel_;
    Qt::KeyboardModifiers modifiers_;
    Drag drag_ = Drag::None;
    bool spaceHeld_ = false;
};

} // namespace gridwright
