// The map with the run's world on it, and its legend. It passes keys on to the player.
#pragma once

#include "widgets/common/picture.h"
#include "widgets/views/marker_layer.h"
#include "widgets/world/agent_tools.h"

class QKeyEvent;
class QLabel;

namespace gridwright {

class WorldStage : public QWidget, public Printable {
    Q_OBJECT

public:
    WorldStage(WorldSelection& selection, Camera& camera);

    MapView& view() const { return *view_; }
    MapTool* orderTool() { return &orderTool_; }
    MapTool* agentTool() { return &agentTool_; }
    MapTool* spawnerTool() { return &spawnerTool_; }
    void setTool(MapTool* tool);

    /// For the menus: what to draw, each with the object name by which a scenario turns it on, and what to do to the
    /// selected agents.
    const QList<QAction*>& viewCommands() const { return viewCommands_; }
    const QList<QAction*>& agentCommands() const { return agentCommands_; }

    void print(QPaintDevice& device) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void buildCommands();
    void enableCommands();
    void removeAgents();
    void followRun();
    bool passKey(const QKeyEvent& event);
    void showLegend();

    WorldSelection& selection_;
    Camera& camera_;
    MapPicture picture_;
    MarkerLayer markers_;
    WorldLayer layer_;
    OrderTool orderTool_;
    PlaceTool agentTool_;
    PlaceTool spawnerTool_;
    MapTool* tool_ = nullptr;
    MapView* view_;
    QLabel* legend_;
    QList<QAction*> viewCommands_;
    QList<QAction*> agentCommands_;
    QAction* follow_ = nullptr;
    QAction* remove_ = nullptr;
    QAction* halt_ = nullptr;
    std::set<std::string> heldKeys_;
};

} // namespace gridwright
