#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/script/program.h>

#include <QAbstractItemDelegate>
#include <QLineEdit>
#include <QToolBar>

namespace gridwright {

VariablesDock::VariablesDock(ChartRun& run)
    : run_(run), table_(new DataTable(
                     tr("Variables"), [this] { return rows_.size(); }, columns(),
                     tr("Add a variable for guards, actions and lamps to use."), 1)) {
    table_->setMinimumHeight(60);
    QAction* remove = makeAction(this, {tr("Remove Variable"), tr("Remove the selected variable"), "remove"}, [this] {
        run_.selection().edit(tr("Remove a variable"), [name = rows_[table_->selectedRow()].name](Chart& chart) {
            removeChartVariable(chart, name);
            return Status();
        });
    });
    const auto enable = [this, remove] {
        remove->setEnabled(table_->selectedRow() >= 0 && table_->selectedRow() < std::ssize(declared_));
    };
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    addCommand({tr("Add &Variable…"), tr("Declare a variable in the chart"), "add"}, [this] { add(); });
    addCommand(remove);
    stackIn(this, Qt::Vertical, {table_, makeButtonRow(commands())});

    const auto follow = [this, enable] {
        // What is being typed belongs to the rows as they were.
        if (QWidget* editor = table_->indexWidget(table_->currentIndex()))
            emit table_->itemDelegate()->closeEditor(editor);
        readDeclarations();
        refresh();
        enable();
    };
    connect(&run.selection(), &ChartSelection::chartChanged, this, follow, Qt::QueuedConnection);
    connect(&run, &ChartRun::updated, this, &VariablesDock::refresh);
    connect(table_->itemDelegate(), &QAbstractItemDelegate::closeEditor, this, &VariablesDock::refresh,
            Qt::QueuedConnection);
    follow();
}

std::vector<TableModel::Column> VariablesDock::columns() {
    return {{tr("Variable"), {}, [this](int row) { return toQt(rows_[row].name); }},
            {.title = tr("Now"),
             .tip = tr("Double-click to change it in this run. The file stays as it is"),
             .value = [this](int row) { return rows_[row].value; },
             .edit =
                 [this](int row, const QVariant& text) {
                     if (text != rows_[row].value) run_.setVariable(rows_[row].name, text.toString());
                 }},
            {.title = tr("At first"),
             .tip = tr("Double-click to change what the chart starts with"),
             .value = [this](int row) { return rows_[row].initial.value_or(QString()); },
             .text =
                 [this](int row) {
                     return table_->fontMetrics().elidedText(rows_[row].initial.value_or(QString()).simplified(),
                                                             Qt::ElideRight, 70);
                 },
             .edit =
                 [this](int row, const QVariant& text) {
                     if (text == rows_[row].initial.value_or(QString())) return;
                     run_.selection().edit(tr("Change a variable"), [&, name = rows_[row].name](Chart& chart) {
                         setChartVariable(chart, name,
                                          text.toString().isEmpty() ? "undefined" : text.toString().toStdString());
                         return Status();
                     });
                 }}};
}

void VariablesDock::readDeclarations() {
    declared_.clear();
    std::set<std::string_view> names;
    visitOwnElements(run_.selection().chart(), [&](const Markup& element) {
        if (element.name != "data" || !names.insert(element.attributes["id"]).second) return;
        const std::string initial = concat(element.attributes["expr"], trimmed(element.innerText()));
        declared_.push_back({std::string(element.attributes["id"]), {}, toQt(initial)});
    });
}

void VariablesDock::refresh() {
    if (table_->indexWidget(table_->currentIndex())) return; // New values would wipe out what is being typed.
    std::vector<Row> rows = declared_;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < declared_.size(); ++i)
        places.emplace(declared_[i].name, i);
    for (const ChartVariable& variable : run_.view().variables) {
        const auto place = places.find(variable.name);
        (place == places.end() ? rows.emplace_back(Row{variable.name}) : rows[place->second]).value =
            toQt(variable.value);
    }
    if (rows == rows_) return;
    rows_ = std::move(rows);
    table_->refresh();
}

void VariablesDock::add() {
    FormDialog dialog(this, tr("Add Variable"));
    QLineEdit* name = dialog.add(tr("&Name"), new QLineEdit);
    QLineEdit* initial = dialog.add(tr("&First value"), new QLineEdit("0"));
    const auto check = [&]() -> Status {
        if (!script::isVariableName(name->text().trimmed().toStdString()))
            return Error{"start the name with a letter, use letters, digits and _, and avoid the language's own words"};
        if (std::ranges::count(declared_, name->text().trimmed().toStdString(), &Row::name) > 0)
            return Error{"the chart already has that variable"};
        return {};
    };
    dialog.setValidator(check);
    if (dialog.exec() != QDialog::Accepted) return;
    run_.selection().edit(tr("Add a variable"), [&](Chart& chart) {
        setChartVariable(chart, name->text().trimmed().toStdString(),
                         initial->text().isEmpty() ? "undefined" : initial->text().toStdString());
        return Status();
    });
}

} // namespace gridwright
