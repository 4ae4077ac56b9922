// The scheduler's inside: the phases of the tick, and the tasks in the front buffer, the back buffer and the garbage.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/schedule/tasks/task_selection.h"

namespace gridwright {

class BuffersView : public RunView {
    Q_OBJECT

public:
    BuffersView(Document& document, TaskSelection& selection);

protected:
    void refresh() override;

private:
    struct Buffer {
        TaskBuffer kind;
        QString title;
        std::vector<TaskInfo> tasks;
        DataTable* table = nullptr;
        QLabel* heading = nullptr;
    };

    QWidget* makePane(Buffer& buffer, const QString& hint);
    void showSelection();
    QString describePhases() const;
    QString describeNextTick() const;

    TaskSelection& selection_;
    std::array<Buffer, 3> buffers_;
    QLabel* phases_;
    QLabel* nextTick_;
};

} // namespace gridwright
