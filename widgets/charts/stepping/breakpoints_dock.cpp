#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"

#include <QToolBar>

namespace gridwright {

BreakpointsDock::BreakpointsDock(ChartRun& run)
    : run_(run), table_(new DataTable(
                     tr("Breakpoints"), [this] { return run_.breakpoints().size(); }, columns(),
                     tr("Select a state or a transition, and press F9 to pause there."), 1)) {
    table_->setMinimumHeight(60);
    onRowChosen(*table_, [this](int row) {
        const RunBreakpoint point = run_.breakpoints()[row];
        run_.selection().selectChart(point.chart.chart);
        run_.selection().jumpTo({point.at.state, point.at.transition});
    });
    addCommand({tr("Toggle Brea&kpoint"),
                tr("Pause when the selected state is entered, or the selected transition taken"), "chart-breakpoint",
                Qt::Key_F9},
               [this] { toggle(); });
    addCommand({tr("Remove All Breakpoints"), tr("Remove the breakpoints of every chart"), "close"},
               [this] { run_.setBreakpoints({}); });
    QAction* onlyShown =
        addCommand(makeToggle(this,
                              {tr("Pause Only for This Agent"),
                               tr("Let other agents pass the breakpoints of the brain that is shown"), "agent"},
                              [this](bool only) { run_.setPausesOnlyForShownAgent(only); }));
    run.selection().document().session().keep("chart-breakpoints-only-shown", onlyShown);
    connect(&run, &ChartRun::updated, onlyShown, [this, onlyShown] { onlyShown->setEnabled(run_.isBrain()); });
    stackIn(this, Qt::Vertical, {table_, makeButtonRow(commands())});
    connect(&run.live(), &LiveRun::breakpointsChanged, this, &BreakpointsDock::refresh);
    connect(&run.selection(), &ChartSelection::chartChanged, this, &BreakpointsDock::refresh);
    connect(&run.selection(), &ChartSelection::partsChanged, this, &BreakpointsDock::refresh);
    refresh();
}

std::vector<TableModel::Column> BreakpointsDock::columns() {
    const auto place = [this](int row) {
        const RunBreakpoint& point = run_.breakpoints()[row];
        const Chart* chart = findById(run_.selection().document().scenario().charts, point.chart.chart);
        if (!chart) return QString();
        const QString name = nameOf(*chart, {point.at.state, point.at.transition});
        return point.chart.chart == run_.chart().chart ? name : toQt(chart->name) + ": " + name;
    };
    const auto condition = [this](int row) { return toQt(run_.breakpoints()[row].at.condition); };
    return {{tr("Pause at"), tr("Click one to go there"), place},
            {.title = tr("If"),
             .tip = tr("Double-click to type a condition, such as count > 3"),
             .value = condition,
             .text = [condition](int row) { return condition(row).isEmpty() ? tr("always") : condition(row); },
             .edit =
                 [this](int row, const QVariant& text) {
                     std::vector<RunBreakpoint> points = run_.breakpoints();
                     points[row].at.condition = text.toString().trimmed().toStdString();
                     run_.setBreakpoints(std::move(points));
                 }}};
}

void BreakpointsDock::toggle() {
    const ChartParts& parts = run_.selection().parts();
    std::vector<RunBreakpoint> points = run_.breakpoints();
    const auto isSelected = [&](const RunBreakpoint& point) {
        return point.chart.chart == run_.chart().chart && parts.contains({point.at.state, point.at.transition});
    };
    if (std::erase_if(points, isSelected) == 0)
        for (const ChartPart part : parts)
            points.push_back({run_.chart(), {part.state, part.transition}});
    run_.setBreakpoints(std::move(points));
}

void BreakpointsDock::refresh() {
    table_->refresh();
    commands()[0]->setEnabled(!run_.selection().parts().empty());
    commands()[1]->setEnabled(!run_.breakpoints().empty());
}

} // namespace gridwright
