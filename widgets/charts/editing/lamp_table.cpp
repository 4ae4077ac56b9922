#include "widgets/charts/editing/editing_docks.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_content.h>

#include <QToolBar>

namespace gridwright {

LampTable::LampTable(ChartSelection& selection)
    : selection_(selection), table_(new DataTable(
                                 tr("Lamps"), [this] { return selection_.chart().lamps.size(); }, columns(),
                                 tr("Add a lamp to show a variable on the Output panel."), 1)) {
    followFont(this, [this] { setFixedHeight(10 * fontMetrics().height()); });
    QAction* remove = makeAction(this, {tr("Remove Lamp"), tr("Remove the selected lamp"), "remove"}, [this] {
        selection_.edit(tr("Remove a lamp"), [row = table_->selectedRow()](Chart& chart) {
            chart.lamps.erase(row < 0 ? chart.lamps.end() - 1 : chart.lamps.begin() + row);
            return Status();
        });
    });
    addCommand({tr("Add La&mp"), tr("Add a lamp for the selected state, or for a variable"), "add"}, [this] { add(); });
    addCommand(remove);
    QToolBar* buttons = makeButtonRow(commands());
    buttons->setOrientation(Qt::Vertical);
    stackIn(this, Qt::Horizontal, {table_, buttons});
    const auto refresh = [this, remove] {
        table_->refresh();
        remove->setEnabled(table_->model()->rowCount() > 0);
    };
    connect(&selection, &ChartSelection::chartChanged, this, refresh);
    refresh();
}

std::vector<TableModel::Column> LampTable::columns() {
    const auto column = [this](const QString& title, const QString& tip, std::string ChartLamp::*member) {
        return TableModel::Column{.title = title,
                                  .tip = tip,
                                  .value = [=, this](int row) { return toQt(selection_.chart().lamps[row].*member); },
                                  .edit =
                                      [=, this](int row, const QVariant& value) {
                                          selection_.edit(tr("Change a lamp"), [&](Chart& chart) -> Status {
                                              QString text = value.toString().trimmed();
                                              if (member == &ChartLamp::colour) {
                                                  if (!QColor::isValidColorName(text))
                                                      return Error{
                                                          "write a colour as a name, such as red, or as #rrggbb"};
                                                  text = QColor(text).name();
                                              }
                                              chart.lamps[row].*member = text.toStdString();
                                              return {};
                                          });
                                      }};
    };
    TableModel::Column colour = column(tr("Hue"), tr("A name such as red, or #rrggbb"), &ChartLamp::colour);
    colour.text = [](int) { return QString(); };
    colour.icon = [this](int row) { return swatch(QColor(toQt(selection_.chart().lamps[row].colour))); };
    return {column(tr("Lamp"), tr("Its label. Double-click a cell to change it"), &ChartLamp::label),
            column(tr("Lit by"), tr("A variable, or any condition such as In('Open')"), &ChartLamp::expression), colour,
            column(tr("Group"), tr("The lamps of a group share a housing"), &ChartLamp::group)};
}

void LampTable::add() {
    selection_.edit(tr("Add a lamp"), [this](Chart& chart) {
        ChartLamp lamp{.colour = seriesColour(static_cast<int>(chart.lamps.size()) + 4).name().toStdString()};
        const auto offer = [&](std::string_view label, const std::string& expression) {
            if (!lamp.label.empty() || label.empty() ||
                std::ranges::count(chart.lamps, expression, &ChartLamp::expression) > 0)
                return;
            lamp.label = label;
            lamp.expression = expression;
        };
        const auto offerState = [&](const ChartState& state) { offer(state.name, concat("In('", state.name, "')")); };
        if (const ChartState* state = findById(chart.states, selection_.single().state)) offerState(*state);
        visitOwnElements(chart, [&](const Markup& element) {
            if (element.name == "data") offer(element.attributes["id"], std::string(element.attributes["id"]));
        });
        std::ranges::for_each(chart.states, offerState);
        if (lamp.label.empty()) lamp = {"lamp", "false", lamp.colour};
        chart.lamps.push_back(std::move(lamp));
        return Status();
    });
    selection_.select({});
    table_->selectRow(table_->model()->rowCount() - 1);
}

} // namespace gridwright
