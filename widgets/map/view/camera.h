// Which part of the map is in sight. Views that share a camera pan and zoom together.
#pragma once

#include <gridwright/grid/shape.h>

#include <QJsonValue>
#include <QLineF>
#include <QObject>
#include <QPointer>
#include <QPolygonF>

#include <functional>

namespace gridwright {

class Document;

/// Converts between cells and a view's own pixels. A map point is a point of the shape's plane, measured from half a
/// cell above and to the left of the first cell's centre, which is the corner of a square map.
struct Projection {
    QPointF origin;  ///< Where map point 0,0 is.
    double zoom = 1; ///< Pixels between the centres of cells that share a side.
    QSizeF viewSize;
    Shape shape;
    bool overArt = false; ///< Whether a level's art is under the cells, so that thin marks need a halo.

    QPointF toMap(QPointF pixel) const { return (pixel - origin) / zoom; }
    QPointF pixelOf(Point point) const { return origin + mapPointOf(point) * zoom; }
    Point pointAt(QPointF pixel) const;
    static QPointF mapPointOf(Point point) { return {point.x + 0.5, point.y + 0.5}; }

    Cell cellAt(QPointF pixel) const { return shape.cellAt(pointAt(pixel)); }
    QPointF centreOf(Cell cell) const { return pixelOf(shape.centreOf(cell)); }

    /// The box round these cells.
    QRectF rectOf(Rect cells) const;
    QRectF rectOf(Cell cell) const { return rectOf(Rect::at(cell, {1, 1})); }

    /// The largest square inside a cell, for its text.
    QRectF squareIn(Cell cell) const;

    /// The cell's corners, with each side moved in by `inset` pixels.
    QPolygonF polygonOf(Cell cell, double inset = 0) const;

    /// The edge of as much of a rectangle of cells as is in sight. It is their box if they are too small to tell.
    QPolygonF outlineOf(Rect cells) const;

    /// The sides in sight between the cells of a set, which are all in `bounds`, and other cells.
    QList<QLineF> outlineOf(Rect bounds, const std::function<bool(Cell)>& contains) const;

    /// The two cells must share a side.
    QLineF sideBetween(Cell a, Cell b) const;

    /// The nearest side, as the cell under `pixel` and the one beyond. Either may be off the map.
    std::pair<Cell, Cell> sideAt(QPointF pixel) const;

    /// It may reach past the map.
    Rect visibleCells() const;
};

class Camera : public QObject {
    Q_OBJECT

public:
    /// Pixels a cell at 100%.
    static constexpr double naturalZoom = 16;

    Camera() = default;
    /// Follows the size and shape of the document's map.
    explicit Camera(const Document& document);

    Projection projection() const { return projectionFor(viewSize_); }
    Projection projectionFor(QSizeF viewSize) const;
    double zoom() const { return zoom_; }

    /// These keep the whole map in sight, until the user pans or zooms.
    void setViewSize(QSizeF size);
    void setMap(Size size, Shape shape);
    void fit();

    /// Until `letGo`, the map stays where it is in this view even if the view is resized. A legend that grows in the
    /// middle of a stroke must not move the cells under the pointer.
    void holdStill(QObject* view, QSizeF viewSize);
    void letGo();

    void centreOn(QPointF mapPoint);
    void panBy(QPointF pixels) { centreOn(centre_ - pixels / zoom_); }

    /// Keeps `mapPoint` where it is on the screen.
    void zoomAt(QPointF mapPoint, double zoom);
    void setZoom(double zoom) { zoomAt(centre_, zoom); }

    /// Moves only if some of `cells` are out of sight.
    void reveal(Rect cells);

    /// Null while the whole map is kept in sight.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    void moved();

private:
    /// In map points.
    QRectF boxRound(Rect cells) const { return Projection{.shape = shape_}.rectOf(cells); }
    QRectF mapBox() const { return boxRound(Rect::at({}, mapSize_)); }
    double zoomThatFits(QSizeF box) const;

    Size mapSize_{1, 1};
    Shape shape_;
    QSizeF viewSize_{1, 1};
    QPointF centre_;
    double zoom_ = naturalZoom;
    bool fitted_ = true;
    QPointer<QObject> holder_;
    QSizeF heldSize_;
};

} // namespace gridwright
