// The whole map in small, with the part in sight. A click or a drag goes there.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(Document& document, MapPicture& picture, Camera& camera);

    QSize sizeHint() const override { return {200, 140}; }

private:
    class ViewportFrame : public MapLayer, public MapTool {
    public:
        explicit ViewportFrame(Camera& camera) : camera_(camera) {}

        using MapTool::draw;
        void draw(QPainter& painter, const Projection& projection) override;
        void press(const Pointer& pointer) override { drag(pointer); }
        void drag(const Pointer& pointer) override { camera_.centreOn(pointer.projection.toMap(pointer.pixel)); }
        Qt::CursorShape cursor(const Pointer& /*pointer*/) const override { return Qt::PointingHandCursor; }

    private:
        Camera& camera_;
    };

    bool eventFilter(QObject* watched, QEvent* event) override;

    Camera overview_;
    ViewportFrame frame_;
};

} // namespace gridwright
