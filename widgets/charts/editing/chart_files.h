// Brings charts into the open scenario, and writes the selected one for other tools.
#pragma once

#include "widgets/charts/view/chart_selection.h"
#include "widgets/kit/file_dialogs.h"

namespace gridwright {

class ChartFiles : public QObject {
    Q_OBJECT

public:
    struct Disk {
        std::function<Result<Scenario>(const QString& path)> openChart; ///< Gives a scenario with that one chart.
        std::function<Scenario(const QString& name)> openExample;
        WriteFile write;
    };

    ChartFiles(ChartSelection& selection, Disk disk, QWidget& owner);

    QAction* importAction() const { return import_; }
    QAction* trafficLightAction() const { return trafficLight_; }
    /// SCXML comes first.
    const QList<QAction*>& exports() const { return exports_; }

    struct Format;

signals:
    void noted(const QString& text);
    void failed(const QString& text);

private:
    void importChart();
    void addTrafficLight();
    void exportAs(const Format& format);

    ChartSelection& selection_;
    Disk disk_;
    QWidget& owner_;
    QAction* import_;
    QAction* trafficLight_;
    QList<QAction*> exports_;
};

} // namespace gridwright
