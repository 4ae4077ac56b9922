#include "widgets/schedule/time/time_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QLineEdit>
#include <QToolBar>

#include <algorithm>

namespace gridwright {

using namespace std::chrono_literals;

SnapshotsDock::SnapshotsDock(Document& document) : RunView(document, 200ms), name_(new QLineEdit) {
    const auto at = [this](int row) -> const Timeline::SnapshotInfo& { return frame().snapshots[row]; };
    table_ = makeTable(
        tr("Snapshots"), [this] { return frame().snapshots.size(); },
        {{tr("Snapshot"), tr("Double-click one to restore it"), [at](int row) { return toQt(at(row).name); }},
         {tr("Tick"), {}, [at](int row) { return qint64{at(row).tick}; }, 0},
         {tr("Time"), tr("In unscaled seconds"), [at](int row) { return toSeconds(at(row).time); }, 2}},
        tr("Take a snapshot to come back to this moment, whatever you do next."));
    describeField(name_, tr("Snapshot name"), tr("The name for the next snapshot"));
    name_->setPlaceholderText(tr("Name"));

    addCommand({tr("Ta&ke Snapshot"), tr("Keep this moment of the run under a name"), "snapshot", Qt::CTRL | Qt::Key_K},
               [this] { take(); });
    restore_ = addCommand({tr("Rest&ore Snapshot"), tr("Go back to the selected snapshot"), "undo"},
                          [this] { run().pauseAndSend(command::RestoreSnapshot{selected_}); });
    remove_ = addCommand({tr("Re&move Snapshot"), tr("Forget the selected snapshot"), "remove"},
                         [this] { run().send(command::RemoveSnapshot{selected_}); });
    stackIn(this, Qt::Vertical, {table_, stacked(Qt::Horizontal, {name_, makeButtonRow(commands())})});
    connect(name_, &QLineEdit::returnPressed, this, &SnapshotsDock::take);
    connect(table_, &QTableView::activated, restore_, &QAction::trigger);
    connect(table_, &TableView::rowSelected, this, [this, at](int row) {
        selected_ = at(row).name;
        enableCommands();
    });
    connect(&document, &Document::replaced, this, [this] {
        name_->clear();
        selected_.clear();
    });
    enableCommands();
}

void SnapshotsDock::refresh() {
    const QSignalBlocker blocker(table_);
    refreshTables();
    const auto& snapshots = frame().snapshots;
    const auto found = std::ranges::find(snapshots, selected_, &Timeline::SnapshotInfo::name);
    selectQuietly(*table_, found == snapshots.end() ? -1 : static_cast<int>(found - snapshots.begin()));
    enableCommands();
}

void SnapshotsDock::take() {
    run().send(command::TakeSnapshot{name_->text().trimmed().toStdString()});
    name_->clear();
    bringForward();
}

void SnapshotsDock::enableCommands() {
    restore_->setEnabled(table_->selectedRow() >= 0);
    remove_->setEnabled(table_->selectedRow() >= 0);
}

} // namespace gridwright
