// Edits the lamps that the selected chart lights on the output panel.
#pragma once

#include "widgets/charts/view/chart_selection.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class LampTable : public Panel {
    Q_OBJECT

public:
    explicit LampTable(ChartSelection& selection);

private:
    std::vector<TableModel::Column> columns();
    void add();

    ChartSelection& selection_;
    DataTable* table_;
};

} // namespace gridwright
