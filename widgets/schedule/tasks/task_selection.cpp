#include "widgets/schedule/tasks/task_selection.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/debug/run_inspection.h>

namespace gridwright {

TaskSelection::TaskSelection(Document& document)
    : document_(document), run_(LiveRun::of(document)),
      remove_(makeAction(this, {tr("Re&move Task"), tr("Remove the selected task from the scenario"), "remove"},
                         [this] { document_.submit(tr("Remove a task"), removeItem(definitionId_)); })) {
    const auto control = [this](TaskAction action, const ActionSpec& spec) {
        return makeAction(this, spec, [this, action] { run_.act(ControlTask{action, *task_}); });
    };
    controls_ = {
        control(TaskAction::Pause, {tr("&Pause Task"), tr("Hold the selected task's remaining time"), "pause"}),
        control(TaskAction::Resume, {tr("&Resume Task"), tr("Let the selected task go on"), "play"}),
        control(TaskAction::Reset, {tr("Re&set Task"), tr("Start the selected task's delay again"), "restart"}),
        control(TaskAction::Cancel, {tr("&Cancel Task"), tr("Move the selected task to the garbage"), "close"}),
        control(TaskAction::Add,
                {tr("Add Task A&gain"), tr("Add the selected task to the run, unless it is there already"), "add"})};

    connect(&document, &Document::replaced, this, [this] { select(std::nullopt); });
    connect(&document, &Document::changed, this, [this] {
        if (const TaskDefinition* task = definition()) {
            task_ = task->name;
        } else if (definitionId_) {
            select(std::nullopt);
        }
    });
    document.session().keep(
        "task", this, [this] { return definition() ? toQt(definition()->name) : QJsonValue(); },
        [this](const QJsonValue& name) {
            if (const TaskDefinition* found = findNamed(document_.scenario().schedule.tasks, name)) select(found->name);
        });
    enableCommands();
}

void TaskSelection::select(std::optional<TaskReference> task) {
    task_ = std::move(task);
    definitionId_ = {};
    if (const auto* name = task_ ? std::get_if<std::string>(&*task_) : nullptr) {
        const auto& tasks = document_.scenario().schedule.tasks;
        if (const auto found = std::ranges::find(tasks, *name, &TaskDefinition::name); found != tasks.end())
            definitionId_ = found->id;
    }
    enableCommands();
    emit changed();
}

std::optional<TaskInfo> TaskSelection::findIn(const Simulation& simulation) const {
    return task_ ? findTask(simulation, *task_) : std::nullopt;
}

const TaskDefinition* TaskSelection::definition() const {
    return definitionId_ ? findById(document_.scenario().schedule.tasks, definitionId_) : nullptr;
}

void TaskSelection::enableCommands() {
    for (QAction* control : controls_)
        control->setEnabled(task_.has_value());
    remove_->setEnabled(static_cast<bool>(definitionId_));
}

} // namespace gridwright
