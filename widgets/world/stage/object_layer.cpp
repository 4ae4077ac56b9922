#include "widgets/world/stage/object_layer.h"

#include "widgets/kit/theme.h"
#include "widgets/map/tool_marks.h"
#include "widgets/paths/marks.h"
#include "widgets/world/chosen_object.h"
#include "widgets/world/stage/world_layer.h"

#include <gridwright/scenario/property_text.h>
#include <gridwright/scenario/zones.h>
#include <gridwright/world/agents/level_inspection.h>

namespace gridwright {
namespace {

// A wide, smooth line costs fifty times what a thin one does, so the more there are in sight, the plainer they get.
constexpr qsizetype maxBoldSegments = 600;
constexpr qsizetype maxShadowedSegments = 8000;
constexpr qsizetype maxObjectSegments = 60'000;
constexpr std::size_t maxDetailedObjects = 150;
constexpr std::size_t maxOutlinedObjects = 3000;
/// In pixels. A smaller zone or route is a dot.
constexpr double smallestOutline = 5;

/// Appends the line's segments that may be in sight. It leaves out bends that are too slight to see.
void addSegments(QList<QLineF>& segments, const QPolygonF& line, const Projection& projection, bool directed) {
    const QRectF view = QRectF({}, projection.viewSize).adjusted(-4, -4, 4, 4);
    for (qsizetype from = 0, to = 1; to < line.size(); ++to) {
        const double length = (line[to] - line[from]).manhattanLength();
        if (length < 4 && to + 1 < line.size() && line.size() > 5) continue; // A thin box keeps its corners.
        const QLineF segment(line[std::exchange(from, to)], line[to]);
        if (!QRectF(segment.p1(), segment.p2()).normalized().adjusted(-1, -1, 1, 1).intersects(view)) continue;
        segments << segment;
        if (directed && length >= 24) segments << arrowAlong({segment.p1(), segment.pointAt(0.6)}, 7).sliced(1);
    }
}

/// With white beside them, so that they show on any art.
void strokeSegments(QPainter& painter, const QList<QLineF>& segments, const QColor& colour, qsizetype inAll) {
    if (inAll <= maxBoldSegments) return drawToolMark(painter, segments, QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (inAll <= maxShadowedSegments) {
        painter.setPen(Qt::white);
        painter.translate(1, 1);
        painter.drawLines(segments);
        painter.translate(-1, -1);
    }
    painter.setPen(colour);
    painter.drawLines(segments);
}

/// One frame's zones, routes and objects.
class ObjectScene {
public:
    ObjectScene(const World& world, std::span<const Id<LevelObject>> removed, QPainter& painter,
                const Projection& projection)
        : painter_(painter), projection_(projection), view_({}, projection.viewSize), zones_(inSight(world.zones)),
          routes_(inSight(world.routes)), objects_(inSight(world.objects)),
          detailed_(zones_.size() + routes_.size() + objects_.size() <= maxDetailedObjects) {
        std::erase_if(objects_, [&](const auto& seen) { return std::ranges::binary_search(removed, seen.first->id); });
    }

    void drawShapes() {
        if (detailed_) fillZones();
        const QList<QLineF> edges = segmentsOf(zones_, ObjectLayer::zoneColour);
        const QList<QLineF> legs = segmentsOf(routes_, ObjectLayer::routeColour);
        strokeSegments(painter_, edges, ObjectLayer::zoneColour, edges.size() + legs.size());
        strokeSegments(painter_, legs, ObjectLayer::routeColour, edges.size() + legs.size());
        if (detailed_) drawRouteStarts();
        drawObjects();
    }

    void drawLabels() {
        if (!detailed_) return;
        for (const auto& [zone, box] : zones_) {
            const QRectF room = box & view_;
            const bool isBox = zone->outline == Outline::Rectangle && zone->corners.empty();
            const double top = isBox ? room.top() + 3 : room.center().y() - painter_.fontMetrics().height() / 2.0;
            if (room.height() >= painter_.fontMetrics().height() + 4)
                drawLabel(*zone, {room.center().x(), top}, room.width() - 4, ObjectLayer::zoneColour);
        }
        if (projection_.zoom < 8) return;
        constexpr double room = 200;
        for (const auto& [object, box] : objects_)
            drawLabel(*object, {box.center().x(), box.bottom() + 2}, room, mapInk);
        for (const auto& [route, box] : routes_)
            drawLabel(*route, projection_.centreOf(route->points.front()) + QPointF(0, 9), room,
                      ObjectLayer::routeColour);
    }

    void drawNamesOf(const std::vector<Placement>& agents) {
        if (!detailed_ || projection_.zoom < 8 || agents.size() > maxDetailedObjects) return;
        for (const Placement& agent : agents) {
            const QRectF box = projection_.rectOf(agent.area);
            drawLabel(agent, {box.center().x(), box.bottom() + 2}, 200, mapInk);
        }
    }

private:
    /// Each with its box, in pixels.
    template <typename Item>
    using Seen = std::vector<std::pair<const Item*, QRectF>>;

    template <typename Item>
    Seen<Item> inSight(const std::vector<Item>& items) const {
        const Rect visible = projection_.visibleCells().grown(1);
        Seen<Item> seen;
        for (const Item& item : items)
            if (const Rect bounds = boundsOf(item); !bounds.intersected(visible).empty())
                seen.emplace_back(&item, projection_.rectOf(bounds));
        return seen;
    }

    void drawDot(QPointF centre, QRgb colour) {
        painter_.fillRect(QRect(centre.toPoint() - QPoint(1, 1), QSize(2, 2)), QColor(colour));
    }

    /// Those that are too small for lines, or too many, it draws as dots.
    template <typename Item>
    QList<QLineF> segmentsOf(const Seen<Item>& items, QRgb colour) {
        painter_.setRenderHint(QPainter::Antialiasing, false);
        const bool directed = std::same_as<Item, Route> && items.size() <= maxOutlinedObjects;
        QList<QLineF> segments;
        for (const auto& [item, box] : items) {
            if (std::max(box.width(), box.height()) < smallestOutline || segments.size() > maxObjectSegments)
                drawDot(box.center(), colour);
            else
                addSegments(segments, lineOf(*item, projection_), projection_, directed);
        }
        return segments;
    }

    void fillZones() {
        double pixelsLeft = 3 * view_.width() * view_.height();
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(withAlpha(ObjectLayer::zoneColour, 28));
        for (const auto& [zone, box] : zones_) {
            const QRectF shown = box & view_;
            pixelsLeft -= shown.width() * (shown.height() + static_cast<double>(zone->corners.size()));
            if (pixelsLeft >= 0) painter_.drawPolygon(lineOf(*zone, projection_));
        }
    }

    void drawRouteStarts() {
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(Qt::white);
        painter_.setBrush(QColor(ObjectLayer::routeColour));
        for (const auto& [route, box] : routes_)
            painter_.drawEllipse(projection_.centreOf(route->points.front()), 4.5, 4.5);
    }

    /// A small square in the middle, and round a large one its area.
    void drawObjects() {
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.setBrush(Qt::NoBrush);
        const int half = static_cast<int>(std::clamp(projection_.zoom * 0.3, 2.0, 7.0));
        for (const auto& [object, box] : objects_) {
            if (objects_.size() > maxOutlinedObjects) {
                drawDot(box.center(), ObjectLayer::objectColour);
                continue;
            }
            if (object->area.size().area() > 1 && std::max(box.width(), box.height()) > 4 * half) {
                const QRect area = (box & view_.adjusted(-4, -4, 4, 4)).toRect();
                painter_.setPen(QColor(mapInk));
                painter_.drawRect(area.adjusted(0, 0, -1, -1));
                painter_.setPen(QColor(ObjectLayer::objectColour));
                painter_.drawRect(area.adjusted(1, 1, -2, -2));
            }
            const QRect mark(box.center().toPoint() - QPoint(half, half), QSize(2 * half, 2 * half));
            painter_.fillRect(mark.adjusted(-1, -1, 1, 1), QColor(mapInk));
            painter_.fillRect(mark, QColor(ObjectLayer::objectColour));
        }
    }

    /// The name and the class, or only the name, or nothing: whichever fits in `width` and covers no other label.
    /// A name such as "Door 2" says its class already.
    void drawLabel(const auto& item, QPointF topMiddle, double width, QRgb colour) {
        const QString name = toQt(item.name).simplified();
        if (item.name.starts_with("object #")) return; // An imported ornament, with no name or class of its own.
        const QString className = toQt(item.data.className).simplified();
        for (const QString& text : {name.contains(className) ? name : name + " · " + className, name}) {
            QRectF box(0, 0, painter_.fontMetrics().horizontalAdvance(text) + 6, painter_.fontMetrics().height());
            box.moveTo(topMiddle.x() - box.width() / 2, topMiddle.y());
            const auto covers = [&box](const QRectF& other) { return other.intersects(box); };
            if (box.width() > width || std::ranges::any_of(labels_, covers)) continue;
            labels_ << box;
            painter_.fillRect(box, QColor(255, 255, 255, 215));
            painter_.setPen(QColor(colour).darker(130));
            painter_.drawText(box, Qt::AlignCenter, text);
            return;
        }
    }

    QPainter& painter_;
    const Projection& projection_;
    QRectF view_;
    Seen<Zone> zones_;
    Seen<Route> routes_;
    Seen<LevelObject> objects_;
    bool detailed_;
    QList<QRectF> labels_;
};

/// Its title and class, and its first few properties.
QStringList hoverLinesOf(const auto& item, const QString& suffix) {
    constexpr qsizetype maxProperties = 4;
    const auto shortened = [](std::string_view text) {
        const QString line = toQt(text.substr(0, 400)).simplified();
        return line.size() > 60 ? line.left(59) + "…" : line;
    };
    const std::string className = item.data.className.empty() ? "" : concat(" (", item.data.className, ')');
    QStringList lines{shortened(titleOf(item) + className) + suffix};
    for (const auto& [name, property] : item.data.properties) {
        if (lines.size() > maxProperties) return lines << "    …";
        lines << "    " + shortened(concat(name, " = ", formatProperty(property)));
    }
    return lines;
}

} // namespace

QPolygonF lineOf(const Zone& zone, const Projection& projection) {
    if (zone.outline == Outline::Rectangle && zone.corners.empty()) return projection.outlineOf(zone.area);
    const std::vector<Point> edge = edgeOnMap(zone, projection.shape);
    QPolygonF line;
    line.reserve(std::ssize(edge) + 1);
    for (const Point corner : edge)
        line << projection.pixelOf(corner);
    return line << projection.pixelOf(edge.front());
}

QPolygonF lineOf(const Route& route, const Projection& projection) {
    QPolygonF line;
    line.reserve(std::ssize(route.points));
    for (const Cell point : route.points)
        line << projection.centreOf(point);
    return line;
}

QPolygonF lineOf(const LevelObject& object, const Projection& projection) {
    return projection.outlineOf(object.area);
}

void drawChosenLine(QPainter& painter, const Projection& projection, const QPolygonF& line, bool directed) {
    QList<QLineF> segments;
    addSegments(segments, line, projection, directed);
    strokeSegments(painter, segments, WorldLayer::selectedColour, segments.size());
}

void forEachPixelIn(const Zone& zone, Shape shape, Raster& raster, const std::function<void(QRgb&)>& visit) {
    const int side = 1 << raster.level;
    const Rect& blocks = raster.blocks;
    const Rect part =
        zone.area.intersected({blocks.x * side, blocks.y * side, blocks.width * side, blocks.height * side});
    if (part.empty()) return;
    for (const Cell cell : ZoneCells(zone, shape).cellsIn(part, {side, side})) {
        const Cell block = raster.blockOf(cell);
        visit(raster.row(block.y)[block.x - blocks.x]);
    }
}

void ObjectLayer::tint(Raster& raster, const Projection& projection) {
    const auto* id = std::get_if<Id<Zone>>(&selection_.item());
    if (const Zone* zone = id && !hidden ? findById(selection_.world().zones, *id) : nullptr)
        forEachPixelIn(*zone, projection.shape, raster,
                       [](QRgb& pixel) { pixel = blend(pixel, WorldLayer::selectedColour, 40); });
}

void ObjectLayer::draw(QPainter& painter, const Projection& projection) {
    if (hidden) return;
    ObjectScene scene(selection_.world(), removedObjects(selection_.run().simulation()), painter, projection);
    scene.drawShapes();
    withChosenObject(selection_, [&]<typename Item>(const Item& item) {
        drawChosenLine(painter, projection, lineOf(item, projection), std::same_as<Item, Route>);
    });
    scene.drawLabels();
}

QStringList ObjectLayer::describe(Cell cell) {
    if (hidden) return {};
    return describeLevelObjects(selection_.world(), selection_.document().map().shape, cell,
                                removedObjects(selection_.run().simulation()));
}

void drawLevelObjects(const World& world, QPainter& painter, const Projection& projection) {
    ObjectScene scene(world, {}, painter, projection);
    scene.drawShapes();
    scene.drawNamesOf(world.placements);
    scene.drawLabels();
}

QStringList describeLevelObjects(const World& world, Shape shape, Cell cell,
                                 const std::vector<Id<LevelObject>>& removed) {
    constexpr qsizetype enoughLines = 10;
    QStringList lines;
    for (const LevelObject& object : world.objects)
        if (object.area.contains(cell) && lines.size() < enoughLines)
            lines << hoverLinesOf(object, std::ranges::binary_search(removed, object.id) ? tr(", removed") : "");
    for (const Route& route : world.routes)
        if (const auto point = std::ranges::find(route.points, cell);
            point != route.points.end() && lines.size() < enoughLines)
            lines << hoverLinesOf(route, tr(", point %1").arg(point - route.points.begin() + 1));
    for (const Zone& zone : world.zones)
        if (zone.area.contains(cell) && lines.size() < enoughLines && ZoneCells(zone, shape).contains(cell))
            lines << hoverLinesOf(zone, {});
    return lines;
}

} // namespace gridwright
