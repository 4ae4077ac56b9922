// The breakpoints on states and transitions, with their conditions.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class BreakpointsDock : public QWidget {
    Q_OBJECT

public:
    explicit BreakpointsDock(ChartRun& run);

    const QList<QAction*>& commands() const { return commands_; }
    QAction* toggleAction() const { return commands_.front(); }

private:
    std::vector<TableModel::Column> columns();
    void toggle();
    void refresh();

    ChartRun& run_;
    DataTable* table_;
    QList<QAction*> commands_;
};

} // namespace gridwright
