#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QScrollBar>

namespace gridwright {
namespace {

constexpr std::size_t maxTraceRows = 1000;

QColor colourOf(const ChartNote& note) {
    using enum ChartNote::Kind;
    if (note.kind == Error || note.kind == Halted) return problemColour();
    if (note.kind == NoMatch || note.kind == GuardFalse || note.kind == Lost)
        return seriesColour(3).darker(isDarkTheme() ? 85 : 150);
    return {};
}

QString describeRow(const Chart& chart, const FoldedEntry& row) {
    QString text = toQt(describeNote(chart, row.entry.note));
    if (row.count == 1) return text;
    // The count comes first, where a narrow dock does not cut it off.
    return (row.countIsPartial ? tr("(at least %1 times) %2") : tr("(%1 times) %2"))
        .arg(QString::number(row.count), text);
}

} // namespace

TraceDock::TraceDock(ChartRun& run)
    : run_(run),
      table_(new DataTable(
          tr("Trace"), [this] { return rows_.size(); },
          {{tr("Seconds"), {}, [this](int row) { return toSeconds(rows_[row].entry.time); }, 3},
           {tr("Microstep"), {}, [this](int row) { return static_cast<double>(rows_[row].entry.moment.microstep); }, 0},
           {tr("What happened"), tr("Double-click a line, or press Return, to go back to it"),
            [this](int row) {
                const ChartNote& note = rows_[row].entry.note;
                const QString text = describeRow(run_.selection().chart(), rows_[row]);
                return (note.external ? "" : "    ") + (note.invoked ? tr("(invoked) %1").arg(text) : text);
            }}},
          tr("What the chart does is listed here."), 2)) {
    table_->setRowData(Qt::ForegroundRole, [this](int row) {
        const QColor colour = colourOf(rows_[row].entry.note);
        return colour.isValid() ? colour : QVariant();
    });
    stackIn(this, Qt::Vertical, {table_});
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        const ChartNote& note = rows_[index.row()].entry.note;
        if (!note.invoked) run_.selection().jumpTo({note.state, note.transition});
    });
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) {
        run_.live().pauseAndSend(command::SeekMoment{rows_[index.row()].entry.moment});
    });
    connect(&run, &ChartRun::updated, this, &TraceDock::refresh);
}

void TraceDock::showEvent(QShowEvent* /*event*/) {
    refresh();
    table_->scrollToBottom();
}

void TraceDock::refresh() {
    if (!isVisible()) return;
    std::vector<FoldedEntry> rows = foldedChartHistory(run_.live().simulation(), run_.chart(), maxTraceRows);
    if (rows == rows_) return;
    const bool following = table_->verticalScrollBar()->value() >= table_->verticalScrollBar()->maximum() - 1;
    rows_ = std::move(rows);
    table_->refresh();
    if (following) table_->scrollToBottom();
}

} // namespace gridwright
