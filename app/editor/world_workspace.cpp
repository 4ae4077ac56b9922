#include "app/editor/world_workspace.h"

#include "app/files/examples.h"
#include "widgets/document/pause_notice.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/map/links_dock.h"
#include "widgets/map/map_docks.h"
#include "widgets/schedule/messages/message_docks.h"
#include "widgets/schedule/scripts/script_docks.h"
#include "widgets/schedule/time/time_docks.h"
#include "widgets/verify/parameters_dock.h"
#include "widgets/world/blocks/blocks_dock.h"
#include "widgets/world/inspector/agent_docks.h"
#include "widgets/world/items/item_docks.h"
#include "widgets/world/stage/world_stage.h"

#include <gridwright/scenario/item_lists.h>

#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace gridwright {

WorldWorkspace::WorldWorkspace(Document& document)
    : Workspace(document), selection_(document), camera_(document),
      tools_(document, *this,
             [this] { return stage_->view().hoveredCell().value_or(camera_.projection().visibleCells().origin()); }),
      stage_(new WorldStage(selection_, camera_)), blocks_(new BlocksDock(selection_)), code_(new CodeDock(selection_)),
      scripts_(new ScriptsDock(document)),
      orderAgents_(tools_.addTool(tr("Select and Or&der"),
                                  tr("Click or drag to select agents. A click on the ground queues a destination for "
                                     "them, and a right click sends them at once"),
                                  "pointer", Qt::Key_V, stage_->orderTool())) {
    placeAgents_ =
        tools_.addTool(tr("Place Agen&ts"),
                       tr("Click to place an agent of the chosen type, or drag out a crowd. Drag one to move it, and "
                          "right-click to remove it"),
                       "agent", Qt::Key_A, stage_->agentTool());
    tools_
        .addTool(tr("Place Spa&wners"),
                 tr("Click or drag to place a spawner. Drag one to move it, and right-click to remove it"), "spawner",
                 Qt::Key_S, stage_->spawnerTool())
        ->setIconText(tr("Spawners"));
    tools_
        .addTool(tr("Place Wa&ypoints"),
                 tr("Click to add a waypoint to the chosen agent or spawner. Drag one to move it, and right-click to "
                    "remove it"),
                 "waypoints", Qt::Key_Period, stage_->waypointTool())
        ->setIconText(tr("Waypoints"));
    orderAgents_->setIconText(tr("Order"));
    placeAgents_->setIconText(tr("Agents"));
    addObjectTools();
    orderAgents_->setChecked(true);
    setCentralWidget(stage_);
    buildDocks();
    buildCommands();

    connect(&tools_, &MapTools::changed, stage_, [this] { stage_->setTool(tools_.current()); });
    connect(&tools_, &MapTools::noted, this, &Workspace::noted);
    connect(&stage_->view(), &MapView::hovered, this, &WorldWorkspace::showStatus);
    connect(&camera_, &Camera::moved, this, &WorldWorkspace::showStatus);
    connect(&document, &Document::changed, this, [this] { runIsBehind_.reset(); });
    connect(&selection_.run(), &LiveRun::frameChanged, this, [this] { runIsBehind_.reset(); });
    connect(&selection_.run(), &LiveRun::advanced, this, [this] {
        runIsBehind_.reset();
        showStatus();
    });
    connect(&selection_, &WorldSelection::itemOpened, this, &WorldWorkspace::showItem);
    connect(&selection_, &WorldSelection::breakpointHit, this, [this] { raiseDocks({"chart", "agent-history"}); });

    Session& session = document.session();
    session.keep("world-script", *scripts_);
    session.keep("world-view", camera_);
    for (QAction* toggle : stage_->viewCommands())
        session.keep(toggle->objectName(), toggle);
}

/// Tiled's keys for these are S, R, P, L and I. Most of those choose other tools here, so they take Shift.
void WorldWorkspace::addObjectTools() {
    const auto add = [this](const ActionSpec& spec, MapTool* tool) {
        const QString tip = spec.tip + " (" + spec.key.toString(QKeySequence::NativeText) + ")";
        objectTools_.emplace_back(tools_.addTool(spec.text, tip, spec.icon, {}, tool))->setShortcut(spec.key);
    };
    add({tr("Edit Zones and Ob&jects"),
         tr("Select a zone, a route or an object, and drag it or its handles. Drag a round handle to insert a corner "
            "or a point, and right-click one to remove it"),
         "edit-objects", Qt::SHIFT | Qt::Key_S},
        stage_->objectEditTool());
    add({tr("Draw &Zone"), tr("Drag out a rectangular zone"), "zone", Qt::SHIFT | Qt::Key_Z}, stage_->zoneTool());
    add({tr("Draw Poly&gon Zone"), tr("Click each corner of a zone, and right-click to finish"), "polygon",
         Qt::SHIFT | Qt::Key_P},
        stage_->polygonTool());
    add({tr("Draw Route"), tr("Click each point of a route, and right-click to finish"), "route",
         Qt::SHIFT | Qt::Key_L},
        stage_->routeTool());
    add({tr("Place Obje&cts"), tr("Click to place an object, or drag out a large one"), "object", Qt::Key_I},
        stage_->objectTool());
}

void WorldWorkspace::setActive(bool active) {
    Workspace::setActive(active);
    selection_.setActive(active);
}

/// Besides docks, a scenario may name the view's toggles, and the page of settings.
void WorldWorkspace::showOpenedFile() {
    const QStringList names = toQt(document().scenario().workspace).section('/', 1).split(',');
    for (QAction* toggle : stage_->viewCommands())
        toggle->setChecked(names.contains(toggle->objectName()));
    if (names.contains("settings")) selection_.open({});
    orderAgents_->setChecked(true);
    camera_.fit();
    stage_->setFocus();
    selection_.selectFirstAgent();
}

void WorldWorkspace::sizeDocks() {
    resizeDocks({dock("cast"), dock("inspector")}, {340, 290}, Qt::Horizontal);
    resizeDocks({dock("agent-history")}, {215}, Qt::Vertical);
    resizeDocks({dock("agent-history"), dock("chart")}, {500, 520}, Qt::Horizontal);
}

void WorldWorkspace::buildDocks() {
    auto* log = new MessageLog(document());
    auto* items = new ItemsDock(selection_, camera_);
    const auto left = Qt::LeftDockWidgetArea;
    const auto right = Qt::RightDockWidgetArea;
    const auto bottom = Qt::BottomDockWidgetArea;
    setCorner(Qt::BottomLeftCorner, left);
    tabify({addDock("cast", tr("Agents"), items, left), addDock("blocks", tr("Blocks"), blocks_, left),
            addDock("code", tr("Code"), code_, left),
            addDock("terrain", tr("Terrain"), new TerrainDock(document(), tools_.brush()), left),
            addDock("scripts", tr("Scripts"), scripts_, left),
            addDock("messages", tr("Messages"), new MessagesDock(document()), left), addHistoryDock(left)});
    tabify({addDock("inspector", tr("Inspector"), new InspectorDock(selection_), right),
            addDock("breakpoints", tr("Breakpoints"), new StateBreakpointsDock(selection_), right),
            addDock("clocks", tr("Clocks"), new ClocksDock(document()), right),
            addDock("snapshots", tr("Snapshots"), new SnapshotsDock(document()), right),
            addDock("parameters", tr("Parameters"), new ParametersDock(document()), right)});
    tabify({addDock("agent-history", tr("Agent History"), new AgentHistoryDock(selection_), bottom),
            addDock("log", tr("Log"), log, bottom), addProblemsDock(bottom),
            addDock("links", tr("Links"), new LinksDock(document(), tools_, camera_), bottom)});
    tabify({addDock("chart", tr("Agent's Chart"), new AgentChartDock(selection_), bottom),
            addDock("states", tr("Agents by State"), new WorldPlot(selection_, WorldPlot::Kind::States), bottom),
            addDock("variables", tr("Variables"), new WorldPlot(selection_, WorldPlot::Kind::Variable), bottom),
            addDock("times", tr("System Times"), new WorldPlot(selection_, WorldPlot::Kind::Times), bottom)});
    for (const char* spare : {"scripts", "messages", "snapshots", "parameters"})
        dock(spare)->hide();
    raiseDocks({"cast", "inspector", "agent-history", "chart"});

    connect(items, &ItemsDock::itemPicked, stage_, &WorldStage::revealChosenObject);
    connect(log, &MessageLog::placeChosen, this, &Workspace::placeChosen);
}

void WorldWorkspace::buildCommands() {
    const auto* clocks = findChild<ClocksDock*>();
    const QList<QAction*> tools = tools_.toolActions();
    const QList<QAction*> paintTools = tools.first(tools.indexOf(orderAgents_));
    const QList<QAction*> agentTools = tools.first(tools.indexOf(objectTools_.front())).sliced(paintTools.size());
    const QList<QAction*> zooming = zoomCommands(this, camera_);
    const QList<QAction*> running{resetCommand(this, selection_.run()), clocks->pauseWorldAction()};
    auto* notice = new PauseNotice(document(), clocks->pauseWorldAction()->shortcut());
    notice->reportStops();
    connect(notice, &PauseNotice::placeChosen, this, &Workspace::placeChosen);
    stage_->addNotice(notice);
    editableCommands().edit = tools_.editActions();
    QMenu* overlays =
        makeOverlayMenu(this, {Overlay::None, Overlay::Range, Overlay::FieldOfView}, document().session(),
                        "world-overlay", [this](Overlay overlay) { stage_->reach().setOverlay(overlay); });
    document().session().keep("world-overlay-limits", stage_->reach());
    editableCommands().view = zooming + stage_->viewCommands() + QList{overlays->menuAction()};
    editableCommands().run = withSeparators(this, {running, findChild<SnapshotsDock*>()->commands()});
    addMenu(tr("&Tools"),
            withSeparators(this, {agentTools, objectTools_, paintTools, tools_.optionActions(),
                                  findChild<TerrainDock*>()->commands(), findChild<LinksDock*>()->commands()}));
    QAction* guard =
        makeAction(this,
                   {tr("Add the G&uard and the Thief"),
                    tr("Add a type whose chart patrols and chases, and one for it to chase. The run starts anew")},
                   [this] { addGuardAndThief(); });
    const auto* inspector = findChild<InspectorDock*>();
    connect(inspector, &InspectorDock::placeChosen, this, &Workspace::placeChosen);
    addMenu(tr("&World"), withSeparators(this, {{guard},
                                                findChild<ItemsDock*>()->commands(),
                                                stage_->agentCommands(),
                                                inspector->commands() + findChild<AgentHistoryDock*>()->commands()}));
    addMenu(tr("&Schedule"),
            withSeparators(this, {clocks->commands(), scripts_->commands(), findChild<MessagesDock*>()->commands()}));

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->addActions(withSeparators(this, {agentTools, objectTools_, paintTools}));
    bar->addWidget(tools_.optionsBox());
    bar->addSeparator();
    bar->addActions(withSeparators(this, {running, QList{zooming.back()} + stage_->viewCommands()}));
    showLabels(*bar, agentTools + running.first(1));
}

/// From the guards example.
void WorldWorkspace::addGuardAndThief() {
    const Scenario example = loadExample("guards");
    const std::vector<AgentType>& types = selection_.world().types;
    IdSource<AgentType> ids(types, {highestIdsOf(document().scenario()).of<AgentType>()});
    const auto copyOf = [&](const std::string& name) {
        AgentType type = *std::ranges::find(example.world.types, name, &AgentType::name);
        type.id = ids.next();
        type.name = unusedItemName(types, name);
        return type;
    };
    const SetItem<Chart> chart = addChart(document().scenario(), example.charts.front());
    AgentType guard = copyOf("guard");
    const AgentType thief = copyOf("thief");
    guard.brain = chart.id;
    guard.senses->looksFor = thief.id;
    if (!document().submit(tr("Add the guard and the thief"), Batch{{chart, putItem(thief), putItem(guard)}})) return;
    selection_.run().reset(); // In a replay of the past the chart would be nobody's brain, and fail.
    selection_.open(guard.id);
    placeAgents_->setChecked(true);
    stage_->setFocus();
    emit noted(tr("Click to place a guard, and give it a round with Place Waypoints. Place another agent, set its Type "
                  "to thief, and play (F5). The guard's chart is in Machines."));
}

void WorldWorkspace::showItem() {
    const WorldItem& item = selection_.item();
    const bool hasSource = std::holds_alternative<Id<BrainScript>>(item) || std::holds_alternative<Id<Ability>>(item);
    raiseDocks({hasSource ? "code" : std::holds_alternative<Id<BlockProgram>>(item) ? "blocks" : "cast"});
}

bool WorldWorkspace::showPlace(const Diagnostic& place) {
    const auto item = findWorldItem(selection_.world(), place.item);
    if (!item) return scripts_->showSource(place.item, place.line, place.column);
    selection_.open(*item);
    if (place.line == 0) return true;
    if (place.item.as<BlockProgram>())
        blocks_->goTo(place.line);
    else
        code_->goTo(place.line, place.column);
    return true;
}

void WorldWorkspace::showStatus() {
    const Simulation& now = selection_.run().simulation();
    QStringList parts{tr("agents: %L1").arg(now.agentCount())};
    if (const auto& pause = now.chartPause(); pause && pause->breakpoint)
        parts << tr("%1 reached a breakpoint").arg(toQt(agentLabel(now, pause->chart.agent)));
    if (const LiveRun& run = selection_.run();
        !run.isPlaying() && now.tick() == run.length() && run.frame().overrides.settings.empty()) {
        if (!runIsBehind_) runIsBehind_ = now.world() != selection_.world();
        if (*runIsBehind_) parts << tr("your edits take effect in the next tick (F10)");
    }
    parts << runStatus(document());
    parts << mapStatus(document().map(), camera_, stage_->view().hoveredCell());
    emit statusChanged(parts.join("     "));
}

} // namespace gridwright
