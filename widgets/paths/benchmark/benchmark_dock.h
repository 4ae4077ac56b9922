// A benchmark's totals, its sortable rows and its charts. A click on a row or a point shows that query on the map.
#pragma once

#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"
#include "widgets/paths/benchmark/benchmark_run.h"

class QProgressBar;
class QTabWidget;

namespace gridwright {

class BenchmarkDock : public QWidget {
    Q_OBJECT

public:
    explicit BenchmarkDock(Document& document);

    const QList<QAction*>& commands() const { return commands_; }
    const BenchmarkRun& run() const { return run_; }

signals:
    /// Files are the application's business.
    void openRequested();
    void exportRequested();

    /// It has something to show, so it should come into sight.
    void wanted();
    void replayed(int search);

private:
    using Row = BenchmarkResults::Row;

    const BenchmarkResults& results() const { return run_.results(); }
    QWidget* makeTotals();
    QWidget* makeRows();
    Plot* makePlot(const QString& yLabel);
    void askForQueries();
    void refresh();
    void showProgress();
    void sortRows();
    void refreshPlots();
    void replay(Row row);
    void showSlowest();

    Document& document_;
    BenchmarkRun run_;
    std::vector<Row> rows_;
    std::vector<std::vector<Row>> plotted_; ///< By series and point.
    TableModel* totalsModel_ = nullptr;
    TableModel* rowsModel_ = nullptr;
    TableView* rowsTable_ = nullptr;
    QTabWidget* tables_;
    Plot* times_;
    Plot* expansions_;
    QProgressBar* progress_;
    QAction* cancel_;
    QAction* slowest_;
    QAction* export_;
    QList<QAction*> commands_;
};

} // namespace gridwright
