// The map canvas: it pans, zooms and draws, and leaves everything else to its layers and its tool.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/panning_canvas.h"
#include "widgets/map/view/map_picture.h"

#include <QTimer>

namespace gridwright {

class DocumentArt;

/// Draws one of a `Projection`'s polygons, smoothly if it has slanting sides and is not too long for that.
void drawOutline(QPainter& painter, const QPolygonF& outline);

class MapLayer {
public:
    virtual ~MapLayer() = default;

    /// Colours the cells. This is the fast way to show something on very many of them.
    virtual void tint(Raster& /*raster*/, const Projection& /*projection*/) {}

    /// Draws above the cells.
    virtual void draw(QPainter& /*painter*/, const Projection& /*projection*/) {}

    /// Lines of plain text about the cell under the pointer.
    virtual QStringList describe(Cell /*cell*/) { return {}; }
};

struct Pointer {
    Cell cell; ///< It may be off the map.
    QPointF pixel;
    Projection projection;
    Qt::KeyboardModifiers modifiers;
};

class MapTool {
public:
    virtual ~MapTool() = default;
    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release() {}
    virtual void rightClick(const Pointer& /*pointer*/) {}

    /// Whether its next click finishes something, and so must reach it whatever lies under the pointer.
    virtual bool awaitsClick() const { return false; }
    virtual Qt::CursorShape cursor(const Pointer& /*pointer*/) const { return Qt::CrossCursor; }

    /// `hover` is null when the pointer is elsewhere.
    virtual void draw(QPainter& /*painter*/, const Projection& /*projection*/, const Pointer* /*hover*/) const {}
};

class MapView : public PanningCanvas {
    Q_OBJECT

public:
    /// The camera must follow the same document.
    MapView(Document& document, MapPicture& picture, Camera& camera);
    ~MapView() override;

    /// Neither is owned. Layers are drawn in order.
    void setLayers(std::vector<MapLayer*> layers);
    void setTool(MapTool* tool) { tool_ = tool; }

    /// The art as this view shows it.
    ArtUnderlay& art() { return *underlay_; }

    void panBy(QPointF pixels) override { camera_.panBy(pixels); }
    Projection projection() const { return camera_.projectionFor(size()); }
    std::optional<Cell> hoveredCell() const;
    QStringList hoverText() const;

    /// Like `update`, but during a drag it waits briefly, to share the repaint that the brush is about to cause.
    void updateSoon();

    /// Draws the map and its layers, without the marks that follow the pointer.
    void drawScene(QPainter& painter);

signals:
    void hovered();

    /// Just before the tool is pressed.
    void pressed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void zoomBy(double factor, QPointF pixel) override;
    bool hasTool() const override { return tool_ != nullptr; }
    Qt::CursorShape toolCursor() const override { return tool_->cursor(pointer()); }
    void pressTool() override;
    void releaseTool() override;
    void pointerMoved() override;

    Pointer pointer() const;
    void moveByKey(Cell step, Qt::KeyboardModifiers modifiers);
    void drawHoverText(QPainter& painter) const;

    const Document& document_;
    const DocumentArt& art_;
    MapPicture& picture_;
    Camera& camera_;
    std::vector<MapLayer*> layers_;
    MapTool* tool_ = nullptr;
    MapTool* pressed_ = nullptr; ///< It keeps its drag, even if another tool is chosen meanwhile.
    Raster raster_;
    std::unique_ptr<ArtUnderlay> underlay_;
    QImage frame_;
    std::optional<Cell> pointedAt_;
    QTimer repaintTimer_;
};

} // namespace gridwright
