#include "app/editor/chart_files.h"

#include "app/editor/file_dialogs.h"
#include "app/files/chart_file.h"
#include "app/files/disk.h"
#include "app/files/formats.h"
#include "app/files/stamp.h"
#include "widgets/charts/view/chart_pictures.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>

#include <QFileInfo>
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

ChartFiles::ChartFiles(ChartSelection& selection, Workspace& workspace)
    : QObject(&workspace), selection_(selection), workspace_(workspace),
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
    const QString path = askOpenPath(&workspace_, tr("Import Chart"), {tr("SCXML statechart (*.scxml *.xml)")});
    if (path.isEmpty()) return;
    auto opened = waitForResult(&workspace_, tr("Reading the chart…"), [path](Progress&) { return openChart(path); });
    if (!opened) return;
    if (!*opened) return showError(&workspace_, toQt(opened->error().message));
    selection_.add(tr("Import a chart"), std::move((*opened)->charts.front()));
}

void ChartFiles::addTrafficLight() {
    Scenario example = *openFile(":/scenarios/traffic-light.gridwright");
    if (selection_.add(tr("Add the traffic light"), std::move(example.charts.front())))
        emit workspace_.noted(toQt(example.notes));
}

void ChartFiles::exportAs(const Format& format) {
    const Chart chart = selection_.chart();
    const QString name = toQt(chart.name).replace(QRegularExpression(R"([/\\:])"), "_");
    const QString path =
        askSavePath(&workspace_, tr("Export Chart"), {QString("%1 (*.%2)").arg(format.name, format.suffix)},
                    name + '.' + format.suffix);
    if (path.isEmpty()) return;
    Export exported;
    const Status written = *waitForResult(
        &workspace_, tr("Writing %1…").arg(path),
        [&](Progress&) {
            exported = format.write(chart);
            return writeStamped(path, exported.bytes);
        },
        false);
    if (!written) return emit workspace_.failed(toQt(written.error().message));
    QString note = tr("Exported %1.").arg(QFileInfo(path).fileName());
    if (!exported.losses.empty())
        note += ' ' + tr("The format cannot hold %1.").arg(toQtList(exported.losses).join("; "));
    emit workspace_.noted(note);
}

} // namespace gridwright
