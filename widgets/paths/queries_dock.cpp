#include "widgets/paths/search_docks.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/scenario/references.h>

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>
#include <QToolBar>

namespace gridwright {

QueriesDock::QueriesDock(Document& document)
    : document_(document), table_(new DataTable(
                               tr("Queries"), [this] { return document_.scenario().paths.queries.size(); }, columns())),
      profile_(new QComboBox), size_(makeSpinBox(1, maxAgentSize, 1, tr("The agent's width in cells"))),
      partial_(new QCheckBox(tr("Partial"))) {
    connect(table_, &TableView::rowSelected, this,
            [this](int row) { document_.selectQuery(document_.scenario().paths.queries[row].id); });

    profile_->setToolTip(tr("The movement profile"));
    profile_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    size_->setPrefix(tr("size "));
    partial_->setToolTip(tr("If the goal cannot be reached, go as near as possible"));
    connect(profile_, &QComboBox::activated, this, [this] {
        change(document_.query(), tr("Change the profile"),
               [&](Query& query) { query.profile = {profile_->currentData().toUInt()}; });
    });
    connect(size_, &QSpinBox::valueChanged, this, [this](int size) {
        change(document_.query(), tr("Change the agent's size"), [&](Query& query) { query.agentSize = size; });
    });
    connect(partial_, &QCheckBox::clicked, this, [this](bool partial) {
        change(document_.query(), tr("Change partial paths"), [&](Query& query) { query.partial = partial; });
    });

    remove_ = makeAction(this, {tr("Remove Quer&y"), tr("Remove the selected query"), "remove"}, [this] { remove(); });
    restart_ = makeAction(this,
                          {tr("&Restart"), tr("Clear the start and the goal, so that two clicks place them anew"),
                           "restart", Qt::CTRL | Qt::Key_R},
                          [this] {
                              change(document_.query(), tr("Restart"), [](Query& query) {
                                  query.start = query.goal = std::nullopt;
                                  query.via.clear();
                              });
                              emit stopsCleared();
                          });
    betweenMarkers_ =
        makeAction(this, {tr("Between Mar&kers…"), tr("Start and end the query at markers of the map"), "endpoints"},
                   [this] { chooseMarkers(); });
    addCommand(restart_);
    addCommand({tr("Add &Query"), tr("Add a query"), "add"}, [this] { add(); });
    addCommand(remove_);
    addCommand({tr("Movement &Profiles…"), tr("Edit the movement profiles"), "options"},
               [this] { editProfiles(this, document_); });
    addCommand(betweenMarkers_);
    stackIn(this, Qt::Vertical,
            {table_, stacked(Qt::Horizontal, {profile_, size_, partial_}), makeButtonRow(commands().mid(1))});

    connect(&document, &Document::querySelected, this, &QueriesDock::refresh);
    connect(&document, &Document::changed, this, [this](Change changed) {
        if (changed.touchesAny({Aspect::Paths, Aspect::MarkerList})) refresh();
    });
    refresh();
}

std::vector<TableModel::Column> QueriesDock::columns() {
    const auto at = [this](int row) -> const Query& { return document_.scenario().paths.queries[row]; };
    const auto end = [=, this](const QString& title, std::optional<Cell> Query::*member) -> TableModel::Column {
        return {.title = title,
                .tip = tr("Drag it on the map, or double-click to type x,y or a marker's name"),
                .value = [=](int row) { return at(row).*member ? toQt(toString(*(at(row).*member))) : QString(); },
                .edit =
                    [=, this](int row, const QVariant& text) {
                        const auto cell = document_.map().locate(text.toString().toStdString());
                        if (!cell && !text.toString().isEmpty())
                            return emit document_.rejected(tr("Write a cell as x,y, such as 3,4, or a marker's name."));
                        change(at(row), tr("Move a stop"), [&](Query& query) { query.*member = cell; });
                    }};
    };
    return {{.title = tr("Query"),
             .tip = tr("Click one to show it. Double-click to rename it."),
             .value = [=](int row) { return toQt(at(row).name); },
             .edit =
                 [=, this](int row, const QVariant& name) {
                     change(at(row), tr("Rename a query"),
                            [&](Query& query) { query.name = name.toString().toStdString(); });
                 }},
            end(tr("Start"), &Query::start),
            end(tr("Goal"), &Query::goal),
            {tr("Via"), tr("Waypoints. With the Start and Goal tool, Ctrl+click adds one; a right click removes it."),
             [=](int row) { return static_cast<int>(at(row).via.size()); }, 0}};
}

void QueriesDock::refresh() {
    const Paths& paths = document_.scenario().paths;
    const Query& query = document_.query();
    const QSignalBlocker tableBlocker(table_);
    const QSignalBlocker sizeBlocker(size_);
    table_->refresh();
    if (const auto row = static_cast<int>(&query - paths.queries.data()); table_->selectedRow() != row)
        table_->selectRow(row);
    profile_->clear();
    profile_->addItem(toQt(Profile().name), 0U);
    for (const Profile& profile : paths.profiles)
        profile_->addItem(toQt(profile.name), profile.id.value);
    profile_->setCurrentIndex(profile_->findData(query.profile.value));
    size_->setValue(query.agentSize);
    partial_->setChecked(query.partial);
    remove_->setEnabled(paths.queries.size() > 1);
    betweenMarkers_->setEnabled(!document_.map().markers->empty());
}

void QueriesDock::change(Query query, const QString& name, const std::function<void(Query&)>& modify) {
    const Query before = query;
    modify(query);
    if (query.name == before.name && query != before) query.expected.reset(); // That cost was for the old query.
    document_.submit(name, SetQuery{std::move(query)});
}

void QueriesDock::chooseMarkers() {
    const Shared<Markers> markers = document_.map().markers;
    QStringList names{tr("(as it is)")};
    for (const Marker& marker : *markers)
        names << QString("%1  (%2)").arg(toQt(marker.name), toQt(toString(marker.cell)));
    FormDialog dialog(this, tr("Between Markers"));
    const QComboBox* start = dialog.addChoice(tr("&Start"), names, 0);
    const QComboBox* goal = dialog.addChoice(tr("&Goal"), names, 0);
    if (dialog.exec() != QDialog::Accepted) return;
    change(document_.query(), tr("Move the stops to markers"), [&](Query& query) {
        for (const auto& [choice, end] : {std::pair{start, &query.start}, {goal, &query.goal}})
            if (choice->currentIndex() > 0) *end = (*markers)[choice->currentIndex() - 1].cell;
    });
}

void QueriesDock::add() {
    Paths paths = document_.scenario().paths;
    const Id<Query> id = unusedId(document_.scenario(), paths.queries);
    paths.queries.push_back({id, tr("query %1").arg(paths.queries.size() + 1).toStdString()});
    if (!document_.submit(tr("Add a query"), SetPaths{std::move(paths)})) return;
    document_.selectQuery(id);
    emit stopsCleared();
}

void QueriesDock::remove() {
    Paths paths = document_.scenario().paths;
    std::erase_if(paths.queries, [id = document_.query().id](const Query& query) { return query.id == id; });
    document_.submit(tr("Remove a query"), SetPaths{std::move(paths)});
}

} // namespace gridwright
