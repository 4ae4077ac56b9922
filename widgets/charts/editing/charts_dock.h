// The scenario's charts: choose, add, rename and remove them.
#pragma once

#include "widgets/charts/view/chart_selection.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class ChartsDock : public Panel {
    Q_OBJECT

public:
    /// `fileActions` get buttons beside its own.
    ChartsDock(ChartSelection& selection, const QList<QAction*>& fileActions);

    QAction* newAction() const { return commands().front(); }

private:
    std::vector<TableModel::Column> columns();
    void add();
    void refresh();

    ChartSelection& selection_;
    DataTable* table_;
};

} // namespace gridwright
