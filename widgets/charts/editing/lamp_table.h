// Edits the lamps that the selected chart lights on the output panel.
#pragma once

#include "widgets/charts/view/chart_selection.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class LampTable : public QWidget {
    Q_OBJECT

public:
    explicit LampTable(ChartSelection& selection);

    const QList<QAction*>& commands() const { return commands_; }

private:
    std::vector<TableModel::Column> columns();
    void add();

    ChartSelection& selection_;
    DataTable* table_;
    QList<QAction*> commands_;
};

} // namespace gridwright
