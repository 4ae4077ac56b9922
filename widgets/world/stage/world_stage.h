// The map with the run's world on it, and its legend. It passes keys on to the player.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/map/view/marker_layer.h"
#include "widgets/paths/reach_layer.h"
#include "widgets/world/stage/agent_commands.h"
#include "widgets/world/stage/agent_tools.h"

class QGridLayout;
class QKeyEvent;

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
    void setTool(MapTool* tool);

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
    bool passKey(const QKeyEvent& event);
    /// Tells the user what a click would do. Empty if that is obvious.
    QString hint() const;
    void showLegend();

    WorldSelection& selection_;
    Camera& camera_;
    MapPicture picture_;
    MarkerLayer markers_;
    ReachLayer reach_;
    WorldLayer layer_;
    OrderTool orderTool_;
    PlaceTool agentTool_;
    PlaceTool spawnerTool_;
    WaypointTool waypointTool_;
    AgentCommands commands_;
    MapTool* tool_ = nullptr;
    MapView* view_;
    WorldLegend* legend_;
    QGridLayout* below_;
    QList<QAction*> viewCommands_;
    QAction* follow_ = nullptr;
    std::set<std::string> heldKeys_;
};

} // namespace gridwright
