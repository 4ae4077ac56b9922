// The fields of a task. It edits the selected one in place, and with none selected it makes a new one.
#pragma once

#include "widgets/schedule/tasks/task_selection.h"

#include <QWidget>

class QPushButton;

namespace gridwright {

class PropertySheet;
class ScriptEditor;

class TaskForm : public QWidget {
    Q_OBJECT

public:
    TaskForm(Document& document, TaskSelection& selection);

    void startNew();
    /// If the draft has been edited, adds it to the scenario, so that Save keeps it and closing asks. The form goes on
    /// editing it.
    void keepDraft();

signals:
    /// A task was appended to the scenario, and the form is empty again.
    void added();

private:
    const TaskDefinition& task() const;
    void showTask();
    void resetDraft();
    /// Typing in one field is one undo step.
    Status change(TaskDefinition edited);
    void add();

    Document& document_;
    TaskSelection& selection_;
    TaskDefinition draft_;
    TaskDefinition blank_; ///< The draft before anything was typed.
    Document::Gesture gesture_ = Document::Gesture::None;
    QString typedStep_; ///< The name of the undo step that more typing may join.
    std::string editorTitle_;

    PropertySheet* sheet_;
    PropertySheet* flags_; ///< The check boxes share a line with the button, which leaves the callback more room.
    ScriptEditor* callback_;
    QPushButton* add_;
    QPushButton* new_; ///< Takes its place while a task is being edited.
};

} // namespace gridwright
