// Draws what agents see, and where the inspected one last saw those that it has lost.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

#include <gridwright/world/agents/vision.h>

namespace gridwright {

class VisionLayer : public MapLayer {
public:
    static constexpr QRgb calmColour = 0xffe69f00;
    static constexpr QRgb alertColour = 0xffcc2b5e; ///< While it sees someone.

    explicit VisionLayer(const WorldSelection& selection) : selection_(selection) {}

    void draw(QPainter& painter, const Projection& projection) override;

    bool showsAll = false; ///< Otherwise only the selected agents' cones.

private:
    const Simulation& simulation() const { return selection_.run().simulation(); }
    float blend() const { return static_cast<float>(selection_.run().frame().blend); }
    /// Those whose cones may be in sight, with the inspected agent first.
    std::vector<AgentDot> watchers(const Projection& projection) const;
    void drawCone(QPainter& painter, const Projection& projection, AgentId watcher);
    void drawLastKnown(QPainter& painter, const Projection& projection) const;

    const WorldSelection& selection_;
    Vision vision_;
};

} // namespace gridwright
