// The chart's variables: their values in the run, which can be changed there, and their declarations.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class VariablesDock : public Panel {
    Q_OBJECT

public:
    explicit VariablesDock(ChartRun& run);

private:
    struct Row {
        std::string name;
        QString value;
        std::optional<QString> first; ///< None for one that a script declares.

        bool operator==(const Row&) const = default;
    };

    std::vector<TableModel::Column> columns();
    void readDeclarations();
    void refresh();
    void add();

    ChartRun& run_;
    std::vector<Row> declared_;
    std::vector<Row> rows_;
    DataTable* table_;
};

} // namespace gridwright
