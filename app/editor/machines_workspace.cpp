#include "app/editor/machines_workspace.h"

#include "app/files/chart_file.h"
#include "app/files/examples.h"
#include "app/files/stamp.h"
#include "widgets/charts/editing/chart_commands.h"
#include "widgets/charts/editing/chart_files.h"
#include "widgets/charts/editing/editing_docks.h"
#include "widgets/charts/stepping/agent_bar.h"
#include "widgets/charts/stepping/stepping_docks.h"
#include "widgets/document/pause_notice.h"
#include "widgets/document/problems_list.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QToolBar>

namespace gridwright {

MachinesWorkspace::MachinesWorkspace(Document& document)
    : Workspace(document), selection_(document, chartFont()), run_(selection_), agentBar_(new AgentBar(run_)),
      canvas_(new ChartCanvas), editing_(std::make_unique<ChartCommands>(selection_, *canvas_)),
      files_(new ChartFiles(selection_,
                            {openChart, loadExample,
                             [](const QString& path, std::string_view bytes) { return writeStamped(path, bytes); }},
                            *this)) {
    connect(files_, &ChartFiles::noted, this, &Workspace::noted);
    connect(files_, &ChartFiles::failed, this, &Workspace::failed);
    setCentralWidget(stacked(Qt::Vertical, {agentBar_, canvas_}, 1));
    centralWidget()->setFocusProxy(canvas_);
    editableCommands().edit = editing_->editing();
    clearView_ = makeToggle(this,
                            {tr("&Clear View"), tr("Hide the docks, to give the chart the whole window"), "clear-view",
                             Qt::CTRL | Qt::SHIFT | Qt::Key_F},
                            [this](bool on) {
                                if (on) layoutWithDocks_ = saveState();
                                for (QDockWidget* each : on ? docks() : QList<QDockWidget*>())
                                    each->hide();
                                if (!on) restoreState(layoutWithDocks_);
                            });
    editableCommands().view = editing_->viewing() + QList{clearView_};
    editableCommands().exports = files_->exports();
    buildDocks();

    connect(&run_, &ChartRun::updated, this, &MachinesWorkspace::markRun);
    connect(&run_.live(), &LiveRun::breakpointsChanged, this, &MachinesWorkspace::markBreakpoints);
    connect(&selection_, &ChartSelection::chartChanged, this, &MachinesWorkspace::markBreakpoints);
    connect(&selection_, &ChartSelection::chartChanged, this, [this, marked = selection_.chart().id]() mutable {
        if (std::exchange(marked, selection_.chart().id) != selection_.chart().id) markFaults();
    });
    connect(&ProblemFinder::of(document), &ProblemFinder::found, this, &MachinesWorkspace::markFaults);
    connect(&document, &Document::replaced, canvas_, &ChartCanvas::fit);
    connect(canvas_, &ChartCanvas::moved, this, &MachinesWorkspace::showStatus);
    document.session().keep("chart-view", *canvas_);
    document.session().keep("chart-agent", run_);
    markFaults();
}

MachinesWorkspace::~MachinesWorkspace() {
    editing_.reset();
    deleteViews();
}

void MachinesWorkspace::setActive(bool active) {
    clearView_->setChecked(false); // The layout that is saved has its docks.
    Workspace::setActive(active);
    run_.setActive(active);
    if (active) canvas_->setFocus();
}

void MachinesWorkspace::showOpenedFile() {
    canvas_->setFocus();
}

void MachinesWorkspace::sizeDocks() {
    layoutWithDocks_.clear(); // The layout was reset, which ends a clear view.
    clearView_->setChecked(false);
    resizeDocks({dock("charts"), dock("properties")}, {230, 300}, Qt::Horizontal);
    resizeDocks({dock("timing")}, {150}, Qt::Vertical);
    resizeDocks({dock("charts"), dock("output"), dock("events")}, {100, 210, 290}, Qt::Vertical);
    resizeDocks({dock("properties"), dock("variables")}, {340, 220}, Qt::Vertical);
}

void MachinesWorkspace::buildDocks() {
    auto* charts = new ChartsDock(selection_, {files_->importAction(), files_->exports().front()});
    auto* events = new EventsDock(run_);
    connect(events, &EventsDock::focusFreed, canvas_, qOverload<>(&QWidget::setFocus));
    auto* properties = new PropertyDock(selection_);
    auto* variables = new VariablesDock(run_);
    auto* breakpoints = new BreakpointsDock(run_);
    auto* timing = new TimingDiagram(run_);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDock("charts", tr("Charts"), charts, Qt::LeftDockWidgetArea);
    addDock("output", tr("Output"), new LampPanel(run_), Qt::LeftDockWidgetArea);
    addDock("events", tr("Events"), events, Qt::LeftDockWidgetArea);
    addDock("properties", tr("Properties"), properties, Qt::RightDockWidgetArea);
    addDock("variables", tr("Variables"), variables, Qt::RightDockWidgetArea);
    tabifyDockWidget(dock("variables"),
                     addDock("breakpoints", tr("Breakpoints"), breakpoints, Qt::RightDockWidgetArea));
    tabifyDockWidget(dock("breakpoints"), addHistoryDock(Qt::RightDockWidgetArea));
    addDock("timing", tr("Timing"), timing, Qt::BottomDockWidgetArea);
    tabifyDockWidget(dock("timing"), addDock("trace", tr("Trace"), new TraceDock(run_), Qt::BottomDockWidgetArea));
    tabifyDockWidget(dock("trace"), addProblemsDock(Qt::BottomDockWidgetArea));
    dock("variables")->raise();
    dock("timing")->raise();

    const QList<QAction*> strides = makeStepActions();
    QAction* stop =
        makeAction(this, {tr("St&op Stepping"), tr("Give up a step that takes too long"), "", Qt::SHIFT | Qt::Key_F5},
                   [this] { run_.stopStepping(); });
    editableCommands().run = withSeparators(this, {strides + QList{stop}, agentBar_->commands(), events->commands(),
                                                   breakpoints->commands(), timing->commands()});
    addMenu(tr("&Tools"), editing_->tools());
    addMenu(
        tr("&Chart"),
        withSeparators(this, {charts->commands() + QList{files_->importAction(), files_->trafficLightAction()},
                              editing_->drawing(), editing_->parts(), variables->commands() + properties->commands()}));
    editing_->setContextActions(withSeparators(
        this, {editing_->parts().mid(0, 3) + QList{breakpoints->toggleAction(), properties->commands().front()},
               editing_->editing(),
               {editing_->layOutAction(), editing_->fitAction()}}));
    auto* overlays = new QGridLayout(canvas_);
    auto* notice = new PauseNotice(document());
    notice->reportStops();
    connect(notice, &PauseNotice::placeChosen, this, &Workspace::placeChosen);
    overlays->addWidget(notice, 0, 0, Qt::AlignTop | Qt::AlignHCenter);
    addWelcome(*overlays, {files_->trafficLightAction(), charts->newAction(), files_->importAction()});

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->addActions(withSeparators(this, {editing_->tools(),
                                          {editing_->layOutAction(), editing_->fitAction(), clearView_},
                                          strides.mid(0, 1),
                                          strides.mid(1, 2),
                                          strides.mid(3, 2),
                                          strides.mid(5, 2)}));
    bar->addAction(breakpoints->toggleAction());
    showLabels(*bar, {editing_->layOutAction(), strides[0], strides[2], strides[4], strides[6]});
}

bool MachinesWorkspace::showPlace(const Diagnostic& place) {
    if (!findById(document().scenario().charts, place.item.as<Chart>())) return false;
    selection_.selectChart(place.item.as<Chart>());
    selection_.jumpTo({place.state, place.transition});
    return true;
}

QList<QAction*> MachinesWorkspace::makeStepActions() {
    QList<QAction*> actions{makeAction(this,
                                       {tr("&Restart"), tr("Start the run anew, and forget the events that were sent"),
                                        "restart", Qt::CTRL | Qt::Key_R},
                                       [this] { run_.live().reset(); })};
    const auto add = [&](ChartStride stride, const ActionSpec& back, const ActionSpec& forward) {
        actions << makeAction(this, back, [=, this] { run_.stepBack(stride); })
                << makeAction(this, forward, [=, this] { run_.step(stride); });
    };
    add(ChartStride::Microstep,
        {tr("Back a Microstep"), tr("Take back one set of transitions"), "step-back", Qt::SHIFT | Qt::Key_F11},
        {tr("&Microstep"), tr("Take one set of transitions"), "step-micro", Qt::Key_F11});
    // The transport bar has F10 for these.
    add(ChartStride::Event, {tr("Back an Event"), tr("Take back the last event (Shift+F10)"), "step-back"},
        {tr("Next E&vent"), tr("Take the next event, with all that follows from it (F10)"), "step"});
    add(ChartStride::Timer,
        {tr("Back a Timer"), tr("Go back to before the last timer ran out"), "step-back", Qt::SHIFT | Qt::Key_F12},
        {tr("&Next Timer"), tr("Let time pass until a timer runs out"), "step-timer", Qt::Key_F12});
    return actions;
}

/// Shown on the canvas while the scenario has no chart.
void MachinesWorkspace::addWelcome(QGridLayout& overlays, const QList<QAction*>& actions) {
    auto* welcome = new QWidget;
    auto* column = new QVBoxLayout(welcome);
    QLabel* title = makePlainLabel(tr("This scenario has no state machine yet."));
    title->setWordWrap(false);
    column->addWidget(title);
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->text().remove('&'));
        button->setToolTip(action->toolTip());
        button->setDefault(action == actions.front());
        button->setMinimumHeight(action == actions.front() ? 44 : 0);
        connect(button, &QPushButton::clicked, action, [this, action] {
            canvas_->setFocus();
            action->trigger();
        });
        column->addWidget(button);
    }
    overlays.addWidget(welcome, 0, 0, Qt::AlignCenter);
    const auto refresh = [this, welcome] {
        const bool none = !selection_.chart().id;
        welcome->setVisible(none);
        canvas_->setHint(none ? QString() : tr("Double-click to add a state."));
    };
    connect(&selection_, &ChartSelection::chartChanged, welcome, refresh);
    refresh();
}

void MachinesWorkspace::markRun() {
    canvas_->setActivity(activityOf(run_.live().simulation(), run_.chart()));
    showStatus();
}

void MachinesWorkspace::markBreakpoints() {
    ChartParts parts;
    for (const RunBreakpoint& point : run_.breakpoints())
        if (point.chart.chart == run_.chart().chart) parts.emplace(point.at.state, point.at.transition);
    canvas_->editMarks().breakpoints = std::move(parts);
}

void MachinesWorkspace::markFaults() {
    auto& faults = canvas_->editMarks().faults = {};
    for (const Diagnostic& problem : ProblemFinder::of(document()).problems()) {
        if (!problem.item || problem.item != selection_.chart().id) continue;
        ChartMarks::Fault& fault = faults[{problem.state, problem.transition}];
        fault.isError |= problem.isError();
        fault.messages << sentence(problem.message);
    }
}

void MachinesWorkspace::showStatus() {
    constexpr std::size_t maxNames = 6;
    QStringList parts{tr("zoom %1%").arg(qRound(100 * canvas_->zoom()))};
    if (const auto& names = run_.view().atomicNames; !names.empty())
        parts << tr("in %1").arg(toQtList(names).mid(0, maxNames).join(", ").left(120) +
                                 (names.size() > maxNames ? "…" : ""));
    parts << overrideStatus(document());
    if (run_.isSlow()) parts << tr("stepping… Shift+F5 gives up");
    if (canvas_->isBusy()) parts << tr("routing the arrows…");
    emit statusChanged(parts.join("     "));
}

} // namespace gridwright
