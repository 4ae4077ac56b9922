#include "app/editor/verify_workspace.h"

#include "widgets/document/pause_notice.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"
#include "widgets/verify/checks_dock.h"
#include "widgets/verify/parameters_dock.h"
#include "widgets/verify/reached_charts.h"
#include "widgets/verify/sweep_view.h"
#include "widgets/verify/verify_docks.h"
#include "widgets/world/stage/world_stage.h"

#include <gridwright/io/reports.h>

#include <QDockWidget>
#include <QTabWidget>

namespace gridwright {

VerifyWorkspace::VerifyWorkspace(Document& document)
    : Workspace(document), selection_(document, "verify-selection"), camera_(document),
      stage_(new WorldStage(selection_, camera_)), charts_(new ReachedCharts(document)), plots_(new SweepView),
      views_(new QTabWidget), checks_(new ChecksDock(document)) {
    views_->setAccessibleName(tr("Views"));
    views_->setDocumentMode(true);
    views_->addTab(stage_, tr("Map"));
    views_->addTab(charts_, tr("Chart"));
    views_->addTab(plots_, tr("Plots"));
    auto* notice = new PauseNotice(document);
    notice->reportStops();
    connect(notice, &PauseNotice::placeChosen, this, &Workspace::placeChosen);
    setCentralWidget(stacked(Qt::Vertical, {views_, notice}));
    buildDocks();
    connect(&selection_.run(), &LiveRun::advanced, this, &VerifyWorkspace::showStatus);
    connect(&document, &Document::replaced, this, [this] { showRun(); });
    for (QAction* toggle : stage_->viewCommands())
        toggle->setChecked(toggle->objectName() == "all-cones");
    showRun();
}

void VerifyWorkspace::buildDocks() {
    auto* parameters = new ParametersDock(document());
    auto* tests = new TestsDock(document(), *charts_);
    auto* exploring = new ExploreDock(document(), *charts_);
    auto* sweeping = new SweepDock(document(), *plots_);
    auto* playtesting = new PlaytestDock(document());
    const auto left = Qt::LeftDockWidgetArea;
    const auto right = Qt::RightDockWidgetArea;
    addDock("checks", tr("Checks"), checks_, left);
    tabify({addDock("parameters", tr("Parameters"), parameters, left), addProblemsDock(left)});
    tabify({addDock("tests", tr("Tests"), tests, right), addDock("explore", tr("Explore"), exploring, right),
            addDock("sweep", tr("Sweep"), sweeping, right), addDock("playtest", tr("Playtest"), playtesting, right)});
    raiseDocks({"parameters", "tests"});

    QList<QAction*> starts;
    for (VerifyPanel* panel : std::initializer_list<VerifyPanel*>{tests, exploring, sweeping, playtesting}) {
        connect(panel, &VerifyPanel::runOpened, this, &VerifyWorkspace::showRun);
        starts << panel->commands();
    }
    for (VerifyPanel* panel : std::initializer_list<VerifyPanel*>{tests, exploring})
        connect(panel, &VerifyPanel::finished, this, [this] {
            if (charts_->chart()) views_->setCurrentWidget(charts_);
        });
    connect(plots_, &SweepView::begun, this, [this] { views_->setCurrentWidget(plots_); });
    connect(playtesting, &VerifyPanel::finished, this, [this] { showRun(); });
    const auto showHeat = [this, playtesting](bool shown) {
        stage_->setUnderlay(shown ? &playtesting->heat() : nullptr,
                            shown ? playtesting->heat().legend() : QList<Legend::Entry>());
    };
    connect(playtesting, &PlaytestDock::heatChanged, stage_,
            [=] { showHeat(!playtesting->visibleRegion().isEmpty()); });
    connect(dock("playtest"), &QDockWidget::visibilityChanged, stage_, showHeat);

    const auto exporting = [this](const ActionSpec& spec, const QString& filter,
                                  const std::function<std::string()>& text) {
        return makeAction(this, spec, [=, this] {
            const std::string bytes = text();
            if (bytes.empty()) return emit failed(tr("There are no results to export yet."));
            const QString path = askSavePath(this, spec.text.chopped(1).remove('&'), {filter});
            if (!path.isEmpty()) write(path, [&] { return QByteArray::fromStdString(bytes); });
        });
    };
    editableCommands().exports = {
        exporting(
            {tr("&Test Results…"), tr("Write the results of the tests as JUnit XML")}, tr("JUnit XML (*.xml)"),
            [tests] {
                return tests->results().empty() ? "" : writeJUnit(std::array{TestSuite{"scenario", tests->results()}});
            }),
        exporting({tr("&Sweep…"), tr("Write a line for each run of the sweep")}, tr("CSV (*.csv)"), [this] {
            std::string text = plots_->rows().empty() ? "" : sweepCsvHeader(plots_->options());
            for (const SweepRow& row : plots_->rows())
                text += sweepCsvLine(plots_->options(), row);
            return text;
        })};
    editableCommands().view = zoomCommands(this, camera_) + stage_->viewCommands();
    editableCommands().run = {resetCommand(this, selection_.run())};
    addMenu(tr("Verif&y"), withSeparators(this, {checks_->commands() + parameters->commands(), starts}));
}

void VerifyWorkspace::sizeDocks() {
    resizeDocks({dock("checks"), dock("tests")}, {280, 340}, Qt::Horizontal);
    resizeDocks({dock("checks"), dock("parameters")}, {400, 220}, Qt::Vertical);
}

void VerifyWorkspace::showOpenedFile() {
    camera_.fit();
}

void VerifyWorkspace::showRun(Id<Chart> chart) {
    if (chart) charts_->showChart(chart);
    const bool showsChart = chart || (selection_.world().types.empty() && charts_->chart());
    views_->setCurrentWidget(showsChart ? static_cast<QWidget*>(charts_) : stage_);
}

bool VerifyWorkspace::showPlace(const Diagnostic& place) {
    if (place.item.as<Parameter>()) raiseDocks({"parameters"});
    if (!checks_->choose(place.item)) return static_cast<bool>(place.item.as<Parameter>());
    raiseDocks({"checks"});
    return true;
}

void VerifyWorkspace::showStatus() {
    QStringList parts;
    if (const auto agents = selection_.run().simulation().agentCount(); agents > 0)
        parts << tr("agents: %L1").arg(agents);
    emit statusChanged((parts + runStatus(document())).join("     "));
}

} // namespace gridwright
