#include "widgets/schedule/tasks/task_form.h"

#include "widgets/document/field_rows.h"
#include "widgets/document/run_view.h"
#include "widgets/document/script_editor.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QLineEdit>
#include <QPushButton>

namespace gridwright {
namespace {

QLineEdit* taskNameIn(const PropertySheet& sheet) {
    return static_cast<QLineEdit*>(sheet.editor(0));
}

QString undoStepName(const TaskDefinition& before, const TaskDefinition& after) {
    if (before.name != after.name) return tr("Rename a task");
    if (before.delay != after.delay) return tr("Change a delay");
    if (before.clock != after.clock) return tr("Change a task's clock");
    if (before.loop != after.loop) return tr("Change whether a task loops");
    return before.paused != after.paused ? tr("Change whether a task is paused") : tr("Change a task");
}

} // namespace

TaskForm::TaskForm(Document& document, TaskSelection& selection)
    : document_(document), selection_(selection),
      sheet_(new PropertySheet(tr("Task"), {}, PropertySheet::Editors::Open)),
      flags_(new PropertySheet(tr("Task options"), {}, PropertySheet::Editors::Open)),
      callback_(new ScriptEditor(document)), add_(new QPushButton(tr("Add Task"))),
      new_(new QPushButton(tr("New Task"))) {
    describeField(add_, tr("Add Task"), tr("Add this task to the scenario and to the run"));
    describeField(new_, tr("New Task"), tr("The form is editing the selected task. Clear it for a new one (Ctrl+T)"));
    callback_->setAccessibleName(tr("Callback"));
    callback_->setPlaceholderText(tr("The callback, such as log(\"ring\");"));
    callback_->setMinimumHeight(32); // It shrinks to make room for an error of two lines.
    add_->setAutoDefault(true);
    callback_->offerBreakpoints(LiveRun::of(document));
    stackIn(this, Qt::Vertical, {sheet_, callback_, stacked(Qt::Horizontal, {flags_, add_, new_})}, 1);
    resetDraft();

    connect(taskNameIn(*sheet_), &QLineEdit::returnPressed, add_, [this] {
        if (add_->isVisible()) add_->click();
    });
    connect(sheet_, &PropertySheet::errorsChanged, this, [this] { add_->setEnabled(!sheet_->hasErrors()); });
    connect(add_, &QPushButton::clicked, this, &TaskForm::add);
    connect(new_, &QPushButton::clicked, this, &TaskForm::startNew);
    connect(&selection, &TaskSelection::changed, this, [this] {
        typedStep_.clear();
        showTask();
        sheet_->dropTyping();
    });
    connect(&document, &Document::changed, this, [this](Change changed) {
        if (changed.touches(Aspect::Schedule)) showTask();
    });
    connect(&document, &Document::replaced, this, &TaskForm::resetDraft);
}

void TaskForm::startNew() {
    selection_.select(std::nullopt);
    taskNameIn(*sheet_)->setFocus();
    taskNameIn(*sheet_)->selectAll();
}

void TaskForm::keepDraft() {
    if (draft_.name == blank_.name && draft_.source == blank_.source && draft_.delay == blank_.delay) return;
    const auto& tasks = document_.scenario().schedule.tasks;
    TaskDefinition task = draft_;
    task.id = unusedId(document_.scenario(), tasks);
    if (std::ranges::count(tasks, task.name, &TaskDefinition::name) > 0)
        task.name = newItem(document_.scenario(), tasks).name;
    const bool isShown = !selection_.definition();
    if (!document_.submit(tr("Add a task"), putItem(task))) return;
    if (isShown) selection_.select(task.name);
    resetDraft();
}

const TaskDefinition& TaskForm::task() const {
    const TaskDefinition* selected = selection_.definition();
    return selected ? *selected : draft_;
}

void TaskForm::resetDraft() {
    draft_ = blank_ = newItem(document_.scenario(), document_.scenario().schedule.tasks);
    editorTitle_ = "none";
    showTask();
    sheet_->dropTyping();
}

void TaskForm::showTask() {
    const Schedule& schedule = document_.scenario().schedule;
    if (!findById(schedule.clocks, draft_.clock)) draft_.clock = worldClockId;
    const TaskDefinition& shown = task();
    const bool isDraft = &shown == &draft_;
    if (const std::string title = isDraft ? "" : titleOf(shown); std::exchange(editorTitle_, title) != title) {
        const script::CompileOptions body{.kind = script::SourceKind::Body};
        const auto keepInDraft = [this](const Scenario&, std::string source) -> Edit {
            draft_.source = std::move(source);
            return Batch();
        };
        callback_->setSource(
            isDraft ? ScriptEditor::Source{body, [this](const Scenario&) { return draft_.source; }, keepInDraft}
                    : *sourceOf(document_.scenario(), shown.id));
    }
    const auto put = [this](const TaskDefinition& edited) { return change(edited); };
    SheetRows fields;
    SheetRows flags;
    for (SheetRows all = taskRows(document_.scenario(), shown, put); SheetRow & row : all.rows) {
        row.live = true;
        (row.kind == SheetRow::Kind::Check ? flags : fields).rows.push_back(std::move(row));
    }
    sheet_->setRows(std::move(fields));
    flags_->setRows(std::move(flags));
    add_->setVisible(isDraft);
    new_->setVisible(!isDraft);
}

Status TaskForm::change(TaskDefinition edited) {
    const auto& tasks = document_.scenario().schedule.tasks;
    const auto namesake = std::ranges::find(tasks, edited.name, &TaskDefinition::name);
    if (edited.name != task().name && namesake != tasks.end()) return Error{"another task has that name"};
    if (Status named = checkName(edited.name); !named) return named;
    edited.source = task().source;
    if (!selection_.definition()) {
        draft_ = std::move(edited);
        showTask();
    } else if (edited != task()) {
        const QString step = undoStepName(task(), edited);
        const bool typed = edited.name != task().name || edited.delay != task().delay;
        if (std::exchange(typedStep_, step) != step || !typed || !document_.isLatest(gesture_))
            gesture_ = document_.newGesture();
        document_.submit(step, putItem(std::move(edited)), gesture_);
    }
    return {};
}

void TaskForm::add() {
    TaskDefinition task = draft_;
    task.id = unusedId(document_.scenario(), document_.scenario().schedule.tasks);
    if (!document_.submit(tr("Add a task"), putItem(std::move(task)))) return;
    resetDraft();
    startNew(); // With the task selected, typing the next one would overwrite it.
    emit added();
}

} // namespace gridwright
