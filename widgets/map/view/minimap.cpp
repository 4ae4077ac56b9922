#include "widgets/map/view/minimap.h"

#include "widgets/kit/actions.h"

#include <QMouseEvent>
#include <QPainter>

namespace gridwright {

Minimap::Minimap(Document& document, MapPicture& picture, Camera& camera) : overview_(document), frame_(camera) {
    auto* view = new MapView(document, picture, overview_);
    view->setAccessibleName(tr("Minimap"));
    view->setFocusPolicy(Qt::NoFocus);
    view->setLayers({&frame_});
    view->setTool(&frame_);
    view->installEventFilter(this);
    stackIn(this, Qt::Vertical, {view});
    connect(&camera, &Camera::moved, view, qOverload<>(&QWidget::update));
}

/// Keeps the view from being panned or zoomed itself.
bool Minimap::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool press = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    return event->type() == QEvent::Wheel || event->type() == QEvent::Enter ||
           (press && static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton);
}

void Minimap::ViewportFrame::draw(QPainter& painter, const Projection& projection) {
    const QRectF room = QRectF({}, projection.viewSize).adjusted(1, 1, -1, -1);
    painter.setPen(QPen(QColor(0x2f7fc1), 2));
    const Projection main = camera_.projection();
    const QRectF inSight(projection.origin + main.toMap({}) * projection.zoom,
                         main.viewSize * projection.zoom / main.zoom);
    painter.drawRect(inSight.intersected(room));
}

} // namespace gridwright
