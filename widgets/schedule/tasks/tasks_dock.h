// The scenario's tasks, over the form that edits one or makes another.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/schedule/tasks/task_selection.h"

namespace gridwright {

class TasksDock : public RunView {
    Q_OBJECT

public:
    TasksDock(Document& document, TaskSelection& selection);

protected:
    void refresh() override;

private:
    QString stateOf(const TaskDefinition& task) const;

    TaskSelection& selection_;
    DataTable* table_;
};

} // namespace gridwright
