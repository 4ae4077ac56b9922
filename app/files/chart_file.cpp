#include "app/files/chart_file.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_layout.h>
#include <gridwright/chart/chart_markup.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/scxml.h>

#include <QDir>
#include <QRegularExpression>

namespace gridwright {
namespace {

std::optional<std::string> readWithin(const QDir& folder, const std::string& path) {
    const QString root = folder.canonicalPath();
    const QString file = QFileInfo(folder, QString::fromStdString(path)).canonicalFilePath();
    if (root.isEmpty() || !file.startsWith(root.endsWith('/') ? root : root + '/')) return std::nullopt;
    auto text = readText(file);
    return text ? std::optional(*std::move(text)) : std::nullopt;
}

Export exportFirstChart(const Scenario& scenario, std::string (*write)(const Chart&)) {
    Export exported{write(scenario.charts.empty() ? Chart{} : scenario.charts.front())};
    if (scenario.charts.empty()) exported.losses.emplace_back("anything of this scenario, which has no chart");
    for (std::size_t i = 1; i < scenario.charts.size(); ++i)
        exported.losses.push_back(concat("more than one chart, so ", titleOf(scenario.charts[i]), " is left out"));
    if (!scenario.charts.empty() && scenario != Scenario{.workspace = scenario.workspace, .charts = scenario.charts})
        exported.losses.emplace_back("the rest of the scenario, such as its notes, map and scripts");
    return exported;
}

} // namespace

Result<Chart> readChartFile(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    return parseFile(path, [&](std::string_view text) {
        return readScxml(text, [&](const std::string& source) { return readWithin(folder, source); });
    });
}

Result<Scenario> openChart(const QString& path) {
    auto chart = readChartFile(path);
    if (!chart) return chart.error();
    completeLayout(*chart);
    if (const Status status = checkMarkupDepth(*chart); !status) return inFile(path, status.error());
    chart->id = {1};
    // SCXML's name is a token, so it cannot have spaces.
    static const QRegularExpression separators("[^\\w.-]+", QRegularExpression::UseUnicodePropertiesOption);
    if (!checkName(chart->name))
        chart->name = QFileInfo(path).completeBaseName().replace(separators, "_").toStdString();
    if (!checkName(chart->name)) chart->name = "chart";
    Scenario scenario{.workspace = "machines"};
    scenario.charts.push_back(*std::move(chart));
    return scenario;
}

Export exportScxml(const Scenario& scenario) {
    return exportFirstChart(scenario, writeScxml);
}

Export exportDot(const Scenario& scenario) {
    return exportFirstChart(scenario, writeDot);
}

Export exportMermaid(const Scenario& scenario) {
    return exportFirstChart(scenario, writeMermaid);
}

} // namespace gridwright
