#include "widgets/paths/ask_tool.h"

#include "widgets/paths/marks.h"

#include <QPainter>

namespace gridwright {

void AskTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    painter.setPen(QPen(Qt::gray, 2));
    if (hover) painter.drawRect(projection.rectOf(hover->cell));
}

void AskedLayer::draw(QPainter& painter, const Projection& projection) {
    const auto cell = question_.cell();
    if (!cell) return;
    // It has to show round the disc of a start or a goal, however small the cells are.
    const double grown = std::max(0.0, 8 - projection.zoom / 2);
    drawMark(painter, Mark::Asked, projection.rectOf(*cell).adjusted(-grown, -grown, grown, grown), QColor(mapInk));
}

} // namespace gridwright
