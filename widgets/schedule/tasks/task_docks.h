// The views of the scheduler's tasks.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/picture.h"
#include "widgets/schedule/tasks/gliding_cards.h"
#include "widgets/schedule/tasks/task_selection.h"

namespace gridwright {

class Plot;

/// The scenario's tasks, over the form that edits one or makes another.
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

/// The scheduler's inside: the phases of the tick, and the tasks in the front buffer, the back buffer and the garbage.
class BuffersView : public RunView, public Printable {
    Q_OBJECT

public:
    /// `notice` goes above it.
    BuffersView(Document& document, TaskSelection& selection, QWidget* notice);

    /// Draws every task in its row, even if its card is still on the way there.
    void print(QPaintDevice& device) override;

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
    std::vector<TaskInfo> tasksInSight() const;
    GlidingCards::Place placeOf(TaskHandle task, TaskBuffer ifAbsent) const;
    void showTasks();
    void glideTasks(const Simulation& before);
    void showSelection();
    QString describePhases() const;
    QString describeNextTick() const;

    TaskSelection& selection_;
    std::array<Buffer, 3> buffers_;
    QLabel* phases_;
    QLabel* nextTick_;
    GlidingCards* cards_;
    std::shared_ptr<const Simulation> listed_; ///< Whose tasks are in the tables. Null once another file is opened.
};

/// The last seconds of the scheduler: when each named task fired, and how full the buffers were.
class FiringPlots : public RunView {
    Q_OBJECT

public:
    explicit FiringPlots(Document& document);

protected:
    void refresh() override;

private:
    void plotFirings(Duration from);
    void plotBuffers(Duration from);

    Plot* firings_;
    Plot* buffers_;
    std::vector<Tick> firingTicks_; ///< By point.
};

} // namespace gridwright
