// All that the chart has lately done and refused to do, in words. A double click goes back to that microstep.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/table_model.h"

#include <gridwright/world/charts/chart_inspection.h>

namespace gridwright {

class TraceDock : public QWidget {
    Q_OBJECT

public:
    explicit TraceDock(ChartRun& run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    ChartRun& run_;
    std::vector<FoldedEntry> rows_;
    DataTable* table_;
};

} // namespace gridwright
