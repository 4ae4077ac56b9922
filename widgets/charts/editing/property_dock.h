// The properties of the selected state or transition or, with neither, of the chart.
#pragma once

#include "widgets/charts/view/chart_selection.h"

#include <QScrollArea>

class QLabel;

namespace gridwright {

class LampTable;
class PropertySheet;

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
