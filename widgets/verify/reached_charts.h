// One of the scenario's charts as the live run has it, with the parts that tests or an exploration did not reach.
#pragma once

#include "widgets/document/run_view.h"

#include <gridwright/chart/runtime/chart_coverage.h>

class QComboBox;

namespace gridwright {

class ChartCanvas;

class ReachedCharts : public RunView {
    Q_OBJECT

public:
    using Unreached = std::map<Id<Chart>, UnreachedParts>;

    explicit ReachedCharts(Document& document);

    /// None if the scenario has no chart.
    Id<Chart> chart() const { return shown_; }
    void showChart(Id<Chart> chart);
    /// A list of the charts that always agrees with `chart`.
    QComboBox* makeChooser();
    /// `meaning` goes in the legend. The marks stay until a chart is edited.
    void setUnreached(Unreached unreached, const QString& meaning);

signals:
    void listChanged();

protected:
    void refresh() override;

private:
    void follow();

    ChartCanvas* canvas_;
    Id<Chart> shown_;
    Chart drawn_;
    Unreached unreached_;
};

} // namespace gridwright
