#include "app/editor/chart_files.h"

#include "app/editor/file_dialogs.h"
#include "app/files/chart_file.h"
#include "app/files/disk.h"
#include "app/files/formats.h"
#include "widgets/common/actions.h"
#include "widgets/common/job.h"
#include "widgets/common/text.h"
#include "widgets/views/chart_pictures.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_content.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/scxml.h>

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

/// What no diagram holds, of the things that this chart has.
std::vector<std::string> diagramLosses(const Chart& chart) {
    std::vector<std::string> losses{"what it takes to run the chart, such as long guards and actions in full"};
    bool data = false;
    visitOwnElements(chart, [&](const Markup& element) { data |= element.name == "data"; });
    if (data) losses.emplace_back("variables");
    if (!chart.lamps.empty()) losses.emplace_back("lamps");
    return losses;
}

Export toScxml(const Chart& chart) {
    Export exported{writeScxml(chart)};
    if (!chart.files.empty())
        exported.losses.emplace_back(
            "the files that the chart names in a way that other tools read, so keep them beside it");
    return exported;
}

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

Export toDot(const Chart& chart) {
    Export exported{writeDot(chart), diagramLosses(chart)};
    exported.losses.emplace_back("the states' places");
    return exported;
}

Export toMermaid(const Chart& chart) {
    Export exported{writeMermaid(chart), diagramLosses(chart)};
    exported.losses.emplace_back("the states' places, and the actions written inside them");
    if (std::ranges::any_of(chart.states, isHistory, &ChartState::kind))
        exported.losses.emplace_back("history states, which become states titled H");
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
            return writeFile(path, exported.bytes);
        },
        false);
    if (!written) return emit workspace_.failed(toQt(written.error().message));
    QString note = tr("Exported %1.").arg(QFileInfo(path).fileName());
    if (!exported.losses.empty())
        note += ' ' + tr("The format cannot hold %1.").arg(toQtList(exported.losses).join("; "));
    emit workspace_.noted(note);
}

} // namespace gridwright
