#include "app/files/chart_file.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/layout/chart_layout.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/scxml.h>

#include <QDir>
#include <QRegularExpression>

namespace gridwright {
namespace {

Result<QByteArray> readWithin(const QDir& folder, const QString& path) {
    const QString root = folder.canonicalPath();
    const QString file = QFileInfo(folder, path).canonicalFilePath();
    if (root.isEmpty() || !file.startsWith(root.endsWith('/') ? root : root + '/'))
        return Error{"it is not in or under the chart's folder"};
    return readFile(file);
}

} // namespace

Result<Chart> readChartFile(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    Status decoded;
    const auto readSource = [&](const std::string& source) -> std::optional<std::string> {
        const QString name = QString::fromStdString(source);
        const auto bytes = readWithin(folder, name);
        if (!bytes) return std::nullopt; // The checker reports it.
        auto text = decodeXml(*bytes);
        if (text) return *std::move(text);
        if (decoded) decoded = inFile(folder.filePath(name), text.error());
        return std::nullopt;
    };
    auto chart = parseFile(
        path, [&](std::string_view text) { return readScxml(text, readSource); }, decodeXml);
    if (!decoded) return decoded.error();
    return chart;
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

Export exportFirstChart(const Scenario& scenario, Export (*write)(const Chart&)) {
    Export exported = write(scenario.charts.front());
    for (std::size_t i = 1; i < scenario.charts.size(); ++i)
        exported.losses.push_back(concat("more than one chart, so ", titleOf(scenario.charts[i]), " is left out"));
    if (scenario != Scenario{.workspace = scenario.workspace, .charts = scenario.charts})
        exported.losses.emplace_back("the rest of the scenario, such as its notes, map and scripts");
    return exported;
}

} // namespace gridwright
