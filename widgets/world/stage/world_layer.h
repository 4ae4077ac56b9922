// Draws the run's world over the map: places, routes, agents, projectiles, sounds and speech.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright {

/// A numbered marker on each, with a dotted line from `start` through them.
void drawStops(QPainter& painter, QPointF start, const QPolygonF& stops, const QColor& colour);

class WorldLayer : public MapLayer {
public:
    static constexpr QRgb selectedColour = 0xffe6007e;
    static constexpr QRgb soundColour = 0xff7b5fd0;
    static constexpr QRgb bucketColour = 0xff3d8fc4;

    struct Options {
        bool buckets = false;   ///< The cells of the uniform grid.
        bool allRoutes = false; ///< Otherwise only those of the selected agents.
        bool allPlaces = false; ///< Where the scenario puts its agents. Spawners and the chosen item always show.
        bool queues = true;     ///< The selected agents' destinations.
        bool labels = false;    ///< Each agent's name and state.
    };

    WorldLayer(const WorldSelection& selection, const LinkPicture& links) : selection_(selection), links_(links) {}

    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

    /// The agent whose prompt was last drawn there, or none.
    AgentId promptAt(QPointF pixel) const;

    Options options;

private:
    const Simulation& simulation() const { return selection_.run().simulation(); }
    /// Null unless it is among `dots_`.
    const AgentDot* dotOf(AgentId agent) const;
    void drawBuckets(QPainter& painter, const Projection& projection) const;
    void drawPlaces(QPainter& painter, const Projection& projection) const;
    void drawRoute(QPainter& painter, const Projection& view, const AgentDot& dot, bool numbered) const;
    void drawRoutes(QPainter& painter, const Projection& projection) const;
    void drawAgents(QPainter& painter, const Projection& projection) const;
    void drawLabels(QPainter& painter, const Projection& projection) const;
    void drawEffects(QPainter& painter, const Projection& projection) const;
    void drawSpeech(QPainter& painter, const Projection& projection);

    const WorldSelection& selection_;
    const LinkPicture& links_;
    std::vector<AgentDot> dots_; ///< Those in sight that `tint` has left for `draw`.
    Scenery scenery_;
    std::vector<std::pair<QRectF, AgentId>> prompts_;
};

} // namespace gridwright
