#include "app/files/formats.h"

#include "app/files/chart_file.h"
#include "app/files/disk.h"
#include "app/files/import/images.h"
#include "app/files/import/ldtk.h"
#include "app/files/import/mapping.h"
#include "app/files/import/table.h"
#include "app/files/import/tiled.h"
#include "app/files/import/writers.h"
#include "app/files/stamp.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>

#include <QDir>

namespace gridwright {
namespace {

/// The format of `path` among those that `can` do what `verb` says.
template <typename Can>
Result<const FileFormat*> formatOf(const QString& path, Can can, const char* verb) {
    QStringList known;
    for (const FileFormat& format : fileFormats()) {
        if (!std::invoke(can, format)) continue;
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

Result<OpenedFile> openMovingAiMap(const QString& path) {
    auto map = parseFile(path, readMovingAiMap);
    if (!map) return map.error();
    return OpenedFile{{.map = *std::move(map)}};
}

Result<OpenedFile> openScenQueries(const QString& path) {
    auto opened = openScen(path);
    if (!opened) return opened.error();
    return OpenedFile{.scenario = std::move(opened->scenario), .sources = {opened->mapPath}};
}

Result<OpenedFile> openChartAndSources(const QString& path) {
    auto scenario = openChart(path);
    if (!scenario) return scenario.error();
    OpenedFile opened{*std::move(scenario)};
    for (const ChartFile& file : opened.scenario.charts.front().files)
        opened.sources << QFileInfo(path).dir().filePath(QString::fromStdString(file.path));
    return opened;
}

Result<OpenedFile> openTextGrid(const QString& path) {
    auto scenario = parseFile(path, readTextGrid);
    if (!scenario) return scenario.error();
    return OpenedFile{*std::move(scenario)};
}

/// The file that a map was imported from, and its parts. An export to one of them would lose most of what it holds.
QStringList filesOf(const MapSource& source) {
    if (source.path.empty()) return {};
    QStringList files{QString::fromStdString(source.path)};
    const QDir folder = QFileInfo(files.front()).dir();
    for (const std::string& part : source.parts)
        files << folder.filePath(QString::fromStdString(part));
    return files;
}

/// The map's source is found from the scenario's folder, so that the two can move together.
void moveSource(Map& map, const std::function<QString(const QString&)>& move) {
    if (map.source->path.empty()) return;
    MapSource source = *map.source;
    source.path = move(QString::fromStdString(source.path)).toStdString();
    map.source = std::move(source);
}

Result<OpenedFile> openScenario(const QString& path) {
    auto scenario = parseFile(path, readScenario);
    if (!scenario) return scenario.error();
    const QDir folder = QFileInfo(path).absoluteDir();
    moveSource(scenario->map, [&](const QString& file) { return QDir::cleanPath(folder.absoluteFilePath(file)); });
    OpenedFile opened{*std::move(scenario)};
    opened.sources = filesOf(*opened.scenario.map.source);
    return opened;
}

template <Status (*Read)(std::string_view, Level&), Decode Decoder = decodeText>
Status fromText(Level& level) {
    return parseFile(
        level.path, [&](std::string_view text) { return Read(text, level); }, Decoder);
}

template <Export (*Write)(const Chart&)>
Export fromFirstChart(const Scenario& scenario) {
    return exportFirstChart(scenario, Write);
}

/// Tiled and LDtk both save under this extension.
Status readJsonMap(std::string_view text, Level& level) {
    return text.find("\"layerInstances\"") == std::string_view::npos ? readTiled(text, level) : readLdtk(text, level);
}

} // namespace

const std::vector<FileFormat>& fileFormats() {
    static const std::vector<FileFormat> formats{
        {"Gridwright scenario", scenarioSuffix, openScenario,
         [](const Scenario& scenario) { return Export{writeScenario(scenario)}; }, nullptr, Holds::Everything},
        {"Moving AI map", "map", openMovingAiMap, writeMovingAiMap},
        {"Moving AI queries", "scen", openScenQueries},
        {"Text grid", "txt", openTextGrid, writeTextGrid, fromText<readTable>},
        {"Tiled map", "tmx", nullptr, writeTmx, fromText<readTiled, decodeXml>},
        {"Tiled map", "tmj", nullptr, nullptr, fromText<readTiled>},
        {"Tiled map", "json", nullptr, nullptr, fromText<readJsonMap>},
        {"LDtk project", "ldtk", nullptr, nullptr, fromText<readLdtk>},
        {"LDtk project", "ldtkl", nullptr, nullptr, fromText<readLdtk>},
        {"ROS map", "yaml", nullptr, nullptr, fromText<readRosMap>},
        {"ROS map", "yml", nullptr, nullptr, fromText<readRosMap>},
        {"Picture", "png", nullptr, writePng, readImage},
        {"Picture", "bmp", nullptr, nullptr, readImage},
        {"Picture", "gif", nullptr, nullptr, readImage},
        {"Picture", "jpg", nullptr, nullptr, readImage},
        {"Picture", "jpeg", nullptr, nullptr, readImage},
        {"Picture", "pbm", nullptr, nullptr, readImage},
        {"Picture", "pgm", nullptr, nullptr, readImage},
        {"Picture", "ppm", nullptr, nullptr, readImage},
        {"Table", "csv", nullptr, writeCsv, fromText<readTable>},
        {"Table", "tsv", nullptr, nullptr, fromText<readTable>},
        {"SCXML statechart", "scxml", openChartAndSources, fromFirstChart<toScxml>, nullptr, Holds::Chart},
        {"Graphviz diagram", "dot", nullptr, fromFirstChart<toDot>, nullptr, Holds::Chart},
        {"Mermaid diagram", "mmd", nullptr, fromFirstChart<toMermaid>, nullptr, Holds::Chart},
    };
    return formats;
}

bool hasSuffix(const QString& path, const QString& suffix) {
    return QFileInfo(path).suffix().compare(suffix, Qt::CaseInsensitive) == 0;
}

const FileFormat* findFormat(const QString& path) {
    const auto found =
        std::ranges::find_if(fileFormats(), [&](const FileFormat& format) { return hasSuffix(path, format.suffix); });
    return found == fileFormats().end() ? nullptr : &*found;
}

Status checkHoldsMap(const QString& path) {
    const FileFormat* format = findFormat(path);
    return format && format->holds == Holds::Chart ? inFile(path, {"a chart has no map"}) : Status();
}

bool isScenarioFile(const QString& path) {
    return hasSuffix(path, scenarioSuffix);
}

bool needsMapping(const QString& path) {
    const auto format = formatOf(path, &FileFormat::read, "import");
    if (!format || !(*format)->open) return format.ok();
    const auto text = readText(path);
    return text && isNumberTable(*text);
}

Result<Level> readLevel(const QString& path, const std::string& name) {
    const auto format = formatOf(path, &FileFormat::read, "import");
    if (!format) return format.error();
    Level level;
    level.path = path;
    level.name = name;
    if (auto read = (*format)->read(level); !read) return read.error();
    if (!name.empty() && level.choices.empty()) return inFile(path, {"it holds one map, and no levels to choose from"});
    level.count();
    return level;
}

Scenario scenarioOn(Map map) {
    Scenario scenario{.map = std::move(map)};
    scenario.paths.queries.front().start = scenario.map.locate("start");
    scenario.paths.queries.front().goal = scenario.map.locate("goal");
    return scenario;
}

Result<OpenedFile> openFile(const QString& path, const Mapping& mapping) try {
    if (needsMapping(path)) {
        const auto level = readLevel(path, mapping.level);
        if (!level) return level.error();
        auto imported = applyMapping(*level, mapping, level->terrains);
        if (!imported) return inFile(path, imported.error());
        QStringList sources = filesOf(*imported->map.source);
        return OpenedFile{scenarioOn(std::move(imported->map)), std::move(imported->notes), level->choices,
                          std::move(sources)};
    }
    const auto format = formatOf(
        path, [](const FileFormat& other) { return other.open || other.read; }, "open");
    if (!format) return format.error();
    auto opened = (*format)->open(path);
    if (opened && mapping != Mapping{})
        return inFile(path, {"its terrains are fixed, so the options for importing a map do not apply"});
    return opened;
} catch (const std::bad_alloc&) {
    return inFile(path, {"there is not enough memory to open it"});
}

Result<Scenario> openFile(const QString& path) {
    auto opened = openFile(path, {});
    if (!opened) return opened.error();
    return std::move(opened->scenario);
}

Result<Export> exportTo(const Scenario& scenario, const QString& path) {
    const auto format = formatOf(path, &FileFormat::write, "write");
    if (!format) return format.error();
    if ((*format)->holds == Holds::Chart) {
        if (scenario.charts.empty()) return inFile(path, {"not written, because there is no chart to write"});
        if (const Chart& chart = scenario.charts.front(); chart.states.size() == 1)
            return inFile(path, {concat("not written, because ", titleOf(chart), " is empty")});
    }
    Scenario placed = scenario;
    const QDir folder = QFileInfo(path).absoluteDir();
    moveSource(placed.map, [&](const QString& file) { return folder.relativeFilePath(file); });
    return (*format)->write(placed);
}

Result<std::vector<std::string>> exportFile(const Scenario& scenario, const QString& path) {
    const auto isTarget = [target = QFileInfo(path)](const QString& file) {
        return target.exists() && QFileInfo(file) == target;
    };
    if (std::ranges::any_of(filesOf(*scenario.map.source), isTarget) && needsMapping(path))
        return inFile(path, {"the map was imported from this file, so it is not overwritten; choose another name"});
    auto exported = exportTo(scenario, path);
    if (!exported) return exported.error();
    // A saved scenario is somebody's work, so it gets no stamp.
    const Status written =
        isScenarioFile(path) ? writeFile(path, exported->bytes) : writeStamped(path, exported->bytes);
    if (!written) return written.error();
    return std::move(exported->losses);
}

Result<OpenedScen> openScen(const QString& path, QString mapPath, const Mapping& mapping) {
    auto scen = parseFile(path, readScen);
    if (!scen) return scen.error();
    if (mapPath.isEmpty()) {
        const auto found = findMap(path, scen->mapName);
        if (!found) return found.error();
        mapPath = *found;
    }
    if (const Status hasMap = checkHoldsMap(mapPath); !hasMap) return hasMap.error();
    auto level = openFile(mapPath, mapping);
    if (!level) return level.error();
    auto scenario = scenarioFromScen(*scen, std::move(level->scenario.map));
    if (!scenario) return inFile(path, scenario.error());
    return OpenedScen{*std::move(scen), *std::move(scenario), std::move(level->notes), mapPath};
}

} // namespace gridwright
