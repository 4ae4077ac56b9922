// Draws what the run has made of the map: its terrain at this tick, and its gates and doors.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

#include <gridwright/world/agents/level_inspection.h>

namespace gridwright {

class GroundLayer : public MapLayer {
public:
    static constexpr QRgb openColour = 0xff009e73;
    static constexpr QRgb closedColour = 0xffd55e00;

    explicit GroundLayer(const WorldSelection& selection) : selection_(selection) {}

    void tint(Raster& raster, const Projection& projection) override;
    /// Marks each door, so that its state does not depend on colour alone.
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    const Simulation& simulation() const { return selection_.run().simulation(); }
    void tintTerrain(Raster& raster) const;
    void tintGates(Raster& raster) const;

    const WorldSelection& selection_;
};

} // namespace gridwright
