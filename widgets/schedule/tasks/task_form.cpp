#include "widgets/schedule/tasks/task_form.h"

#include "widgets/document/run_view.h"
#include "widgets/document/script_editor.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>

namespace gridwright {

TaskForm::TaskForm(Document& document, TaskSelection& selection)
    : document_(document), selection_(selection), name_(new QLineEdit), delay_(new QDoubleSpinBox),
      clock_(new QComboBox), loop_(new QCheckBox(tr("Loop"))), paused_(new QCheckBox(tr("Paused"))),
      callback_(new ScriptEditor(document)), problem_(makePlainLabel()), add_(new QPushButton(tr("Add Task"))),
      new_(new QPushButton(tr("New Task"))) {
    describeField(name_, tr("Task name"), tr("Scripts can pause, resume or cancel the task by this name"));
    describeField(delay_, tr("Delay"), tr("The time until it fires. A loop of 0 fires in every tick."));
    describeField(clock_, tr("Task clock"), tr("The clock on which the delay counts"));
    describeField(loop_, tr("Loop"), tr("Fire again after each delay"));
    describeField(paused_, tr("Paused"), tr("Start paused, until something resumes it"));
    describeField(add_, tr("Add Task"), tr("Add this task to the scenario and to the run"));
    describeField(new_, tr("New Task"), tr("The form is editing the selected task. Clear it for a new one (Ctrl+T)"));
    callback_->setAccessibleName(tr("Callback"));
    callback_->setPlaceholderText(tr("The callback, such as log(\"ring\");"));
    callback_->setMinimumHeight(48);
    add_->setAutoDefault(true);
    callback_->offerBreakpoints(LiveRun::of(document));
    delay_->setRange(0, toSeconds(maxDuration));
    delay_->setDecimals(3);
    delay_->setSingleStep(0.25);
    delay_->setSuffix(tr(" s"));
    delay_->setFixedWidth(fontMetrics().horizontalAdvance("00000.000 s") + 24);
    clock_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* form = new QFormLayout;
    form->setContentsMargins(3, 0, 0, 0);
    form->setVerticalSpacing(2);
    form->addRow(tr("Name"), name_);
    form->addRow(tr("Delay"), stacked(Qt::Horizontal, {delay_, clock_}, 1));
    auto* fields = new QWidget;
    fields->setLayout(form);
    stackIn(this, Qt::Vertical, {fields, callback_, problem_, stacked(Qt::Horizontal, {loop_, paused_, add_, new_}, 1)},
            1);

    connect(name_, &QLineEdit::textEdited, this, &TaskForm::rename);
    connect(name_, &QLineEdit::returnPressed, add_, [this] {
        if (add_->isVisible()) add_->click();
    });
    connect(delay_, &QDoubleSpinBox::valueChanged, this, [this](double seconds) {
        change(delay_, tr("Change a delay"), [&](TaskDefinition& task) { task.delay = *fromSeconds(seconds); });
    });
    connect(clock_, &QComboBox::activated, this, [this] {
        change(nullptr, tr("Change a task's clock"),
               [this](TaskDefinition& task) { task.clock = {clock_->currentData().toUInt()}; });
    });
    connect(loop_, &QCheckBox::clicked, this, [this](bool on) {
        change(nullptr, tr("Change whether a task loops"), [on](TaskDefinition& task) { task.loop = on; });
    });
    connect(paused_, &QCheckBox::clicked, this, [this](bool on) {
        change(nullptr, tr("Change whether a task is paused"), [on](TaskDefinition& task) { task.paused = on; });
    });
    connect(add_, &QPushButton::clicked, this, &TaskForm::add);
    connect(new_, &QPushButton::clicked, this, &TaskForm::startNew);
    connect(&selection, &TaskSelection::changed, this, [this] {
        changedField_ = nullptr;
        showTask();
    });
    connect(&document, &Document::changed, this, [this](Change changed) {
        if (changed.touches(Aspect::Schedule)) showTask();
    });
    connect(&document, &Document::replaced, this, &TaskForm::renewDraft);
    renewDraft();
}

void TaskForm::startNew() {
    selection_.select(std::nullopt);
    name_->setFocus();
    name_->selectAll();
}

void TaskForm::keepDraft() {
    if (draft_.name == blank_.name && draft_.source == blank_.source && draft_.delay == blank_.delay) return;
    const auto& tasks = document_.scenario().schedule.tasks;
    TaskDefinition task = draft_;
    task.id = unusedId(tasks);
    if (std::ranges::count(tasks, task.name, &TaskDefinition::name) > 0) task.name = newItem(tasks).name;
    const bool isShown = !selection_.definition();
    if (!document_.submit(tr("Add a task"), putItem(task))) return;
    if (isShown) selection_.select(task.name);
    renewDraft();
}

const TaskDefinition& TaskForm::task() const {
    const TaskDefinition* selected = selection_.definition();
    return selected ? *selected : draft_;
}

void TaskForm::renewDraft() {
    draft_ = blank_ = newItem(document_.scenario().schedule.tasks);
    boundTitle_ = "none";
    showTask();
}

void TaskForm::showTask() {
    const Schedule& schedule = document_.scenario().schedule;
    if (!findById(schedule.clocks, draft_.clock)) draft_.clock = worldClockId;
    const TaskDefinition& shown = task();
    const bool isDraft = &shown == &draft_;
    if (const std::string title = isDraft ? "" : titleOf(shown); std::exchange(boundTitle_, title) != title) {
        const script::CompileOptions body{.kind = script::SourceKind::Body};
        const auto keepInDraft = [this](const Scenario&, std::string source) -> Edit {
            draft_.source = std::move(source);
            return Batch();
        };
        callback_->setSource(
            isDraft ? ScriptEditor::Source{body, [this](const Scenario&) { return draft_.source; }, keepInDraft}
                    : sourceOf(&Schedule::tasks, shown, body));
    }
    if (changing_) return; // The field that is being typed in keeps its text.
    const QSignalBlocker blocker(delay_);
    name_->setText(toQt(shown.name));
    delay_->setValue(toSeconds(shown.delay));
    clock_->clear();
    for (const ClockDefinition& clock : schedule.clocks)
        clock_->addItem(toQt(clock.name), clock.id.value);
    clock_->setCurrentIndex(clock_->findData(shown.clock.value));
    loop_->setChecked(shown.loop);
    paused_->setChecked(shown.paused);
    add_->setVisible(isDraft);
    new_->setVisible(!isDraft);
    add_->setEnabled(true);
    problem_->hide();
}

void TaskForm::change(QWidget* field, const QString& name, const std::function<void(TaskDefinition&)>& modify) {
    if (!selection_.definition()) return modify(draft_);
    TaskDefinition edited = task();
    modify(edited);
    if (std::exchange(changedField_, field) != field || !field || !document_.isLatest(gesture_))
        gesture_ = document_.newGesture();
    const QScopedValueRollback changing(changing_, true);
    document_.submit(name, putItem(std::move(edited)), gesture_);
}

void TaskForm::rename(const QString& text) {
    const std::string name = text.toStdString();
    Status status = checkName(name);
    const auto& tasks = document_.scenario().schedule.tasks;
    const auto namesake = std::ranges::find(tasks, name, &TaskDefinition::name);
    if (namesake != tasks.end() && &*namesake != &task()) status = Error{"another task has that name"};
    showStatus(*problem_, status);
    add_->setEnabled(status.ok());
    if (status) change(name_, tr("Rename a task"), [&](TaskDefinition& task) { task.name = name; });
}

void TaskForm::add() {
    TaskDefinition task = draft_;
    task.id = unusedId(document_.scenario().schedule.tasks);
    if (!document_.submit(tr("Add a task"), putItem(std::move(task)))) return;
    renewDraft();
    startNew(); // With the task selected, typing the next one would overwrite it.
    emit added();
}

} // namespace gridwright
