// The Machines workspace: a statechart on its canvas, with the docks that edit and step it.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/charts/stepping/chart_run.h"

class QGridLayout;

namespace gridwright {

class AgentBar;
class ChartCanvas;
class ChartCommands;
class ChartFiles;

class MachinesWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit MachinesWorkspace(Document& document);
    ~MachinesWorkspace() override;

    ChartRun& playback() override { return run_; }
    bool showPlace(const Diagnostic& place) override;
    ChartSelection& selection() { return selection_; }
    void setActive(bool active) override;
    void showStatus() override;
    void showOpenedFile() override;

protected:
    void sizeDocks() override;

private:
    void buildDocks();
    QList<QAction*> makeStepActions();
    void addWelcome(QGridLayout& overlays, const QList<QAction*>& actions);
    void markRun();
    void markBreakpoints();
    void markFaults();

    ChartSelection selection_;
    ChartRun run_;
    AgentBar* agentBar_;
    ChartCanvas* canvas_;
    std::unique_ptr<ChartCommands> editing_;
    ChartFiles* files_;
    QAction* clearView_ = nullptr;
    QByteArray layoutWithDocks_; ///< The layout to go back to from a clear view.
};

} // namespace gridwright
