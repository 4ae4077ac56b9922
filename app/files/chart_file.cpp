#include "app/files/chart_file.h"

#include "app/files/disk.h"

#include <gridwright/chart/layout/chart_layout.h>
#include <gridwright/chart/model/chart_markup.h>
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

} // namespace gridwright
