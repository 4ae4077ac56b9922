// The results of a sweep: a plot for each measure, and a list of the runs.
#pragma once

#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"

#include <gridwright/verify/sweep.h>

#include <QElapsedTimer>

class QGridLayout;
class QLabel;

namespace gridwright {

class SweepView : public QWidget, public Printable {
    Q_OBJECT

public:
    SweepView();

    /// For a dock to show.
    QWidget* runList() const { return list_; }
    const SweepOptions& options() const { return options_; }
    const std::vector<SweepRow>& rows() const { return rows_; }

    /// Drops the rows, and makes an empty plot for each measure.
    void begin(const SweepOptions& options);
    /// The plots follow, but not so often that they hold the window up.
    void addRows(std::vector<SweepRow> rows);
    void plotNow();

    void print(QPaintDevice& device) override;

signals:
    void begun();
    void runChosen(const gridwright::SweepRow& row);

private:
    /// A plot, and the row that each point of each of its series stands for.
    struct Graph {
        Plot* plot;
        std::vector<std::vector<std::size_t>> rows;
    };

    /// The axis that runs along the plots: the last that has several values. With none, the seed does.
    std::optional<std::size_t> plottedAxis() const;
    void plot(std::size_t measure);
    QString describeRun(const SweepRow& row) const;

    SweepOptions options_;
    std::vector<SweepRow> rows_;
    std::vector<Graph> graphs_;
    QGridLayout* grid_;
    QLabel* caption_;
    DataTable* list_;
    QElapsedTimer sincePlotted_;
    qint64 plottingMs_ = 0;
};

} // namespace gridwright
