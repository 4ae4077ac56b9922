#include "widgets/charts/editing/chart_files.h"

#include "widgets/charts/view/chart_painter.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/io/chart_diagrams.h>

#include <QRegularExpression>
#include <QtMath>

namespace gridwright {

struct ChartFiles::Format {
    QString name;
    QString suffix;
    QString tip;
    Export (*write)(const Chart&);
};

namespace {

Export toSvg(const Chart& chart) {
    return {chartSvg(ChartScene(chart)).toStdString(), diagramLosses(chart)};
}

Export toPng(const Chart& chart) {
    const ChartScene scene(chart);
    Export exported{chartPng(scene).toStdString(), diagramLosses(chart)};
    if (const double scale = chartPngScale(scene); scale < 1)
        exported.losses.push_back(concat("so large a chart at more than ", qCeil(scale * 100), "%, though SVG can"));
    return exported;
}

} // namespace

ChartFiles::ChartFiles(ChartSelection& selection, Disk disk, QWidget& owner)
    : QObject(&owner), selection_(selection), disk_(std::move(disk)), owner_(owner),
      import_(makeAction(this, {tr("&Import SCXML…"), tr("Add a chart from an .scxml file to this scenario"), "open"},
                         [this] { importChart(); })),
      trafficLight_(makeAction(this, {tr("Add the &Traffic Light"), tr("Add the example chart to this scenario")},
                               [this] { addTrafficLight(); })) {
    for (const Format& format :
         {Format{"SCXML", "scxml", tr("Write the whole chart, for Qt Creator or any SCXML runtime"), toScxml},
          Format{"SVG", "svg", tr("Draw the whole chart as vectors"), toSvg},
          Format{"PNG", "png", tr("Draw the whole chart as pixels"), toPng},
          Format{"DOT", "dot", tr("Write the chart for Graphviz"), toDot},
          Format{"Mermaid", "mmd", tr("Write the chart as a Mermaid state diagram"), toMermaid}})
        exports_ << makeAction(this,
                               {tr("Chart as %1…").arg(format.name), format.tip, exports_.isEmpty() ? "export" : ""},
                               [this, format] { exportAs(format); });
    const auto refresh = [this] {
        for (QAction* action : exports_)
            action->setEnabled(static_cast<bool>(selection_.chart().id));
    };
    connect(&selection, &ChartSelection::chartChanged, this, refresh);
    refresh();
}

void ChartFiles::importChart() {
    const QString path = askOpenPath(&owner_, tr("Import Chart"), {tr("SCXML statechart (*.scxml *.xml)")});
    if (path.isEmpty()) return;
    auto opened = waitForResult(
        &owner_, tr("Reading the chart…"), [path, open = disk_.openChart](Progress&) { return open(path); },
        OnCancel::Abandon);
    if (!opened) return;
    if (!*opened) return showError(&owner_, toQt(opened->error().message));
    selection_.add(tr("Import a chart"), std::move((*opened)->charts.front()));
}

void ChartFiles::addTrafficLight() {
    Scenario example = disk_.openExample("traffic-light");
    if (selection_.add(tr("Add the traffic light"), std::move(example.charts.front()))) emit noted(toQt(example.notes));
}

void ChartFiles::exportAs(const Format& format) {
    const Chart chart = selection_.chart();
    const QString name = toQt(chart.name).replace(QRegularExpression(R"([/\\:])"), "_");
    const QString path =
        askSavePath(&owner_, tr("Export Chart"), {QString("%1 (*.%2)").arg(format.name, format.suffix)},
                    name + '.' + format.suffix);
    if (path.isEmpty()) return;
    Export exported;
    const Status written = waitForWrite(&owner_, path, [&] {
        exported = format.write(chart);
        return disk_.write(path, exported.bytes);
    });
    if (!written) return emit failed(toQt(written.error().message));
    emit noted(exportedNote(path, exported.losses));
}

} // namespace gridwright
