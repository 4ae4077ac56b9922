// Places, drags and removes the map's markers.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

class MarkerTool : public QObject, public MapTool {
    Q_OBJECT

public:
    explicit MarkerTool(Document& document) : document_(document) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& pointer) override;
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

signals:
    /// By its place in the map's list.
    void markerChosen(int marker);

private:
    std::optional<int> markerUnder(const Pointer& pointer) const;
    void moveHeldMarker(Cell cell);

    Document& document_;
    Markers markers_; ///< During a drag.
    int held_ = 0;
    QString editName_;
    Document::Gesture gesture_ = Document::Gesture::None;
};

void removeMarker(Document& document, int marker);

} // namespace gridwright
