#include "widgets/world/stage/vision_layer.h"

#include "widgets/kit/theme.h"

#include <gridwright/debug/run_inspection.h>

#include <QPainter>
#include <QPainterPath>

namespace gridwright {
namespace {

// Tracing a cone costs by its cells, and filling it by its pixels. These bound both in a frame.
constexpr std::size_t maxCones = 100;
constexpr double maxTracedRadius = 64;
constexpr double maxTracedCells = 20'000;
constexpr double maxFilledViews = 4;

} // namespace

std::vector<AgentDot> VisionLayer::watchers(const Projection& projection) const {
    std::vector<AgentDot> found;
    const auto add = [&](const AgentDot& dot) {
        const double radius = senseRadiusOf(simulation(), dot.id);
        const Rect reach = projection.visibleCells().grown(static_cast<int>(1.2 * radius) + 1);
        if (radius * projection.zoom >= 3 && reach.contains(projection.shape.cellAt(dot.position)))
            found.push_back(dot);
    };
    if (const auto inspected = agentDot(simulation(), selection_.agent(), blend())) add(*inspected);
    if (!showsAll && selection_.agents().size() < 2) return found;
    const Rect near = projection.visibleCells().grown(static_cast<int>(maxTracedRadius));
    for (const AgentDot& dot : agentDots(simulation(), near, blend())) {
        if (found.size() == maxCones) break;
        if (dot.id != selection_.agent() && (showsAll || selection_.isSelected(dot.id))) add(dot);
    }
    return found;
}

void VisionLayer::draw(QPainter& painter, const Projection& projection) {
    const double viewPixels = projection.viewSize.width() * projection.viewSize.height();
    double cellsLeft = maxTracedCells;
    double pixelsLeft = maxFilledViews * viewPixels;
    for (const AgentDot& dot : watchers(projection)) {
        const double radius = senseRadiusOf(simulation(), dot.id);
        const double reach = radius * projection.zoom;
        if (radius > maxTracedRadius || cellsLeft < 0 || pixelsLeft < 0) {
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.setPen(QPen(QColor(calmColour), 1, reach < 2000 ? Qt::DashLine : Qt::SolidLine));
            painter.drawEllipse(projection.pixelOf(dot.position), reach, reach);
            continue;
        }
        cellsLeft -= 3 * radius * radius;
        pixelsLeft -= std::min(3 * reach * reach, viewPixels);
        drawCone(painter, projection, dot.id);
    }
    drawLastKnown(painter, projection);
}

void VisionLayer::drawCone(QPainter& painter, const Projection& projection, AgentId watcher) {
    QPainterPath area;
    area.setFillRule(Qt::WindingFill);
    for (const std::vector<Point>& ring : vision_.outlineOf(simulation(), watcher, blend())) {
        QPolygonF line;
        for (const Point corner : ring)
            line << projection.pixelOf(corner);
        area.addPolygon(line);
        area.closeSubpath();
    }
    const bool alert = std::ranges::any_of(knownPositions(simulation(), watcher), &KnownPosition::inView);
    const QRgb colour = alert ? alertColour : calmColour;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(area, withAlpha(colour, alert ? 90 : 70));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(colour));
    painter.drawPath(area);
}

void VisionLayer::drawLastKnown(QPainter& painter, const Projection& projection) const {
    const double radius = std::max(0.4 * projection.zoom, 6.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(alertColour), 1.5, Qt::DotLine));
    painter.setBrush(QColor(255, 255, 255, 150));
    for (const KnownPosition& known : knownPositions(simulation(), selection_.agent())) {
        if (known.inView) continue;
        const QRectF box(projection.pixelOf(known.position) - QPointF(radius, radius), QSizeF(2, 2) * radius);
        painter.drawEllipse(box);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, "?");
    }
}

} // namespace gridwright
