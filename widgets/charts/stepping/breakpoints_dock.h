// The breakpoints on states and transitions, with their conditions.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class BreakpointsDock : public Panel {
    Q_OBJECT

public:
    explicit BreakpointsDock(ChartRun& run);

    QAction* toggleAction() const { return commands().front(); }

private:
    std::vector<TableModel::Column> columns();
    void toggle();
    void refresh();

    ChartRun& run_;
    DataTable* table_;
};

} // namespace gridwright
