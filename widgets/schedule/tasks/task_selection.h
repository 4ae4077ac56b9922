// The task that is chosen, in the list or in a buffer, and the commands that act on it.
#pragma once

#include "widgets/document/live_run.h"

class QAction;

namespace gridwright {

class TaskSelection : public QObject {
    Q_OBJECT

public:
    explicit TaskSelection(Document& document);

    /// A named task is selected by its name, so that the selection survives a reset.
    void select(std::optional<TaskReference> task);
    std::optional<TaskInfo> findIn(const Simulation& simulation) const;
    /// Null unless the scenario defines the chosen task.
    const TaskDefinition* definition() const;

    /// Pause, resume, reset, cancel and add again, which act on the run.
    const QList<QAction*>& controls() const { return controls_; }
    /// Takes it out of the scenario.
    QAction* removeAction() const { return remove_; }

signals:
    void changed();

private:
    void enableCommands();

    Document& document_;
    LiveRun& run_;
    std::optional<TaskReference> task_;
    Id<TaskDefinition> definitionId_; ///< Follows a rename.
    QList<QAction*> controls_;
    QAction* remove_;
};

} // namespace gridwright
