#include "app/files/formats.h"

#include "app/files/chart_file.h"
#include "app/files/disk.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>

#include <QDir>

namespace gridwright {
namespace {

bool hasSuffix(const QString& path, const QString& suffix) {
    return QFileInfo(path).suffix().compare(suffix, Qt::CaseInsensitive) == 0;
}

/// The format of `path` among those that have `ability`.
template <typename Ability>
Result<const FileFormat*> formatOf(const QString& path, Ability FileFormat::*ability, const char* verb) {
    QStringList known;
    for (const FileFormat& format : fileFormats()) {
        if (!(format.*ability)) continue;
        if (hasSuffix(path, format.suffix)) return &format;
        known << "." + format.suffix;
    }
    return inFile(path,
                  {concat("cannot ", verb, " this kind of file; the kinds are ", known.join(", ").toStdString())});
}

/// The name inside a .scen file is often a path on its author's machine, so the map is looked for beside the file.
Result<QString> findMap(const QString& scenPath, const std::string& mapName) {
    const QFileInfo scen(scenPath);
    const QString written = QString::fromStdString(mapName).replace('\\', '/');
    const QString bare = written.section('/', -1);
    const QStringList beside = scen.dir().entryList(QDir::Files);
    for (const QString& name : {bare, bare + ".map", scen.completeBaseName(), scen.completeBaseName() + ".map"}) {
        if (hasSuffix(name, "scen")) continue;
        if (beside.contains(name)) return scen.dir().filePath(name);
        for (const QString& file : beside)
            if (file.compare(name, Qt::CaseInsensitive) == 0) return scen.dir().filePath(file);
    }
    if (QDir::isRelativePath(written) && hasSuffix(written, "map") && scen.dir().exists(written))
        return scen.dir().filePath(written);
    return inFile(scenPath, {concat("its map, ", bare.toStdString(), ", is not in the same folder")});
}

Result<Scenario> openMovingAiMap(const QString& path) {
    auto map = parseFile(path, readMovingAiMap);
    if (!map) return map.error();
    return Scenario{.map = *std::move(map)};
}

Result<Scenario> openScenQueries(const QString& path) {
    auto opened = openScen(path);
    if (!opened) return opened.error();
    return std::move(opened->scenario);
}

} // namespace

const std::vector<FileFormat>& fileFormats() {
    static const std::vector<FileFormat> formats{
        {"Gridwright scenario", scenarioSuffix, [](const QString& path) { return parseFile(path, readScenario); },
         [](const Scenario& scenario) { return Export{writeScenario(scenario)}; }},
        {"Moving AI map", "map", openMovingAiMap, writeMovingAiMap},
        {"Moving AI queries", "scen", openScenQueries},
        {"Text grid", "txt", [](const QString& path) { return parseFile(path, readTextGrid); }, writeTextGrid},
        {"SCXML statechart", "scxml", openChart, exportScxml},
        {"Graphviz diagram", "dot", nullptr, exportDot},
        {"Mermaid diagram", "mmd", nullptr, exportMermaid},
    };
    return formats;
}

bool isScenarioFile(const QString& path) {
    return hasSuffix(path, scenarioSuffix);
}

Result<Scenario> openFile(const QString& path) {
    const auto format = formatOf(path, &FileFormat::open, "open");
    if (!format) return format.error();
    return (*format)->open(path);
}

Result<std::vector<std::string>> exportFile(const Scenario& scenario, const QString& path) {
    const auto format = formatOf(path, &FileFormat::write, "write");
    if (!format) return format.error();
    Export exported = (*format)->write(scenario);
    if (auto written = writeFile(path, exported.bytes); !written) return written.error();
    return std::move(exported.losses);
}

Result<OpenedScen> openScen(const QString& path, QString mapPath) {
    auto scen = parseFile(path, readScen);
    if (!scen) return scen.error();
    if (mapPath.isEmpty()) {
        const auto found = findMap(path, scen->mapName);
        if (!found) return found.error();
        mapPath = *found;
    }
    auto level = openFile(mapPath);
    if (!level) return level.error();
    auto scenario = scenarioFromScen(*scen, std::move(level->map));
    if (!scenario) return inFile(path, scenario.error());
    return OpenedScen{*std::move(scen), *std::move(scenario)};
}

} // namespace gridwright
