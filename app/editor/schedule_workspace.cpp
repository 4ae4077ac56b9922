#include "app/editor/schedule_workspace.h"

#include "widgets/views/problems_list.h"

#include <QDockWidget>

namespace gridwright {

ScheduleWorkspace::ScheduleWorkspace(Document& document) : run_(LiveRun::of(document)) {
    setCentralWidget(new ProblemsList(document));
    addHistoryDock(document.history(), Qt::RightDockWidgetArea);
}

void ScheduleWorkspace::sizeDocks() {
    resizeDocks({dock("history")}, {300}, Qt::Horizontal);
}

} // namespace gridwright
