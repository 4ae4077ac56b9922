// The docks that edit charts.
#pragma once

#include "widgets/charts/view/chart_selection.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

#include <QScrollArea>

class QLabel;

namespace gridwright {

class PropertySheet;

/// The scenario's charts: choose, add, rename and remove them.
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

/// Edits the lamps that the selected chart lights on the output panel.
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

/// The properties of the selected state or transition or, with neither, of the chart.
class PropertyDock : public QScrollArea {
    Q_OBJECT

public:
    explicit PropertyDock(ChartSelection& selection);

    const QList<QAction*>& commands() const;

private:
    void refresh();

    ChartSelection& selection_;
    LampTable* lamps_;
    PropertySheet* sheet_;
    QLabel* hint_;
    std::pair<Id<Chart>, ChartPart> shown_;
};

} // namespace gridwright
