#include "widgets/charts/editing/editing_docks.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"

#include <gridwright/chart/editing/chart_edit.h>

#include <QHeaderView>
#include <QToolBar>

namespace gridwright {

ChartsDock::ChartsDock(ChartSelection& selection, const QList<QAction*>& fileActions)
    : selection_(selection), table_(new DataTable(
                                 tr("Charts"), [this] { return selection_.document().scenario().charts.size(); },
                                 columns(), tr("No charts yet."))) {
    table_->horizontalHeader()->hide();
    table_->setMinimumHeight(2 * table_->verticalHeader()->defaultSectionSize());
    connect(table_, &TableView::rowSelected, this,
            [this](int row) { selection_.selectChart(selection_.document().scenario().charts[row].id); });
    addCommand({tr("Ne&w Chart"), tr("Add a chart with one state"), "add"}, [this] { add(); });
    addCommand({tr("&Remove Chart"), tr("Remove the selected chart from the scenario"), "remove"},
               [this] { selection_.document().submit(tr("Remove a chart"), removeItem(selection_.chart().id)); });
    addCommand({tr("Rename &Chart"), tr("Type a new name for the selected chart")}, [this] {
        bringForward();
        table_->edit(table_->model()->index(table_->selectedRow(), 0));
    });
    stackIn(this, Qt::Vertical, {table_, makeButtonRow(commands().mid(0, 2) + fileActions)});
    connect(&selection, &ChartSelection::chartChanged, this, &ChartsDock::refresh);
    refresh();
}

std::vector<TableModel::Column> ChartsDock::columns() {
    const auto at = [this](int row) -> const Chart& { return selection_.document().scenario().charts[row]; };
    return {{.title = tr("Chart"),
             .value = [=](int row) { return toQt(at(row).name); },
             .edit =
                 [=, this](int row, const QVariant& name) {
                     Chart renamed = at(row);
                     renamed.name = name.toString().trimmed().toStdString();
                     selection_.document().submit(tr("Rename a chart"), putItem(std::move(renamed)));
                 }},
            {.title = tr("States"), .value = [=](int row) {
                 const std::size_t count = at(row).states.size() - 1;
                 return count == 1 ? tr("1 state") : tr("%1 states").arg(count);
             }}};
}

void ChartsDock::add() {
    Chart chart;
    if (addState(chart, chart.root().id, StateKind::State, {}, ChartRect{0, 0, 100, 40}))
        selection_.add(tr("Add a chart"), std::move(chart));
}

void ChartsDock::refresh() {
    table_->refresh();
    const bool any = table_->model()->rowCount() > 0;
    selectQuietly(*table_,
                  any ? static_cast<int>(&selection_.chart() - selection_.document().scenario().charts.data()) : -1);
    for (QAction* action : commands().mid(1))
        action->setEnabled(any);
}

} // namespace gridwright
