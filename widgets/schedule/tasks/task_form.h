// The fields of a task. It edits the selected one in place, and with none selected it makes a new one.
#pragma once

#include "widgets/schedule/tasks/task_selection.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace gridwright {

class ScriptEditor;

class TaskForm : public QWidget {
    Q_OBJECT

public:
    TaskForm(Document& document, TaskSelection& selection);

    void startNew();
    /// Adds a new task that has been typed into, so that Save keeps it and closing asks. The form goes on editing it.
    void keepDraft();

signals:
    /// It is the scenario's last task, and the form is empty again.
    void added();

private:
    const TaskDefinition& task() const;
    void showTask();
    void renewDraft();
    /// Changes to one field in a row are one undo step.
    void change(QWidget* field, const QString& name, const std::function<void(TaskDefinition&)>& modify);
    void rename(const QString& text);
    void add();

    Document& document_;
    TaskSelection& selection_;
    TaskDefinition draft_;
    TaskDefinition blank_; ///< The draft before anything was typed.
    Document::Gesture gesture_ = Document::Gesture::None;
    QWidget* changedField_ = nullptr;
    bool changing_ = false;
    std::string boundTitle_;

    QLineEdit* name_;
    QDoubleSpinBox* delay_;
    QComboBox* clock_;
    QCheckBox* loop_;
    QCheckBox* paused_;
    ScriptEditor* callback_;
    QLabel* problem_;
    QPushButton* add_;
    QPushButton* new_; ///< Takes its place while a task is being edited.
};

} // namespace gridwright
