#include "app/editor/paths_workspace.h"

#include "app/files/disk.h"
#include "app/files/trace_file.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"
#include "widgets/map/links_dock.h"
#include "widgets/map/map_dialogs.h"
#include "widgets/map/map_docks.h"
#include "widgets/map/view/minimap.h"
#include "widgets/paths/benchmark_dock.h"
#include "widgets/paths/explanation_dock.h"
#include "widgets/paths/race_view.h"
#include "widgets/paths/search_docks.h"
#include "widgets/paths/trace_commands.h"

#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace gridwright {

PathsWorkspace::PathsWorkspace(Document& document)
    : Workspace(document, 1), race_(document), question_(document, race_), markerTool_(document), camera_(document),
      tools_(document, *this,
             [this] { return stage_->hoveredCell().value_or(camera_.projection().visibleCells().origin()); }),
      stage_(new RaceView(document, race_, question_, picture_, camera_)),
      placeStops_(tools_.addTool(
          tr("Start and &Goal"),
          tr("Click to place the start, then the goal. Shift+click moves the start, and Ctrl+click adds a waypoint"),
          "endpoints", Qt::Key_S, nullptr)) {
    setCentralWidget(stage_);
    stage_->setTool(tools_.current());
    connect(&tools_, &MapTools::changed, stage_, [this] { stage_->setTool(tools_.current()); });
    connect(&tools_, &MapTools::noted, this, &Workspace::noted);
    connect(stage_, &RaceView::hovered, this, &PathsWorkspace::showStatus);
    connect(&camera_, &Camera::moved, this, &PathsWorkspace::showStatus);
    connect(&document, &Document::changed, this, &PathsWorkspace::showStatus);
    editableCommands().edit = tools_.editActions();
    buildViewCommands();
    buildDocks();

    Session& session = document.session();
    session.keep("side-by-side", sideBySide_);
    session.keep("cell-numbers", numbers_);
    session.keep(
        "search", this, [this] { return race_.focus(); },
        [this](const QJsonValue& runner) {
            if (runner.toInt(-1) >= 0) race_.setFocus(runner.toInt());
        });
    session.keep("step", race_);
    session.keep("asked-cell", question_);
    session.keep("paths-view", camera_); // Last, since selecting a query or a marker moves it.
}

void PathsWorkspace::setActive(bool active) {
    Workspace::setActive(active);
    race_.setActive(active);
}

void PathsWorkspace::showOpenedFile() {
    camera_.fit();
    stage_->setFocus();
    if (!document().query().request())
        placeStops_->setChecked(true);
    else if (placeStops_->isChecked())
        tools_.chooseBrush();
}

void PathsWorkspace::sizeDocks() {
    resizeDocks({dock("terrain"), dock("explanation")}, {236, 410}, Qt::Horizontal);
    resizeDocks({dock("searches")}, {150}, Qt::Vertical);
    resizeDocks({dock("terrain"), dock("rules"), dock("queries")}, {200, 190, 190}, Qt::Vertical);
    resizeDocks({dock("explanation"), dock("open-list")}, {365, 225}, Qt::Vertical);
}

void PathsWorkspace::buildDocks() {
    auto* terrain = new TerrainDock(document(), tools_.brush());
    auto* rules = new RulesDock(document());
    QAction* placeMarkers =
        tools_.addTool(tr("Mar&ker"), tr("Click to name a cell. Drag a marker to move it, or right-click to remove it"),
                       "marker", Qt::Key_M, &markerTool_);
    QAction* why = tools_.addTool(tr("&Why?"),
                                  tr("Click a cell to ask why the search expanded it, or why it never did. With any "
                                     "other tool, Ctrl+Shift+click"),
                                  "why", Qt::Key_W, stage_->askTool());
    auto* explanation = new ExplanationDock(race_, question_);
    auto* markers = new MarkersDock(document(), placeMarkers);
    auto* links = new LinksDock(document(), tools_, camera_);
    auto* queries = new QueriesDock(document());
    auto* openLists = new OpenListDock(race_);
    auto* results = new ResultsDock(document(), race_);
    auto* benchmark = new BenchmarkDock(document());
    addDock("terrain", tr("Terrain"), terrain, Qt::LeftDockWidgetArea);
    tabify({addDock("rules", tr("Step Rules"), rules, Qt::LeftDockWidgetArea),
            addDock("minimap", tr("Minimap"), new Minimap(document(), picture_, camera_), Qt::LeftDockWidgetArea),
            addDock("links", tr("Links"), links, Qt::LeftDockWidgetArea)});
    tabify({addDock("queries", tr("Queries"), queries, Qt::LeftDockWidgetArea),
            addDock("markers", tr("Markers"), markers, Qt::LeftDockWidgetArea),
            addHistoryDock(Qt::LeftDockWidgetArea)});
    addDock("explanation", tr("Explanation"), explanation, Qt::RightDockWidgetArea);
    tabify({addDock("open-list", tr("Stack and Open List"), openLists, Qt::RightDockWidgetArea),
            addDock("frontier", tr("Frontier"), new FrontierPlot(race_), Qt::RightDockWidgetArea)});
    raiseDocks({"rules", "queries", "open-list"});
    setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDock("searches", tr("Searches"), results, Qt::BottomDockWidgetArea);
    addDock("benchmark", tr("Benchmark"), benchmark, Qt::TopDockWidgetArea)->hide();

    connect(queries, &QueriesDock::stopsCleared, placeStops_, [this] { placeStops_->setChecked(true); });
    connect(openLists, &OpenListDock::cellChosen, &camera_,
            [this](Cell cell) { camera_.centreOn(Projection::mapPointOf(document().map().shape.centreOf(cell))); });
    connect(openLists, &OpenListDock::cellAsked, this, [this](Cell cell, int runner) {
        question_.ask(cell, runner);
        raiseDocks({"explanation"});
    });
    connect(stage_, &RaceView::asked, this, [this] { raiseDocks({"explanation"}); });
    connect(&markerTool_, &MarkerTool::markerChosen, markers, [this, markers](int marker) {
        dock("markers")->raise();
        markers->select(marker);
    });
    connect(markers, &MarkersDock::cellChosen, &camera_, [this](Cell cell) { camera_.reveal(Rect::at(cell, {1, 1})); });
    connect(benchmark, &BenchmarkDock::showRequested, dock("benchmark"), &QWidget::show);
    connect(benchmark, &BenchmarkDock::replayed, &race_, &Race::setFocus);
    connect(benchmark, &BenchmarkDock::openRequested, this, [this] {
        const QString path = askOpenPath(this, tr("Open Queries"), {tr("Moving AI queries (*.scen)")});
        if (path.isEmpty()) return;
        emit openRequested(path);
        dock("benchmark")->show();
    });
    connect(benchmark, &BenchmarkDock::exportRequested, this, [this, benchmark] {
        const QString path = askSavePath(this, tr("Export Benchmark"), {tr("CSV (*.csv)")});
        if (!path.isEmpty())
            write(path, [results = benchmark->results()] { return QByteArray::fromStdString(results.csv()); });
    });

    const QList<QAction*> reshaping =
        wholeMapCommands(*this, document(), [this](const QString& note) { emit noted(note); });
    auto* traces = new TraceCommands(document(), race_, {openTrace, writeFile}, *stage_);
    connect(traces, &TraceCommands::noted, this, &Workspace::noted);
    connect(traces, &TraceCommands::failed, this, &Workspace::failed);
    editableCommands().exports = traces->exports();
    addMenu(tr("&Tools"), withSeparators(this, {tools_.toolActions(), tools_.optionActions()}));
    addMenu(
        tr("&Map"),
        withSeparators(
            this, {reshaping, terrain->commands(), {markers->removeAction()}, links->commands(), rules->presets()}));
    addMenu(tr("&Search"),
            withSeparators(
                this, {results->commands(), explanation->commands(), queries->commands(), {traces->importAction()}}));
    addMenu(tr("&Benchmark"), benchmark->commands());

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->addActions(tools_.toolActions());
    bar->addWidget(tools_.optionsBox());
    bar->addActions(
        QList{makeSeparator(this)} +
        withSeparators(this, {{queries->restartAction()}, reshaping.first(2), {sideBySide_, numbers_, fit_}}));
    bar->addSeparator();
    bar->addAction(dock("benchmark")->toggleViewAction());
    showLabels(*bar, {why, queries->restartAction(), sideBySide_, numbers_, reshaping.front()});
}

void PathsWorkspace::buildViewCommands() {
    sideBySide_ = makeToggle(
        this, {tr("&Side by Side"), tr("Give each search a view of its own"), "side-by-side", Qt::CTRL | Qt::Key_D},
        [this](bool on) { stage_->setSideBySide(on); });
    QAction* solo = makeToggle(this, {tr("Selected Search Onl&y"), tr("Hide the other searches from the map")},
                               [this](bool on) { stage_->setSolo(on); });
    // Unlike the other toggles it is off in the next file, where it would hide searches without a word.
    document().session().keep(
        "solo", solo, [solo] { return solo->isChecked(); },
        [solo](const QJsonValue& on) { solo->setChecked(on.toBool()); });
    numbers_ = makeToggle(
        this,
        {tr("Cell &Numbers"), tr("Show g, h and f in the cells, when those are large enough"), "numbers", Qt::Key_N},
        [this](bool on) { stage_->setNumbers(on); });
    numbers_->setIconText(tr("Numbers"));
    numbers_->setChecked(true);
    const QList<QAction*> zooming = zoomCommands(this, camera_);
    fit_ = zooming.back();

    using enum Overlay;
    QMenu* overlays = makeOverlayMenu(this, {None, Regions, Clearance, Flow, Range, FieldOfView}, document().session(),
                                      "overlay", [this](Overlay overlay) { stage_->setOverlay(overlay); });
    document().session().keep("overlay-limits", stage_->reach());

    editableCommands().view = zooming + QList{sideBySide_, solo, numbers_, overlays->menuAction()};
}

void PathsWorkspace::showStatus() {
    emit statusChanged(mapStatus(document().map(), camera_, stage_->hoveredCell()).join("     "));
}

} // namespace gridwright
