#include "widgets/schedule/tasks/task_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/debug/input_text.h>
#include <gridwright/debug/run_inspection.h>

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QToolBar>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

/// `tasks` are in order of slot.
int rowOfTask(const std::vector<TaskInfo>& tasks, TaskHandle task) {
    const auto found =
        std::ranges::lower_bound(tasks, task.slot, {}, [](const TaskInfo& each) { return each.handle.slot; });
    return found != tasks.end() && found->handle == task ? static_cast<int>(found - tasks.begin()) : -1;
}

} // namespace

BuffersView::BuffersView(Document& document, TaskSelection& selection, QWidget* notice)
    : RunView(document, 50ms), selection_(selection),
      buffers_{
          {{TaskBuffer::Front, tr("Front")}, {TaskBuffer::Back, tr("Back")}, {TaskBuffer::Garbage, tr("Garbage")}}},
      phases_(new QLabel), nextTick_(makePlainLabel()), cards_(new GlidingCards(this)) {
    const auto stepper = [this](const ActionSpec& spec, const DebugCommand& step) {
        addCommand(spec, [this, step] { run().pauseAndSend(step); });
    };
    stepper({tr("Step P&hase"), tr("Run one phase of the tick"), "step-phase", Qt::Key_F6},
            command::Step{Until::PhaseEnd});
    stepper({tr("Next &Firing"), tr("Run until a named task has fired or any has finished, and stop before the sweep"),
             "next-firing", Qt::SHIFT | Qt::Key_F6},
            command::StepToFiring{});

    describeField(phases_, tr("Phases"), tr("The phases of a tick. The marked one runs next."));
    phases_->setTextFormat(Qt::RichText);
    phases_->setAlignment(Qt::AlignCenter);
    phases_->setMargin(3);
    phases_->setWordWrap(true);
    nextTick_->setAccessibleName(tr("Next tick"));
    nextTick_->setWordWrap(false);
    nextTick_->setForegroundRole(QPalette::PlaceholderText);
    nextTick_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    QWidget* panes =
        stacked(Qt::Horizontal, {makePane(buffers_[0], tr("New tasks wait here for the next merge.")),
                                 makePane(buffers_[1], tr("Merged tasks wait here until they are due.")),
                                 makePane(buffers_[2], tr("Finished and cancelled tasks lie here until the sweep."))});
    for (int pane = 0; pane < 3; ++pane)
        static_cast<QBoxLayout*>(panes->layout())->setStretch(pane, 1);
    stackIn(this, Qt::Vertical,
            {notice, phases_, panes, stacked(Qt::Horizontal, {makeButtonRow(selection.controls()), nextTick_}, 1)}, 2);
    connect(&selection, &TaskSelection::changed, this, &BuffersView::showSelection);
    connect(&document, &Document::replaced, this, [this] { listed_.reset(); });
}

void BuffersView::print(QPaintDevice& device) {
    cards_->settle();
    for (const Buffer& buffer : buffers_)
        buffer.table->fitColumns();
    render(&device);
}

QWidget* BuffersView::makePane(Buffer& buffer, const QString& hint) {
    const auto at = [&buffer](int row) -> const TaskInfo& { return buffer.tasks[row]; };
    const auto stateOf = [at](int row) {
        return QStringList{tr("waiting"), tr("paused"), tr("finished"), tr("cancelled")}.at(
            static_cast<int>(at(row).state));
    };
    std::vector<TableModel::Column> columns{
        {tr("Task"), {}, [this, at](int row) { return toQt(taskLabel(shown(), at(row))); }},
        {.title = tr("Left"),
         .tip = tr("The seconds until it fires, on its own clock"),
         .value = [at](int row) { return toSeconds(at(row).remaining); },
         .decimals = 3,
         .text =
             [this, at, stateOf](int row) {
                 if (awaitedAction(shown(), at(row))) return tr("for the game");
                 QString left = QString::number(toSeconds(at(row).remaining), 'f', 3);
                 if (at(row).state == TaskState::Waiting) return left;
                 return at(row).state == TaskState::Finished ? stateOf(row) : stateOf(row) + ' ' + left;
             }}};
    buffer.table = makeTable(
        buffer.title, [&buffer] { return buffer.tasks.size(); }, std::move(columns), hint);
    buffer.table->setRowData(Qt::ToolTipRole, [this, at, stateOf](int row) {
        const TaskInfo& task = at(row);
        if (const HostCall* action = awaitedAction(shown(), task))
            return tr("It waits until the game finishes %1").arg(toQt(describeCall(*action)));
        return (task.loop ? tr("%1: %2, every %3 on the %4 clock") : tr("%1: %2, once after %3 on the %4 clock"))
            .arg(toQt(taskLabel(shown(), task)), stateOf(row), toQt(formatDuration(task.delay)),
                 toQt(clockName(shown(), task.clock)));
    });
    buffer.table->setContextMenuPolicy(Qt::ActionsContextMenu);
    buffer.table->addActions(selection_.controls() + QList{selection_.removeAction()});
    connect(buffer.table, &TableView::rowSelected, this,
            [this, at](int row) { selection_.select(referenceTo(shown(), at(row))); });
    QWidget* pane = titled(buffer.title, buffer.table);
    pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    pane->setMinimumWidth(90);
    buffer.heading = pane->findChild<QLabel*>();
    return pane;
}

void BuffersView::refresh() {
    // Play that passes more ticks than this between two refreshes is too fast to follow.
    constexpr Tick mostTicksInPlay = 2;
    const auto before = std::exchange(listed_, frame().simulation);
    const bool started = before && (before->tick() > 0 || before->betweenTicks());
    if (started && (!run().isPlaying() || std::abs(shown().tick() - before->tick()) <= mostTicksInPlay)) {
        glideTasks(*before);
    } else {
        cards_->settle();
        showTasks();
    }
    showSelection();
    phases_->setText(describePhases());
    nextTick_->setText(describeNextTick());
}

void BuffersView::showTasks() {
    for (Buffer& buffer : buffers_) {
        const QSignalBlocker blocker(buffer.table);
        buffer.tasks = shown().scheduler().list(buffer.kind);
        buffer.table->refresh();
        buffer.heading->setText(QString("%1 (%L2)").arg(buffer.title).arg(buffer.tasks.size()));
    }
}

std::vector<TaskInfo> BuffersView::tasksInSight() const {
    std::vector<TaskInfo> tasks;
    for (const Buffer& buffer : buffers_) {
        const int bottom = buffer.table->viewport()->height();
        for (int row = std::max(buffer.table->rowAt(0), 0);
             row < std::ssize(buffer.tasks) && buffer.table->rowViewportPosition(row) < bottom; ++row)
            tasks.push_back(buffer.tasks[row]);
    }
    return tasks;
}

/// A row that is out of sight is at the edge of its table. A task that no table has is after the rows of `ifAbsent`.
GlidingCards::Place BuffersView::placeOf(TaskHandle task, TaskBuffer ifAbsent) const {
    const auto holder =
        std::ranges::find_if(buffers_, [&](const Buffer& each) { return rowOfTask(each.tasks, task) >= 0; });
    const bool present = holder != buffers_.end();
    const Buffer& buffer = present ? *holder : buffers_[static_cast<std::size_t>(ifAbsent)];
    const QWidget* viewport = buffer.table->viewport();
    const int height = buffer.table->verticalHeader()->defaultSectionSize();
    const auto row = present ? rowOfTask(buffer.tasks, task) : static_cast<int>(buffer.tasks.size());
    const int top = (row - std::max(buffer.table->rowAt(0), 0)) * height;
    const int shownTop = std::max(std::min(top, viewport->height() - height), 0);
    return {QRect(viewport->mapTo(this, QPoint(0, shownTop)), QSize(viewport->width(), height)),
            present && top == shownTop};
}

/// Shows the tasks, and sends a card after each that has changed its buffer. Only the rows in sight are looked at.
void BuffersView::glideTasks(const Simulation& before) {
    // Every task begins in the front buffer and ends in the garbage, even if one step passes over that.
    const auto moment = [](const Simulation& at) { return std::tuple(at.tick(), at.betweenTicks(), at.phasesDone()); };
    const bool forwards = moment(before) <= moment(shown());
    const TaskBuffer source = forwards ? TaskBuffer::Front : TaskBuffer::Garbage;
    const TaskBuffer sink = forwards ? TaskBuffer::Garbage : TaskBuffer::Front;

    std::map<std::uint64_t, GlidingCards::Card> moves;
    const auto findMoves = [&](const Simulation& listed, const Simulation& other, const auto& origin) {
        for (const TaskInfo& task : tasksInSight())
            if (const auto same = other.scheduler().find(task.handle); !same || same->buffer != task.buffer)
                moves.try_emplace(
                    task.handle.serial,
                    GlidingCards::Card{toQt(taskLabel(listed, task)), origin(task.handle, same),
                                       [this, handle = task.handle, sink] { return placeOf(handle, sink); }});
    };
    findMoves(before, shown(), [&](TaskHandle task, const auto&) { return placeOf(task, source); });
    // A task that comes into sight starts from below the rows of the buffer that it was in.
    const std::array edges{placeOf({}, TaskBuffer::Front), placeOf({}, TaskBuffer::Back),
                           placeOf({}, TaskBuffer::Garbage)};
    showTasks();
    findMoves(shown(), before, [&](TaskHandle, const std::optional<TaskInfo>& was) {
        return edges[static_cast<std::size_t>(was ? was->buffer : source)];
    });
    for (auto& [serial, card] : moves)
        cards_->glide(serial, std::move(card));
}

/// The selection follows its task from row to row and from table to table.
void BuffersView::showSelection() {
    const auto task = selection_.findIn(shown());
    for (const Buffer& buffer : buffers_)
        selectQuietly(*buffer.table, task ? rowOfTask(buffer.tasks, task->handle) : -1);
}

QString BuffersView::describePhases() const {
    const auto& systems = phasesOf(shown());
    const System next = shown().phase().value_or(systems.front());
    const bool started = shown().tick() > 0 || shown().betweenTicks();
    QStringList parts;
    for (const System system : systems) {
        const QString name = "&nbsp;" + toQt(systemInfo(system).name) + "&nbsp;";
        parts << (system == next && started && !run().isPlaying()
                      ? QString("<b style='background:%1; color:white'>%2</b>")
                            .arg(palette().highlight().color().name(), name)
                      : name);
    }
    return parts.join(" › ");
}

QString BuffersView::describeNextTick() const {
    if (run().isPlaying()) return {};
    QStringList parts;
    if (shown().tick() == frame().end && !run().isBusy() && shown().schedule() != definitions())
        parts << tr("your edits");
    constexpr std::size_t mostListed = 20; // A game may move thousands of agents in each tick.
    const std::span inputs(frame().pendingInputs);
    for (const Input& input : inputs.first(std::min(inputs.size(), mostListed)))
        if (!std::holds_alternative<Revise>(input)) parts << toQt(describeInput(shown(), input));
    if (inputs.size() > mostListed) parts << tr("and %L1 more").arg(inputs.size() - mostListed);
    return parts.isEmpty() ? QString() : tr("In the next tick: %1").arg(parts.join(", "));
}

} // namespace gridwright
