// The Verify workspace: checks and parameters on the left, and on the right the ways to look for bugs.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/world/world_selection.h"

class QTabWidget;

namespace gridwright {

class ChecksDock;
class ReachedCharts;
class SweepView;
class WorldStage;

class VerifyWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit VerifyWorkspace(Document& document);
    ~VerifyWorkspace() override { deleteViews(); }

    LiveRun& playback() override { return selection_.run(); }
    bool showPlace(const Diagnostic& place) override;
    void showStatus() override;
    void showOpenedFile() override;

protected:
    void sizeDocks() override;

private:
    void buildDocks();
    /// Brings the map to the front or, if the scenario has no agents or a chart is given, the chart.
    void showRun(Id<Chart> chart = {});

    WorldSelection selection_;
    Camera camera_;
    WorldStage* stage_;
    ReachedCharts* charts_;
    SweepView* plots_;
    QTabWidget* views_;
    ChecksDock* checks_;
};

} // namespace gridwright
