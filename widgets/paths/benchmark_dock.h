// A benchmark's totals, its sortable rows and its charts. A click on a row or a point shows that query on the map.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/job.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"

#include <gridwright/search/benchmark.h>

class QProgressBar;
class QTabWidget;

namespace gridwright {

class BenchmarkDock : public Panel {
    Q_OBJECT

public:
    explicit BenchmarkDock(Document& document);

    const BenchmarkResults& results() const { return results_; }
    const Job& job() const { return job_; }

signals:
    /// The application opens and saves the files.
    void openRequested();
    void exportRequested();

    void showRequested();
    void replayed(int search);

private:
    using Row = BenchmarkResults::Row;

    QWidget* makeTotals();
    QWidget* makeRows();
    Plot* makePlot(const QString& yLabel);
    void generateQueries();
    void start();
    void refresh();
    void showProgress();
    void sortRows();
    void refreshPlots();
    void replay(Row row);
    void showSlowest();

    Document& document_;
    BenchmarkResults results_;
    std::vector<Id<Query>> queryIds_; ///< Of the results' queries.
    QStringList titles_;
    QList<QColor> colours_; ///< Of the results' searches.
    std::vector<Row> rows_;
    std::vector<std::vector<Row>> plotted_; ///< By series and point.
    DataTable* totalsTable_ = nullptr;
    DataTable* rowsTable_ = nullptr;
    QTabWidget* tables_;
    Plot* times_;
    Plot* expansions_;
    QProgressBar* progress_;
    QAction* cancel_;
    QAction* slowest_;
    QAction* export_;
    Job job_;
};

} // namespace gridwright
