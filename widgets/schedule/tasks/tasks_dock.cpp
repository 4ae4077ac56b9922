#include "widgets/schedule/tasks/task_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/schedule/tasks/task_form.h"

#include <gridwright/debug/run_inspection.h>

#include <QSplitter>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

TasksDock::TasksDock(Document& document, TaskSelection& selection) : RunView(document, 200ms), selection_(selection) {
    const auto at = [this](int row) -> const TaskDefinition& { return definitions().tasks[row]; };
    table_ = makeTable(
        tr("Tasks"), [this] { return definitions().tasks.size(); },
        {{tr("Task"), tr("Click one to edit it"), [at](int row) { return toQt(at(row).name); }},
         {tr("Fires"),
          {},
          [at](int row) {
              if (at(row).loop && at(row).delay == Duration{}) return tr("every tick");
              return (at(row).loop ? tr("every %1") : tr("after %1")).arg(toQt(formatDuration(at(row).delay)));
          }},
         {tr("State"), tr("In the run, now"), [at, this](int row) { return stateOf(at(row)); }}},
        tr("Fill in the form below to add a task."));
    auto* form = new TaskForm(document, selection);
    addCommand({tr("&New Task"), tr("Clear the form for a new task"), "add", Qt::CTRL | Qt::Key_T}, [this, form] {
        bringForward();
        form->startNew();
    });
    addCommand(selection.removeAction());

    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(stacked(Qt::Vertical, {table_, makeButtonRow(commands())}));
    halves->addWidget(form);
    halves->setChildrenCollapsible(false);
    halves->setSizes({1000, 1200});
    stackIn(this, Qt::Vertical, {halves});

    connect(table_, &TableView::rowSelected, this, [this, at](int row) {
        if (row < std::ssize(definitions().tasks)) selection_.select(at(row).name);
    });
    connect(&selection, &TaskSelection::changed, this, [this] {
        refresh();
        table_->doItemsLayout(); // Until then, it cannot scroll to a row that has just come.
        table_->scrollTo(table_->model()->index(table_->selectedRow(), 0));
    });
    connect(form, &TaskForm::added, table_, &QTableView::scrollToBottom);
}

void TasksDock::refresh() {
    const QSignalBlocker blocker(table_);
    refreshTables();
    const TaskDefinition* selected = selection_.definition();
    selectQuietly(*table_, selected ? static_cast<int>(selected - definitions().tasks.data()) : -1);
}

QString TasksDock::stateOf(const TaskDefinition& task) const {
    const auto compiles = taskCompiles(shown(), task.name);
    if (!compiles) return tr("next tick");
    if (!*compiles) return tr("error");
    const auto found = findTask(shown(), task.name);
    if (!found || found->buffer == TaskBuffer::Garbage) return tr("gone");
    return found->state == TaskState::Paused ? tr("paused") : tr("waiting");
}

} // namespace gridwright
