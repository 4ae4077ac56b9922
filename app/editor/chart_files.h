// Brings charts into the open scenario, and writes the selected one for other tools.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/charts/view/chart_selection.h"

namespace gridwright {

class ChartFiles : public QObject {
    Q_OBJECT

public:
    ChartFiles(ChartSelection& selection, Workspace& workspace);

    QAction* importAction() const { return import_; }
    QAction* trafficLightAction() const { return trafficLight_; }
    /// SCXML comes first.
    const QList<QAction*>& exports() const { return exports_; }

    struct Format;

private:
    void importChart();
    void addTrafficLight();
    void exportAs(const Format& format);

    ChartSelection& selection_;
    Workspace& workspace_;
    QAction* import_;
    QAction* trafficLight_;
    QList<QAction*> exports_;
};

} // namespace gridwright
