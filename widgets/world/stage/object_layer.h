// Draws the scenario's zones, routes and objects over the map.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

namespace gridwright {

/// The line that is drawn for each, in pixels. A zone's and an object's end where they begin.
QPolygonF lineOf(const Zone& zone, const Projection& projection);
QPolygonF lineOf(const Route& route, const Projection& projection);
QPolygonF lineOf(const LevelObject& object, const Projection& projection);

/// Draws it as the chosen item is drawn.
void drawChosenLine(QPainter& painter, const Projection& projection, const QPolygonF& line, bool directed);

/// Calls `visit(pixel)` for each of the raster's pixels that is in the zone.
void forEachPixelIn(const Zone& zone, Shape shape, Raster& raster, const std::function<void(QRgb&)>& visit);

/// What the layer draws and says when nothing is chosen. The drawing has the names of placed agents too.
void drawLevelObjects(const World& world, QPainter& painter, const Projection& projection);
QStringList describeLevelObjects(const World& world, Shape shape, Cell cell,
                                 const std::vector<Id<LevelObject>>& removed = {});

class ObjectLayer : public MapLayer {
public:
    static constexpr QRgb zoneColour = 0xff0b6fd6;
    static constexpr QRgb routeColour = 0xff9a5b13;
    static constexpr QRgb objectColour = 0xfff0c419;

    explicit ObjectLayer(const WorldSelection& selection) : selection_(selection) {}

    /// Shows which cells the chosen zone holds.
    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

    bool hidden = false;

private:
    const WorldSelection& selection_;
};

} // namespace gridwright
