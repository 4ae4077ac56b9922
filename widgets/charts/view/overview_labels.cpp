#include "widgets/charts/view/overview_labels.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/kit/text.h"

#include <QPainter>

#include <cstring>

namespace gridwright {
namespace {

constexpr int cellSide = 3;

} // namespace

OverviewLabels::OverviewLabels(QPainter& painter, const QRectF& view)
    : painter_(painter), font_(chartTypeface()), origin_(view.topLeft()),
      cells_((view.size() / cellSide).toSize() + QSize(1, 1)),
      taken_(static_cast<std::size_t>(cells_.width()) * cells_.height()) {}

QSizeF OverviewLabels::sizeOf(const Text& text) {
    return {chartFont().textWidth(text.words) * text.pixels / static_cast<double>(chartTypeface().pixelSize()) + 2,
            text.pixels + 2.0};
}

QRect OverviewLabels::cellsOf(const QRectF& box) const {
    return QRectF((box.topLeft() - origin_) / cellSide, box.size() / cellSide).toRect() & QRect({}, cells_);
}

void OverviewLabels::reserve(const QRectF& box) {
    const QRect cells = cellsOf(box);
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        std::fill_n(taken_.begin() + y * cells_.width() + cells.left(), cells.width(), 1);
}

bool OverviewLabels::write(const Text& text, const QRectF& box) {
    const QRect cells = cellsOf(box);
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        if (std::memchr(&taken_[y * cells_.width() + cells.left()], 1, cells.width())) return false;
    reserve(box);
    if (text.background.isValid()) {
        painter_.setPen(text.border.isValid() ? QPen(text.border, 0) : Qt::NoPen);
        painter_.setBrush(text.background);
        painter_.drawRoundedRect(QRectF(box.toRect()).adjusted(-0.5, -0.5, 0.5, 0.5), 2, 2);
    }
    font_.setPixelSize(text.pixels);
    painter_.setFont(font_);
    painter_.setPen(text.colour);
    painter_.drawText(QPointF(box.left() + 1, box.bottom() - 1 - text.pixels * 0.15).toPoint(), toQt(text.words));
    return true;
}

} // namespace gridwright
