// The Schedule workspace: the scheduler, its clocks and loop, scripts, messages and easing, over the live run.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/document/live_run.h"

namespace gridwright {

class ScheduleWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ScheduleWorkspace(Document& document);

    LiveRun& playback() override { return run_; }

protected:
    void sizeDocks() override;

private:
    LiveRun& run_;
};

} // namespace gridwright
