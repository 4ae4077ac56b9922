#include "widgets/map/paint_tools.h"

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/grid/painting.h>

#include <QPainter>

namespace gridwright {

const Terrain& Brush::terrain() const {
    const Terrains& terrains = document_.map().terrains;
    const Terrain* chosen = findTerrain(terrains, terrain_);
    return chosen ? *chosen : terrains.back();
}

void Brush::setTerrain(TerrainId terrain) {
    if (std::exchange(terrain_, terrain) != terrain) emit terrainChosen();
}

void PaintTool::press(const Pointer& pointer) {
    if (kind_ == Kind::Fill) return fill(pointer.cell);
    gesture_ = document_.newGesture();
    before_ = document_.map().grid;
    const bool joinsLastPoint = isFreehand() && anchor_ && pointer.modifiers.testFlag(Qt::ShiftModifier);
    if (!joinsLastPoint) anchor_ = pointer.cell;
    paintTo(pointer.cell);
}

void PaintTool::drag(const Pointer& pointer) {
    if (document_.isLatest(gesture_)) paintTo(pointer.cell);
}

void PaintTool::release() {
    gesture_ = Document::Gesture::None;
    before_ = Grid();
}

void PaintTool::rightClick(const Pointer& pointer) {
    const Grid& grid = document_.map().grid;
    if (grid.bounds().contains(pointer.cell)) brush_.setTerrain(grid.at(pointer.cell));
}

void PaintTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (!hover) return;
    const int diameter = isFreehand() || kind_ == Kind::Line ? brush_.diameter : 1;
    const QRectF outline =
        projection.rectOf(Rect::at(hover->cell - Cell{1, 1} * ((diameter - 1) / 2), {diameter, diameter}));
    painter.setRenderHint(QPainter::Antialiasing, diameter > 3);
    for (const QPen& pen : {QPen(Qt::white, 3), QPen(Qt::black, 1)}) { // One of the two shows on any terrain.
        painter.setPen(pen);
        if (diameter > 3)
            painter.drawEllipse(outline);
        else
            painter.drawRect(outline);
    }
}

void PaintTool::paintTo(Cell cell) {
    Grid grid = isFreehand() ? document_.map().grid : before_;
    if (kind_ == Kind::Rectangle)
        grid.fill(Rect::spanning(*anchor_, cell), terrain());
    else if (kind_ == Kind::Frame)
        paintFrame(grid, Rect::spanning(*anchor_, cell), brush_.diameter, terrain());
    else
        paintLine(grid, *anchor_, cell, brush_.diameter, terrain());
    if (isFreehand()) anchor_ = cell;
    const QString name = kind_ == Kind::Eraser ? tr("Erase") : tr("Paint %1").arg(toQt(brush_.terrain().name));
    document_.submit(name, PaintCells{grid.patchSince(before_)}, gesture_);
}

void PaintTool::fill(Cell seed) {
    auto patch = waitForResult(&owner_, tr("Filling…"),
                               [before = document_.map().grid, seed, id = terrain()](Progress& progress) {
                                   Grid grid = before;
                                   floodFill(grid, seed, id, progress);
                                   return grid.patchSince(before);
                               });
    if (patch) document_.submit(tr("Fill with %1").arg(toQt(brush_.terrain().name)), PaintCells{*std::move(patch)});
}

} // namespace gridwright
