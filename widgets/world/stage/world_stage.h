// The map with the run's world on it, and its legend.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/map/view/marker_layer.h"
#include "widgets/paths/reach_layer.h"
#include "widgets/world/stage/agent_commands.h"
#include "widgets/world/stage/agent_tools.h"
#include "widgets/world/stage/game_controls.h"
#include "widgets/world/stage/ground_layer.h"
#include "widgets/world/stage/object_tools.h"
#include "widgets/world/stage/vision_layer.h"

class QGridLayout;

namespace gridwright {

class WorldLegend;

class WorldStage : public QWidget, public Printable {
    Q_OBJECT

public:
    WorldStage(WorldSelection& selection, Camera& camera);

    MapView& view() const { return *view_; }
    ReachLayer& reach() { return reach_; }
    MapTool* orderTool() { return &orderTool_; }
    MapTool* agentTool() { return &agentTool_; }
    MapTool* spawnerTool() { return &spawnerTool_; }
    MapTool* waypointTool() { return &waypointTool_; }
    MapTool* objectEditTool() { return &objectEditTool_; }
    MapTool* zoneTool() { return &zoneTool_; }
    MapTool* polygonTool() { return &polygonTool_; }
    MapTool* routeTool() { return &routeTool_; }
    MapTool* objectTool() { return &objectTool_; }
    void setTool(MapTool* tool);
    /// One more layer beneath the world, with its part of the legend. It is not owned.
    void setUnderlay(MapLayer* layer, QList<Legend::Entry> legend);

    /// Pans to the chosen zone, route or object, if none of it is in sight.
    void revealChosenObject();

    /// For the menus: what to draw, each with the object name by which a scenario turns it on, and what to do to the
    /// selected agents.
    const QList<QAction*>& viewCommands() const { return viewCommands_; }
    const QList<QAction*>& agentCommands() const { return commands_.actions(); }

    void print(QPaintDevice& device) override;

    /// Puts it in the legend's row, so that it neither hides the map nor changes its size by coming and going.
    void addNotice(QWidget* notice);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { showLegend(); }

private:
    void buildCommands();
    void followRun();
    void hideMarkersOfItems();
    void hideArtOfItems();
    /// Null unless the current tool is one of those.
    ObjectTool* currentObjectTool() const { return dynamic_cast<ObjectTool*>(tool_); }
    /// Hands the tool the events that the view does not. True if that is the end of the event.
    bool passToObjectTool(ObjectTool& tool, QEvent& event);
    /// Tells the user what a click would do. Empty if that is obvious.
    QString hint() const;
    void showLegend();

    WorldSelection& selection_;
    Camera& camera_;
    MapPicture picture_;
    MarkerLayer markers_;
    ReachLayer reach_;
    GroundLayer ground_;
    VisionLayer vision_;
    ObjectLayer objects_;
    WorldLayer layer_;
    OrderTool orderTool_;
    PlaceTool agentTool_;
    PlaceTool spawnerTool_;
    WaypointTool waypointTool_;
    ObjectEditTool objectEditTool_;
    AreaDrawTool zoneTool_;
    LineDrawTool polygonTool_;
    LineDrawTool routeTool_;
    AreaDrawTool objectTool_;
    AgentCommands commands_;
    std::vector<Id<LevelObject>> removed_; ///< By the run, at the tick that is shown.
    QList<Legend::Entry> underlayLegend_;
    MapTool* tool_ = nullptr;
    MapView* view_;
    GameControls controls_;
    WorldLegend* legend_;
    QGridLayout* below_;
    QList<QAction*> viewCommands_;
    QAction* follow_ = nullptr;
    QAction* hideObjects_ = nullptr;
};

} // namespace gridwright
