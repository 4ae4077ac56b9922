#include "widgets/paths/ask_tool.h"

#include "widgets/paths/marks.h"

#include <QPainter>

namespace gridwright {

void AskTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    painter.setPen(QPen(Qt::gray, 2));
    if (hover) drawOutline(painter, projection.polygonOf(hover->cell));
}

void AskedLayer::draw(QPainter& painter, const Projection& projection) {
    const auto cell = question_.cell();
    if (!cell) return;
    // It has to show round the disc of a start or a goal, however small the cells are.
    drawMark(painter, Mark::Asked, visibleBoxOf(*cell, projection, 16), QColor(mapInk), projection.shape);
}

} // namespace gridwright
