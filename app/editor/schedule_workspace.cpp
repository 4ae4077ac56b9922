#include "app/editor/schedule_workspace.h"

#include "widgets/document/pause_notice.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/schedule/messages/message_docks.h"
#include "widgets/schedule/scripts/functions_dock.h"
#include "widgets/schedule/scripts/script_docks.h"
#include "widgets/schedule/tasks/task_docks.h"
#include "widgets/schedule/time/time_docks.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace gridwright {

ScheduleWorkspace::ScheduleWorkspace(Document& document)
    : Workspace(document, 2), run_(LiveRun::of(document)), selection_(document), stepper_(document),
      scripts_(new ScriptsDock(document)), functions_(new FunctionsDock(document)),
      bytecode_(new BytecodeView(document, stepper_)), debugger_(new ScriptDebugger(document, stepper_)),
      easing_(new EasingDock(document)) {
    buildDocks();
    connect(debugger_, &ScriptDebugger::stoppedAt, this, &ScheduleWorkspace::showStop);
    connect(debugger_, &ScriptDebugger::callChosen, bytecode_, &BytecodeView::showCall);
    connect(&stepper_, &ScriptStepper::stepped, bytecode_, &Panel::bringForward);
    debugger_->followStop();
    connect(&run_, &LiveRun::advanced, this, &ScheduleWorkspace::showStatus);
    document.session().keep("schedule-script", *scripts_);
    document.session().keep("schedule-function", *functions_);
}

/// A scenario that opens with the bytecode or the debugger in front stops at its first instruction.
void ScheduleWorkspace::showOpenedFile() {
    const QStringList front = toQt(document().scenario().workspace).section('/', 1).split(',');
    if (front.contains("bytecode") || front.contains("debugger")) stepper_.debugFromStart();
}

void ScheduleWorkspace::sizeDocks() {
    resizeDocks({dock("tasks"), dock("scripts")}, {300, 460}, Qt::Horizontal);
    resizeDocks({dock("timeline")}, {205}, Qt::Vertical);
    resizeDocks({dock("tasks"), dock("clocks")}, {390, 205}, Qt::Vertical);
    resizeDocks({dock("timeline"), dock("log")}, {700, 360}, Qt::Horizontal);
}

void ScheduleWorkspace::buildDocks() {
    auto* tasks = new TasksDock(document(), selection_);
    auto* clocks = new ClocksDock(document());
    auto* systems = new SystemsDock(document());
    auto* snapshots = new SnapshotsDock(document());
    auto* messages = new MessagesDock(document());
    auto* log = new MessageLog(document());
    auto* pause = new PauseNotice(document(), clocks->pauseWorldAction()->shortcut());
    auto* buffers = new BuffersView(document(), selection_, pause);
    setCentralWidget(buffers);
    const auto left = Qt::LeftDockWidgetArea;
    const auto right = Qt::RightDockWidgetArea;
    const auto bottom = Qt::BottomDockWidgetArea;
    setCorner(Qt::BottomLeftCorner, left);
    tabify({addDock("tasks", tr("Tasks"), tasks, left), addDock("debugger", tr("Debugger"), debugger_, left)});
    tabify({addDock("clocks", tr("Clocks"), clocks, left), addDock("systems", tr("Systems"), systems, left),
            addDock("snapshots", tr("Snapshots"), snapshots, left), addHistoryDock(left)});
    tabify({addDock("scripts", tr("Scripts"), scripts_, right),
            addDock("functions", tr("Game Functions"), functions_, right),
            addDock("messages", tr("Messages"), messages, right), addDock("easing", tr("Easing"), easing_, right),
            addDock("loop", tr("Game Loop"), new LoopDock(document()), right)});
    tabify({addDock("timeline", tr("Timeline"), new FiringPlots(document()), bottom),
            addDock("bytecode", tr("Bytecode"), bytecode_, bottom)});
    tabify({addDock("log", tr("Log"), log, bottom), addProblemsDock(bottom)});
    for (const char* front : {"tasks", "clocks", "scripts", "timeline", "log"})
        dock(front)->raise();

    connect(log, &MessageLog::placeChosen, this, &Workspace::placeChosen);

    const QList<QAction*> running =
        QList{resetCommand(this, run_)} + buffers->commands() + QList{clocks->pauseWorldAction()};
    editableCommands().run = withSeparators(this, {running, snapshots->commands()});
    addMenu(tr("&Tasks"), withSeparators(this, {tasks->commands(), selection_.controls(), messages->commands()}));
    addMenu(tr("T&ime"), withSeparators(this, {clocks->commands(), systems->commands(), easing_->commands()}));
    addMenu(tr("&Scripts"), withSeparators(this, {scripts_->commands(), functions_->commands(), stepper_.commands()}));

    QToolBar* bar = addToolBar(tr("Run"));
    bar->setObjectName("run");
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addActions(withSeparators(this, {running, stepper_.commands().mid(0, 3), snapshots->commands().mid(0, 1)}));
}

bool ScheduleWorkspace::showPlace(const Diagnostic& place) {
    if (inScript_) raiseDocks({"bytecode", "debugger"});
    return functions_->showSource(place.item, place.line, place.column) ||
           scripts_->showSource(place.item, place.line, place.column) ||
           easing_->showSource(place.item, place.line, place.column);
}

void ScheduleWorkspace::showStop(const script::ProgramPtr& program, int line) {
    const bool inStandIn = functions_->showStop(program, line);
    scripts_->showStop(inStandIn ? nullptr : program, line);
    if (QApplication::activeModalWidget()) return; // An export leaves the stop, and comes back to it.
    const bool wasInScript = std::exchange(inScript_, program != nullptr);
    const bool wasInStandIn = std::exchange(inStandIn_, inStandIn);
    if (!program || !isVisible() || hasSpotlight()) return;
    if (!wasInScript) raiseDocks({"bytecode", "debugger"});
    if (!wasInScript || wasInStandIn != inStandIn) raiseDocks({inStandIn ? "functions" : "scripts"});
}

void ScheduleWorkspace::showStatus() {
    const Simulation& now = run_.simulation();
    const Clocks& clocks = now.scheduler().clocks();
    QStringList parts{tr("world time %1 s").arg(toSeconds(clocks.now(worldClock)), 0, 'f', 2),
                      tr("tasks: %L1").arg(now.scheduler().size())};
    parts << runStatus(document());
    emit statusChanged(parts.join("     "));
}

} // namespace gridwright
