// The World workspace: agents on the map, with their definitions on the left and the inspector on the right.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/map/map_tools.h"
#include "widgets/world/world_selection.h"

namespace gridwright {

class BlocksDock;
class CodeDock;
class ScriptsDock;
class WorldStage;

class WorldWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit WorldWorkspace(Document& document);
    ~WorldWorkspace() override { deleteViews(); }

    LiveRun& playback() override { return selection_.run(); }
    bool showPlace(const Diagnostic& place) override;
    WorldSelection& selection() { return selection_; }
    void setActive(bool active) override;
    void showStatus() override;
    void showOpenedFile() override;

protected:
    void sizeDocks() override;

private:
    void addObjectTools();
    void buildDocks();
    void buildCommands();
    void addGuardAndThief();
    void showItem();

    WorldSelection selection_;
    Camera camera_;
    MapTools tools_;
    WorldStage* stage_;
    BlocksDock* blocks_;
    CodeDock* code_;
    ScriptsDock* scripts_;
    QAction* orderAgents_;
    QAction* placeAgents_ = nullptr;
    QList<QAction*> objectTools_;
    /// Whether the run has yet to follow an edit. It is kept, since comparing large worlds would slow panning.
    std::optional<bool> runIsBehind_;
};

} // namespace gridwright
