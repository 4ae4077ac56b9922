#include "widgets/world/stage/world_layer.h"

#include "widgets/paths/marks.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/charts/chart_inspection.h>

#include <QPainter>

namespace gridwright {
namespace {

// Antialiased shapes cost a hundred times what a pixel does, so these bound how many of each kind a frame draws.
constexpr std::size_t maxRoundAgents = 1000;
constexpr std::size_t maxRoutes = 300;
constexpr std::size_t maxLabels = 50;
constexpr int maxOutlines = 2000;
constexpr std::size_t maxParticles = 20'000;
/// Below this many pixels a cell, a large crowd is drawn straight into the raster.
constexpr double plottedZoom = 3;

const QColor ink(0x20, 0x24, 0x2a);

QRectF squareAt(QPointF centre, double side) {
    return {centre.x() - side / 2, centre.y() - side / 2, side, side};
}

void drawRoundAgent(QPainter& painter, const AgentDot& dot, QPointF centre, double radius) {
    painter.setPen(QPen(ink, radius < 4 ? 0.5 : 1));
    painter.setBrush(QColor(dot.colour));
    if (dot.player)
        painter.drawRoundedRect(squareAt(centre, 2 * radius), radius / 3, radius / 3);
    else
        painter.drawEllipse(centre, radius, radius);
    if (radius >= 4) {
        const QPointF way(dot.facing.x, dot.facing.y);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::white);
        painter.drawEllipse(centre + way * (radius * 0.55 / std::max(1.0, std::hypot(way.x(), way.y()))), radius / 4,
                            radius / 4);
    }
    if (dot.linkProgress) {
        // It waits at the entrance, and a ring closes round it as it crosses.
        painter.setPen(QPen(QColor(linkColour), 3, Qt::SolidLine, Qt::FlatCap));
        painter.drawArc(squareAt(centre, 2 * radius + 4), 90 * 16, static_cast<int>(*dot.linkProgress * -360 * 16));
    }
    if (dot.health >= 1) return;
    QRectF bar(centre.x() - radius - 1, centre.y() - radius - 4, 2 * radius + 2, 2.5);
    painter.fillRect(bar, ink);
    bar.setWidth(bar.width() * std::max(dot.health, 0.0F));
    painter.fillRect(bar, QColor(0x35, 0xd0, 0x7f));
}

/// Its state is that of its chart, or else its order.
QString nameAndState(const Simulation& simulation, AgentId id) {
    const auto agent = viewAgent(simulation, id);
    if (!agent) return {};
    QStringList parts{toQt(agent->label)};
    if (agent->chart)
        parts << toQtList(viewChart(simulation, *agent->chart).atomicNames).join(", ");
    else if (!agent->orderTexts.empty())
        parts << toQt(agent->orderTexts.front());
    parts.removeAll(QString());
    return parts.join(" · ").simplified();
}

} // namespace

void drawStops(QPainter& painter, QPointF start, const QPolygonF& stops, const QColor& colour) {
    const QPolygonF drawn = stops.mid(0, maxLabels);
    painter.setPen(QPen(colour, 1, Qt::DotLine));
    painter.drawPolyline(QPolygonF{start} + drawn);
    painter.setPen(qGray(colour.rgb()) > 150 ? ink : Qt::white);
    for (qsizetype index = drawn.size(); index-- > 0;) {
        const QRectF marker = squareAt(drawn[index], 15);
        painter.fillRect(marker, colour);
        painter.drawText(marker, Qt::AlignCenter | Qt::TextDontClip, QString::number(index + 1));
    }
}

const AgentDot* WorldLayer::dotOf(AgentId agent) const {
    const auto found =
        std::ranges::lower_bound(dots_, slotOf(agent), {}, [](const AgentDot& dot) { return slotOf(dot.id); });
    return found != dots_.end() && found->id == agent ? &*found : nullptr;
}

void WorldLayer::tint(Raster& raster, const Projection& projection) {
    const auto blendOfTicks = static_cast<float>(selection_.run().frame().blend);
    scenery_ = sceneryOf(simulation(), blendOfTicks);
    dots_ = agentDots(simulation(), projection.visibleCells().grown(16), blendOfTicks);
    for (std::vector<Particle>* particles : {&scenery_.projectiles, &scenery_.particles}) {
        const Rect visible = projection.visibleCells().grown(1);
        std::erase_if(*particles, [&](const Particle& particle) {
            return !visible.contains(projection.shape.cellAt(particle.position));
        });
        particles->resize(std::min(particles->size(), maxParticles));
    }
    if (projection.zoom >= plottedZoom || dots_.size() <= maxRoundAgents) return;
    // Where a pixel is many cells, an agent only tints it, so that the walls and the density still show.
    const unsigned share = std::max(256U >> raster.level, 48U);
    const bool plotsSelected = selection_.agents().size() > maxRoundAgents;
    for (const AgentDot& dot : dots_)
        if (const Cell block = raster.blockOf(projection.shape.cellAt(dot.position)); raster.blocks.contains(block)) {
            QRgb& pixel = raster.row(block.y)[block.x - raster.blocks.x];
            pixel = blend(pixel, plotsSelected && selection_.isSelected(dot.id) ? selectedColour : dot.colour, share);
        }
    std::erase_if(
        dots_, [&](const AgentDot& dot) { return !dot.player && (plotsSelected || !selection_.isSelected(dot.id)); });
}

void WorldLayer::draw(QPainter& painter, const Projection& projection) {
    if (options.buckets) drawBuckets(painter, projection);
    drawPlaces(painter, projection);
    painter.setRenderHint(QPainter::Antialiasing, dots_.size() <= maxRoundAgents);
    drawRoutes(painter, projection);
    drawAgents(painter, projection);
    if (options.labels) drawLabels(painter, projection);
    drawEffects(painter, projection);
    drawSpeech(painter, projection);
}

void WorldLayer::drawBuckets(QPainter& painter, const Projection& projection) const {
    const UniformGrid grid = bucketsOf(simulation());
    const double side = grid.side() * projection.zoom;
    if (side < 4) return;
    const QPointF origin = projection.pixelOf(grid.origin());
    const QRectF area = projection.rectOf(selection_.document().map().grid.bounds()) & QRectF({}, projection.viewSize);
    const auto first = [side](double from, double edge) { return std::ceil((edge - from) / side); };
    for (double line = first(origin.x(), area.left()); origin.x() + line * side < area.right(); ++line)
        painter.fillRect(QRectF(origin.x() + line * side, area.top(), 1, area.height()), QColor(bucketColour));
    for (double line = first(origin.y(), area.top()); origin.y() + line * side < area.bottom(); ++line)
        painter.fillRect(QRectF(area.left(), origin.y() + line * side, area.width(), 1), QColor(bucketColour));
}

void WorldLayer::drawPlaces(QPainter& painter, const Projection& projection) const {
    const World& world = selection_.world();
    int drawn = 0;
    const auto outline = [&](const auto& items, bool always, Qt::PenStyle style) {
        for (const auto& item : items) {
            const bool chosen = selection_.item() == WorldItem(item.id);
            if (!chosen &&
                (!always || item.area.intersected(projection.visibleCells()).empty() || ++drawn > maxOutlines))
                continue;
            painter.setPen(QPen(colourOf(world, item.prototype), chosen ? 2 : 1, style));
            drawOutline(painter, projection.outlineOf(item.area));
            if (style == Qt::SolidLine) painter.drawRect(projection.rectOf(item.area).adjusted(-3, -3, 3, 3));
        }
    };
    painter.setBrush(Qt::NoBrush);
    outline(world.placements, options.allPlaces, Qt::DashLine);
    outline(world.spawners, true, Qt::SolidLine);
}

/// The route under way, and a numbered marker for each destination in the queue.
void WorldLayer::drawRoute(QPainter& painter, const Projection& view, const AgentDot& dot, bool numbered) const {
    const RouteView ahead = routeOf(simulation(), dot.id);
    const QColor colour(dot.colour);
    const QPen pen(colour, numbered ? 2 : 1);
    QPolygonF walk{view.pixelOf(dot.position)};
    for (std::size_t i = 0; i < ahead.turns.size(); ++i) {
        const QPointF turn = view.centreOf(ahead.turns[i]);
        if (i == 0 ? dot.linkProgress.has_value() : links_.joins(ahead.turns[i - 1], ahead.turns[i])) {
            drawHop(painter, {walk.back(), turn}, pen);
            painter.setPen(pen);
            painter.drawPolyline(std::exchange(walk, {}));
        }
        walk << turn;
    }
    painter.setPen(pen);
    painter.drawPolyline(walk);

    QPolygonF stops;
    for (const Cell cell : ahead.goals)
        stops << view.centreOf(cell);
    if (numbered) return drawStops(painter, walk.back(), stops, colour);
    for (const QPointF stop : stops.mid(0, maxLabels))
        painter.fillRect(squareAt(stop, 5), colour);
}

void WorldLayer::drawRoutes(QPainter& painter, const Projection& projection) const {
    std::size_t drawn = 0;
    for (const AgentDot& dot : dots_) {
        if (drawn == maxRoutes) break;
        const bool selected = options.queues && selection_.isSelected(dot.id);
        if (!selected && !options.allRoutes) continue;
        ++drawn;
        drawRoute(painter, projection, dot, selected && selection_.agents().size() <= maxLabels);
    }
    // Its destinations matter even while the inspected agent itself is out of sight.
    const auto inspected = agentDot(simulation(), selection_.agent());
    if (inspected && options.queues && !dotOf(inspected->id)) drawRoute(painter, projection, *inspected, true);
}

void WorldLayer::drawAgents(QPainter& painter, const Projection& projection) const {
    const bool round = dots_.size() <= maxRoundAgents;
    for (const AgentDot& dot : dots_) {
        const QPointF centre = projection.pixelOf(dot.position);
        const double width = std::max(dot.size * projection.zoom, round ? 4.0 : 2.0);
        const bool selected = selection_.isSelected(dot.id);
        if (!round) {
            if (selected) painter.fillRect(squareAt(centre, width + 2).toRect(), QColor(selectedColour));
            painter.fillRect(squareAt(centre, width).toRect(), QColor(dot.colour));
            continue;
        }
        drawRoundAgent(painter, dot, centre, width / 2);
        if (!selected) continue;
        painter.setPen(QPen(QColor(selectedColour), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, width / 2 + 3, width / 2 + 3);
    }
}

/// Beneath each agent, unless that would cover another agent or its label.
void WorldLayer::drawLabels(QPainter& painter, const Projection& projection) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const QRectF view({}, projection.viewSize);
    const auto dots = std::span(dots_).first(std::min(dots_.size(), maxRoundAgents));
    std::vector<QRectF> drawn;
    for (const AgentDot& dot : dots) {
        if (drawn.size() == maxLabels) return;
        const QPointF top = projection.pixelOf(dot.position) + QPointF(0, dot.size * projection.zoom / 2 + 4);
        QRectF box(top - QPointF(metrics.height(), 0), QSizeF(2, 1) * metrics.height()); // At least.
        const auto covers = [&box](const QRectF& other) { return other.intersects(box); };
        const auto hides = [&](const AgentDot& other) { return box.contains(projection.pixelOf(other.position)); };
        const auto isFree = [&] { return std::ranges::none_of(drawn, covers) && std::ranges::none_of(dots, hides); };
        if (!view.contains(top) || !isFree()) continue;
        const QString text = metrics.elidedText(nameAndState(simulation(), dot.id), Qt::ElideRight, 220);
        box.setWidth(metrics.horizontalAdvance(text) + 8);
        box.moveLeft(std::max(0.0, std::min(top.x() - box.width() / 2, view.right() - box.width())));
        if (!isFree()) continue;
        drawn.push_back(box);
        painter.fillRect(box, QColor(ink.red(), ink.green(), ink.blue(), 200));
        painter.setPen(Qt::white);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

void WorldLayer::drawEffects(QPainter& painter, const Projection& projection) const {
    const double particleSize = std::clamp(projection.zoom / 4, 2.0, 8.0);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Particle& shot : scenery_.projectiles) {
        const QRect box = squareAt(projection.pixelOf(shot.position), particleSize).toRect();
        painter.fillRect(box.adjusted(-1, -1, 1, 1), ink);
        painter.fillRect(box, QColor(shot.colour).lighter(130));
    }
    for (const Particle& particle : scenery_.particles)
        painter.fillRect(
            squareAt(projection.pixelOf(particle.position), 1 + particleSize * (1 - particle.fade)).toRect(),
            QColor(particle.colour));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const Ripple& ripple : std::span(scenery_.ripples).first(std::min(scenery_.ripples.size(), maxLabels))) {
        QColor colour(soundColour);
        colour.setAlphaF(1 - ripple.spread);
        const double radius = (0.5 + 2.5 * ripple.spread) * std::max(projection.zoom, 6.0);
        const QPointF centre = projection.pixelOf(ripple.position);
        painter.setPen(QPen(colour, 2));
        painter.drawEllipse(centre, radius, radius);
        painter.drawText(centre + QPointF(radius + 3, 4), toQt(ripple.sound).left(40));
    }
}

void WorldLayer::drawSpeech(QPainter& painter, const Projection& projection) {
    prompts_.clear();
    const QRectF view({}, projection.viewSize);
    std::size_t drawn = 0;
    for (const Speech& speech : scenery_.speech) {
        const AgentDot* dot = dotOf(speech.agent);
        const QPointF anchor = projection.pixelOf(dot ? dot->position : speech.position);
        if (!view.contains(anchor)) continue;
        if (++drawn > maxLabels) return;
        const QString text = painter.fontMetrics().elidedText(toQt(speech.text).simplified(), Qt::ElideRight, 320) +
                             (speech.prompt ? "  ×" : "");
        QRectF bubble({}, painter.fontMetrics().size(0, text) + QSize(12, 4));
        bubble.moveCenter(anchor - QPointF(0, projection.zoom / 2 + bubble.height() / 2 + 5));
        bubble.moveTo(std::max(0.0, std::min(bubble.left(), view.right() - bubble.width())),
                      std::max(0.0, bubble.top()));
        painter.setPen(ink);
        painter.setBrush(speech.prompt ? QColor(0xff, 0xf3, 0xb8) : Qt::white);
        painter.drawRoundedRect(bubble, 6, 6);
        painter.drawText(bubble, Qt::AlignCenter, text);
        if (speech.prompt) prompts_.emplace_back(bubble, speech.agent);
    }
}

AgentId WorldLayer::promptAt(QPointF pixel) const {
    for (const auto& [bubble, agent] : prompts_)
        if (bubble.contains(pixel)) return agent;
    return {};
}

QStringList WorldLayer::describe(Cell cell) {
    QStringList lines;
    for (const AgentDot& dot : dots_)
        if (selection_.document().map().shape.cellAt(dot.position) == cell && lines.size() < 3)
            lines << nameAndState(simulation(), dot.id);
    for (const Spawner& spawner : selection_.world().spawners)
        if (spawner.area.contains(cell)) lines << toQt(titleOf(spawner));
    return lines;
}

} // namespace gridwright
