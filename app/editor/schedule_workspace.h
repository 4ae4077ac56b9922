// The Schedule workspace: the scheduler, its clocks and loop, scripts, messages and easing, over the live run.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/schedule/scripts/script_stepper.h"
#include "widgets/schedule/tasks/task_selection.h"

namespace gridwright {

class BytecodeView;
class EasingDock;
class FunctionsDock;
class ScriptDebugger;
class ScriptsDock;

class ScheduleWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ScheduleWorkspace(Document& document);
    ~ScheduleWorkspace() override { deleteViews(); }

    LiveRun& playback() override { return run_; }
    bool showPlace(const Diagnostic& place) override;
    void showStatus() override;
    void showOpenedFile() override;

protected:
    void sizeDocks() override;

private:
    void buildDocks();
    void showStop(const script::ProgramPtr& program, int line);

    LiveRun& run_;
    TaskSelection selection_;
    ScriptStepper stepper_;
    ScriptsDock* scripts_;
    FunctionsDock* functions_;
    BytecodeView* bytecode_;
    ScriptDebugger* debugger_;
    EasingDock* easing_;
    bool inScript_ = false;
    bool inStandIn_ = false;
};

} // namespace gridwright
