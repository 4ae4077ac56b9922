#include "widgets/map/paint_tools.h"

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"
#include "widgets/map/tool_marks.h"

#include <gridwright/grid/painting.h>
#include <gridwright/grid/strokes.h>
#include <gridwright/scenario/piece_edits.h>

namespace gridwright {
namespace {

/// A polygon of few sides round the lines' ends.
QList<QLineF> roughHullOf(const QList<QLineF>& lines) {
    constexpr int directions = 48;
    QPolygonF hull;
    for (int i = 0; i < directions; ++i) {
        const QPointF outwards = QLineF::fromPolar(1, (i + 0.5) * 360 / directions).p2();
        const auto reach = [&](const QLineF& line) { return QPointF::dotProduct(line.center(), outwards); };
        hull << std::ranges::max(lines, {}, reach).center();
    }
    return sidesOf(hull);
}

} // namespace

const Terrain& Brush::terrain() const {
    const Terrains& terrains = document_.map().terrains;
    const Terrain* chosen = findTerrain(terrains, terrain_);
    return chosen ? *chosen : terrains.back();
}

void Brush::setTerrain(TerrainId terrain) {
    if (std::exchange(terrain_, terrain) != terrain) emit terrainChosen();
}

const QList<QLineF>& Brush::outline() const {
    const Shape shape = document_.map().shape;
    if (std::exchange(outlined_, {diameter, shape}) == std::pair(diameter, shape)) return outline_;
    const Cell centre = Cell{1, 1} * (diameter / 2 + 2);
    Grid mask({2 * centre.x + 1, 2 * centre.y + 1}, floorTerrain);
    paintLine(mask, centre, centre, diameter, wallTerrain, shape);
    const Projection plane{.viewSize = QSizeF(2 * centre.x + 2, 2 * centre.y + 2), .shape = shape};
    outline_ = plane.outlineOf(mask.bounds(), [&](Cell cell) { return mask.at(cell) == wallTerrain; });
    for (QLineF& side : outline_)
        side.translate(-plane.centreOf(centre));
    constexpr int maxSides = 200; // More would be slow to draw.
    if (outline_.size() > maxSides) outline_ = roughHullOf(outline_);
    return outline_;
}

void PaintTool::press(const Pointer& pointer) {
    if (kind_ == Kind::Fill) return fill(pointer.cell);
    gesture_ = document_.newGesture();
    before_ = document_.map();
    const bool joinsLastPoint = isFreehand() && anchor_ && pointer.modifiers.testFlag(Qt::ShiftModifier);
    if (!joinsLastPoint) anchor_ = pointer.cell;
    paintTo(pointer.cell);
}

void PaintTool::drag(const Pointer& pointer) {
    if (document_.isLatest(gesture_)) paintTo(pointer.cell);
}

void PaintTool::release() {
    gesture_ = Document::Gesture::None;
    before_ = Map();
}

void PaintTool::rightClick(const Pointer& pointer) {
    const Grid& grid = document_.map().grid;
    if (grid.bounds().contains(pointer.cell)) brush_.setTerrain(grid.at(pointer.cell));
}

void PaintTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (!hover) return;
    QList<QLineF> outline = sidesOf(projection.polygonOf(hover->cell));
    if (isFreehand() || kind_ == Kind::Line) {
        const QPointF centre = projection.centreOf(hover->cell);
        outline = brush_.outline();
        for (QLineF& side : outline)
            side = {centre + side.p1() * projection.zoom, centre + side.p2() * projection.zoom};
    }
    drawToolMark(painter, outline, QPen(Qt::black, 1));
}

void PaintTool::paintTo(Cell cell) {
    const Cell from = isFreehand() ? *std::exchange(anchor_, cell) : *anchor_;
    Map map = isFreehand() ? document_.map() : before_;
    if (kind_ == Kind::Eraser) {
        eraseLine(map, from, cell, brush_.diameter);
        document_.submit(tr("Erase"), editBetween(before_, map), gesture_);
        return;
    }
    const Terrain& terrain = brush_.terrain();
    if (kind_ == Kind::Rectangle)
        map.grid.fill(Rect::spanning(from, cell), terrain.id);
    else if (kind_ == Kind::Frame)
        paintFrame(map.grid, Rect::spanning(from, cell), brush_.diameter, terrain.id);
    else
        paintLine(map.grid, from, cell, brush_.diameter, terrain.id, map.shape);
    document_.submit(tr("Paint %1").arg(toQt(terrain.name)), PaintCells{map.grid.patchSince(before_.grid)}, gesture_);
}

void PaintTool::fill(Cell seed) {
    auto patch = waitForResult(&owner_, tr("Filling…"),
                               [before = document_.map(), seed, id = brush_.terrain().id](Progress& progress) {
                                   Map map = before;
                                   floodFill(map, seed, id, progress);
                                   return map.grid.patchSince(before.grid);
                               });
    if (patch) document_.submit(tr("Fill with %1").arg(toQt(brush_.terrain().name)), PaintCells{*std::move(patch)});
}

} // namespace gridwright
