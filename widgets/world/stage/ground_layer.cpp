#include "widgets/world/stage/ground_layer.h"

#include "widgets/paths/marks.h"
#include "widgets/world/stage/object_layer.h"

#include <QPainter>

namespace gridwright {
namespace {

/// In pixels a cell. Below it a door has only its colour.
constexpr double markedDoorZoom = 8;
constexpr std::size_t maxMarkedDoorCells = 500;

QString nameOf(DoorStatus status) {
    switch (status) {
    case DoorStatus::Open: return tr("open");
    case DoorStatus::Closing: return tr("closing");
    case DoorStatus::Shut: return tr("shut");
    case DoorStatus::Locked: return tr("locked");
    }
    return {};
}

/// A frame, which holds a panel while the door is shut, and a keyhole while it is locked.
void drawDoor(QPainter& painter, const QRectF& square, DoorStatus status) {
    const double side = square.width();
    painter.setPen(QPen(QColor(mapInk), 1, status == DoorStatus::Open ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(square.adjusted(side / 8, side / 8, -side / 8, -side / 8));
    if (status == DoorStatus::Open) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    const QPointF centre = square.center();
    if (status != DoorStatus::Locked) return painter.drawEllipse(centre + QPointF(side / 5, 0), side / 12, side / 12);
    painter.drawEllipse(centre - QPointF(0, side / 10), side / 7, side / 7);
    painter.drawRect(QRectF(centre.x() - side / 14, centre.y() - side / 10, side / 7, side / 2.8));
}

} // namespace

void GroundLayer::tint(Raster& raster, const Projection& /*projection*/) {
    if (!mapOf(simulation())) return;
    tintTerrain(raster);
    if (!simulation().world().gates.empty()) tintGates(raster);
}

/// After a rewind it shows the map as it was then, or agents would seem to walk through walls painted later. At the end
/// of the run the latest edits show, under what scripts have painted.
void GroundLayer::tintTerrain(Raster& raster) const {
    const Map& then = *mapOf(simulation());
    const Grid& latest = selection_.document().map().grid;
    const Grid& shown = simulation().tick() < selection_.run().length() ? latest : authoredMapOf(simulation())->grid;
    if (then.grid == shown) return;
    raster.forEachIn(then.grid.bounds().intersected(latest.bounds()), [&](Cell cell, QRgb& pixel) {
        if (then.grid.at(cell) != shown.at(cell)) pixel = then.terrainAt(cell).colour;
    });
}

/// Where gates overlap, a closed one shows.
void GroundLayer::tintGates(Raster& raster) const {
    const World& world = simulation().world();
    const std::vector<GateView> views = sceneryOf(simulation()).gates;
    std::array<QRgb, 256> onTerrains{};
    std::map<Id<Zone>, QRgb> onZones;
    for (std::size_t i = 0; i < world.gates.size(); ++i) {
        const Gate& gate = world.gates[i];
        QRgb& colour = gate.zone ? onZones[gate.zone] : onTerrains[static_cast<std::uint8_t>(gate.terrain)];
        if (colour != closedColour) colour = views[i].open ? openColour : closedColour;
    }
    const Map& then = *mapOf(simulation());
    const bool isEdited = simulation().tick() == selection_.run().length() && &then == authoredMapOf(simulation());
    const Map& map = isEdited ? selection_.document().map() : then;
    if (std::ranges::any_of(world.gates, [](const Gate& gate) { return !gate.zone; }))
        raster.forEachIn(map.grid.bounds(), [&](Cell cell, QRgb& pixel) {
            if (const QRgb colour = onTerrains[static_cast<std::uint8_t>(map.grid.at(cell))]) pixel = colour;
        });
    for (const Zone& zone : world.zones)
        if (const auto gated = onZones.find(zone.id); gated != onZones.end())
            forEachPixelIn(zone, map.shape, raster, [colour = gated->second](QRgb& pixel) {
                if (pixel != closedColour) pixel = colour;
            });
}

void GroundLayer::draw(QPainter& painter, const Projection& projection) {
    if (projection.zoom < markedDoorZoom) return;
    painter.setRenderHint(QPainter::Antialiasing);
    std::size_t drawn = 0;
    for (const DoorView& door : doorsIn(simulation(), projection.visibleCells()))
        for (const Cell cell : door.cells) {
            if (++drawn > maxMarkedDoorCells) return;
            drawDoor(painter, projection.squareIn(cell), door.status);
        }
}

QStringList GroundLayer::describe(Cell cell) {
    QStringList lines;
    for (const DoorView& door : doorsIn(simulation(), Rect::at(cell, {1, 1})))
        if (lines.size() < 3) lines << tr("door '%1': %2").arg(toQt(door.name), nameOf(door.status));
    return lines;
}

} // namespace gridwright
