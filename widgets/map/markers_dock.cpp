#include "widgets/map/map_docks.h"

#include "widgets/kit/text.h"
#include "widgets/map/marker_tool.h"

#include <QToolBar>

namespace gridwright {

MarkersDock::MarkersDock(Document& document, QAction* place) : document_(document) {
    table_ = new DataTable(
        tr("Markers"), [this] { return markers().size(); },
        {{.title = tr("Marker"),
          .tip = tr("Queries and scripts can use its name for a place. Double-click to rename it."),
          .value = [this](int row) { return toQt(markers()[row].name); },
          .edit = [this](int row, const QVariant& name) { rename(row, name.toString()); }},
         {.title = tr("Cell"),
          .tip = tr("Drag it with the Marker tool, or double-click to type x,y"),
          .value = [this](int row) { return toQt(toString(markers()[row].cell)); },
          .edit = [this](int row, const QVariant& text) { moveTo(row, text.toString()); }}},
        tr("Name a cell with the Marker tool (M)."));
    remove_ = makeAction(this, {tr("Remove Mar&ker"), tr("Remove the marker that is selected in the table"), "remove"},
                         [this] { removeMarker(document_, table_->selectedRow()); });
    stackIn(this, Qt::Vertical, {table_, makeButtonRow({place, remove_})});

    connect(table_, &TableView::rowSelected, this, [this](int row) {
        remove_->setEnabled(true);
        if (row < std::ssize(markers())) emit cellChosen(markers()[row].cell);
    });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MarkerList)) refresh();
    });
    document.session().keep("marker", *table_);
    refresh();
}

void MarkersDock::refresh() {
    const QSignalBlocker blocker(table_);
    table_->refresh();
    remove_->setEnabled(table_->selectedRow() >= 0);
}

void MarkersDock::rename(int marker, const QString& name) {
    const std::string wanted = name.trimmed().toStdString();
    if (wanted == markers()[marker].name) return;
    // A name such as 3,4 would always be read as a cell.
    if (wanted.empty() || parseCell(wanted) || std::ranges::count(markers(), wanted, &Marker::name) > 0)
        return emit document_.rejected(tr("A marker needs a name of its own."));
    Markers changed = markers();
    changed[marker].name = wanted;
    document_.submit(tr("Rename a marker"), SetMarkers{std::move(changed)});
}

void MarkersDock::moveTo(int marker, const QString& place) {
    const auto cell = document_.map().locate(place.toStdString());
    if (!cell) return emit document_.rejected(tr("Write a cell as x,y, such as 3,4."));
    Markers changed = markers();
    changed[marker].cell = *cell;
    document_.submit(tr("Move a marker"), SetMarkers{std::move(changed)});
}

} // namespace gridwright
