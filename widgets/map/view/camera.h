// Which part of the map is in sight. Views that share a camera pan and zoom together.
#pragma once

#include <gridwright/grid/geometry.h>

#include <QJsonValue>
#include <QObject>
#include <QRectF>

namespace gridwright {

class Document;

/// Converts between cells and a view's own pixels.
struct Projection {
    QPointF origin;  ///< Where the map's top left corner is.
    double zoom = 1; ///< Pixels a cell.
    QSizeF viewSize;

    QPointF toMap(QPointF pixel) const { return (pixel - origin) / zoom; }
    Cell cellAt(QPointF pixel) const;
    QPointF centreOf(Cell cell) const { return origin + QPointF(cell.x + 0.5, cell.y + 0.5) * zoom; }
    QRectF rectOf(Rect cells) const {
        return {origin + QPointF(cells.x, cells.y) * zoom, QSizeF(cells.width, cells.height) * zoom};
    }
    QRectF rectOf(Cell cell) const { return rectOf(Rect::at(cell, {1, 1})); }

    /// It may reach past the map.
    Rect visibleCells() const { return Rect::spanning(cellAt({}), cellAt({viewSize.width(), viewSize.height()})); }
};

class Camera : public QObject {
    Q_OBJECT

public:
    /// Pixels a cell at 100%.
    static constexpr double naturalZoom = 16;

    Camera() = default;
    /// Follows the size of the document's map.
    explicit Camera(const Document& document);

    Projection projection() const { return projectionFor(viewSize_); }
    Projection projectionFor(QSizeF viewSize) const;
    double zoom() const { return zoom_; }

    /// These keep the whole map in sight, until the user pans or zooms.
    void setViewSize(QSizeF size);
    void setMapSize(Size size);
    void fit();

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
    double zoomThatFits(Size cells) const;

    Size mapSize_{1, 1};
    QSizeF viewSize_{1, 1};
    QPointF centre_;
    double zoom_ = naturalZoom;
    bool fitted_ = true;
};

} // namespace gridwright
