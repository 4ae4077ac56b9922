#include "widgets/document/run_view.h"

#include <QLabel>

namespace gridwright {
namespace {

using Clock = std::chrono::steady_clock;

/// While the run plays, refreshes are at least this many times as far apart as the last one took.
constexpr int idleRatio = 8;

} // namespace

RunView::RunView(Document& document, std::chrono::milliseconds gap)
    : document_(document), run_(LiveRun::of(document)), frame_(run_.frame()), gap_(gap) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &RunView::refreshIfVisible);
    connect(&run_, &LiveRun::advanced, this, &RunView::refreshSoon);
    connect(&document, &Document::changed, this, &RunView::refreshSoon);
}

void RunView::refreshSoon() {
    using std::chrono::milliseconds;
    stale_ = true;
    const auto delay = std::chrono::ceil<milliseconds>(nextRefresh_ - Clock::now());
    timer_.start(run_.isPlaying() ? std::max(delay, milliseconds{}) : milliseconds{});
}

/// Qt counts a dock behind another's tab as visible, so only a paint event tells that it has come forward.
void RunView::paintEvent(QPaintEvent* /*event*/) {
    if (stale_ && !timer_.isActive()) refreshSoon();
}

void RunView::refreshIfVisible() {
    if (visibleRegion().isEmpty()) return;
    const auto start = Clock::now();
    stale_ = false;
    frame_ = run_.frame();
    refresh();
    nextRefresh_ = start + std::max<Clock::duration>(gap_, (Clock::now() - start) * idleRatio);
}

DataTable* RunView::makeTable(const QString& name, std::function<std::size_t()> countRows,
                              std::vector<TableModel::Column> columns, const QString& hint, int stretched) {
    auto* table = new DataTable(name, std::move(countRows), std::move(columns), hint, stretched);
    table->setMinimumSize(60, 48);
    tables_ << table;
    return table;
}

void RunView::refreshTables() {
    for (DataTable* table : tables_)
        table->refresh();
}

void selectQuietly(TableView& table, int row) {
    if (table.selectedRow() == row) return;
    const QSignalBlocker blocker(table);
    const bool scrolls = table.hasAutoScroll();
    table.setAutoScroll(false);
    // The current row moves too, so that the arrow keys go on from there.
    table.selectionModel()->setCurrentIndex(table.model()->index(row, std::max(table.currentIndex().column(), 0)),
                                            QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (row < 0) table.selectionModel()->clearSelection();
    table.setAutoScroll(scrolls);
}

void onRowChosen(TableView& table, const std::function<void(int row)>& choose) {
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        QObject::connect(&table, signal, &table, [choose](const QModelIndex& index) { choose(index.row()); });
}

void describeField(QWidget* field, const QString& name, const QString& tip) {
    field->setAccessibleName(name);
    field->setToolTip(tip);
}

QWidget* titled(const QString& title, QWidget* content) {
    QLabel* heading = makePlainLabel(title);
    heading->setWordWrap(false);
    heading->setIndent(3);
    QFont bold;
    bold.setBold(true);
    heading->setFont(bold);
    return stacked(Qt::Vertical, {heading, content}, 1);
}

} // namespace gridwright
