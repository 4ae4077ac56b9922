// The base of the views of the live run. It skips refreshes while hidden, and limits their rate while the run plays.
#pragma once

#include "widgets/document/live_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

#include <gridwright/base/text.h>
#include <gridwright/scenario/references.h>

namespace gridwright {

class RunView : public Panel {
    Q_OBJECT

public:
    /// While the run plays, it is refreshed at most once in `gap`.
    RunView(Document& document, std::chrono::milliseconds gap);

protected:
    /// Called after `shown()` or the document has changed.
    virtual void refresh() { refreshTables(); }
    void refreshSoon();

    Document& document() const { return document_; }
    const Scenario& scenario() const { return document_.scenario(); }
    const Schedule& definitions() const { return scenario().schedule; }
    bool submit(const QString& name, Edit edit) { return document_.submit(name, std::move(edit)); }
    LiveRun& run() const { return run_; }
    /// The frame as of the last refresh, which stays alive until the next.
    const RunFrame& frame() const { return frame_; }
    const Simulation& shown() const { return *frame_.simulation; }

    /// A table that `refreshTables` brings up to date. `name` is its accessible name.
    DataTable* makeTable(const QString& name, std::function<std::size_t()> countRows,
                         std::vector<TableModel::Column> columns, const QString& hint, int stretched = 0);
    void refreshTables();

    void paintEvent(QPaintEvent* event) override;

private:
    void refreshIfVisible();

    Document& document_;
    LiveRun& run_;
    RunFrame frame_;
    QList<DataTable*> tables_;
    QTimer timer_;
    std::chrono::milliseconds gap_;
    std::chrono::steady_clock::time_point nextRefresh_;
    bool stale_ = true;
};

/// Selects a row and makes it current, or with -1 none, without scrolling to it or emitting `rowSelected`.
void selectQuietly(TableView& table, int row);

/// Calls `choose` with a row that is clicked, or on which Enter is pressed.
void onRowChosen(TableView& table, const std::function<void(int row)>& choose);

/// `content` under a heading, which is its first child label.
QWidget* titled(const QString& title, QWidget* content);

/// Gives a field its accessible name and its tooltip.
void describeField(QWidget* field, const QString& name, const QString& tip);

/// A new item for one of the scenario's lists, with a name such as "clock 3" that none there has.
template <typename Item>
Item newItem(const Scenario& scenario, const std::vector<Item>& items) {
    Item item{unusedId(scenario, items)};
    std::size_t number = items.size();
    do
        item.name = concat(Item::kind, ' ', ++number);
    while (std::ranges::count(items, item.name, &Item::name) > 0);
    return item;
}

} // namespace gridwright
