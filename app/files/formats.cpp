#include "app/files/formats.h"

#include "app/files/chart_file.h"
#include "app/files/disk.h"
#include "app/files/images.h"
#include "app/files/library_files.h"
#include "app/files/run_files.h"
#include "app/files/stamp.h"
#include "app/files/writers.h"

#include <gridwright/base/text.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/other_engines.h>
#include <gridwright/io/levels/readers.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/libraries.h>

#include <QDir>
#include <QRegularExpression>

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
    if (verb != std::string_view("write"))
        if (const Status other = levels::refuseOtherEngines(path.toStdString()); !other)
            return inFile(path, other.error());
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

/// The map's source and the libraries are found from the scenario's folder, so that they can all move together.
void moveSources(Scenario& scenario, const std::function<QString(const QString&)>& move) {
    Libraries libraries = *scenario.libraries;
    for (Library& library : libraries.files)
        library.path = move(QString::fromStdString(library.path)).toStdString();
    scenario.libraries = std::move(libraries);
    Map& map = scenario.map;
    if (map.source->path.empty()) return;
    MapSource source = *map.source;
    source.path = move(QString::fromStdString(source.path)).toStdString();
    map.source = std::move(source);
}

Result<OpenedFile> openScenario(const QString& path) {
    auto scenario = parseFile(path, readScenario);
    if (!scenario) return scenario.error();
    const QDir folder = QFileInfo(path).absoluteDir();
    moveSources(*scenario, [&](const QString& file) { return QDir::cleanPath(folder.absoluteFilePath(file)); });
    OpenedFile opened{*std::move(scenario)};
    opened.sources = filesOf(*opened.scenario.map.source) + libraryFilesOf(opened.scenario);
    return opened;
}

Result<OpenedFile> openScenarioOfRun(const QString& path) {
    Progress progress;
    const auto run = openRun(path, 0, progress);
    if (!run) return run.error();
    OpenedFile opened{run->timeline.document()};
    if (const auto damage = run->file ? run->file->damage() : std::nullopt)
        opened.notes.push_back(concat("read only up to a damaged line (", damage->message, ')'));
    return opened;
}

/// Full-width digits, other spaces and both spellings of an accent then give the same value as the plain ones.
levels::FieldText normaliseUnicode(std::string_view field) {
    const QString plain = QString::fromUtf8(field).normalized(QString::NormalizationForm_KC).trimmed();
    return {plain.toStdString(), plain.toLower().toStdString()};
}

Result<std::vector<FoundFile>> findLevelParts(const std::string& folder, const std::string& pattern) {
    const QRegularExpression expression(QString::fromStdString(pattern));
    if (!expression.isValid()) return Error{"not a regular expression: " + expression.errorString().toStdString()};
    std::vector<FoundFile> found;
    for (const QString& name : QDir(QString::fromStdString(folder)).entryList(QDir::Files, QDir::Name)) {
        const QRegularExpressionMatch match = expression.match(name);
        if (!match.hasMatch()) continue;
        found.push_back({name.toStdString()});
        for (int group = 1; group <= expression.captureCount(); ++group)
            found.back().captures.push_back(match.captured(group).toStdString());
    }
    return found;
}

template <Decode Decoder = decodeText>
Status readTextLevel(const QString& path, levels::Level& level) {
    const auto parse = [&](std::string_view text) {
        return readByExtension(text, level, {readLevelPart, findLevelParts}, normaliseUnicode);
    };
    return parseFile(path, parse, Decoder);
}

Status readRosLevel(const QString& path, levels::Level& level) {
    return parseFile(path, [&](std::string_view text) { return readRosMap(text, level); });
}

template <Export (*Write)(const Chart&)>
Export fromFirstChart(const Scenario& scenario) {
    return exportFirstChart(scenario, Write);
}

} // namespace

const std::vector<FileFormat>& fileFormats() {
    static const std::vector<FileFormat> formats{
        {"Gridwright scenario", scenarioSuffix, openScenario,
         [](const Scenario& scenario) { return Export{writeScenario(scenario)}; }, nullptr, Holds::Everything},
        {"Gridwright recording", recordingSuffix, openScenarioOfRun, nullptr, nullptr, Holds::Everything},
        {"Gridwright save game", saveGameSuffix, openScenarioOfRun, nullptr, nullptr, Holds::Everything},
        {"Moving AI map", "map", openMovingAiMap, writeMovingAiMap},
        {"Moving AI queries", "scen", openScenQueries},
        {"Text grid", "txt", openTextGrid, writeTextGrid, readTextLevel<>},
        {"Tiled map", "tmx", nullptr, writeTmx, readTextLevel<decodeXml>},
        {"Tiled map", "tmj", nullptr, nullptr, readTextLevel<>},
        {"Tiled map", "json", nullptr, nullptr, readTextLevel<>},
        {"Tiled world", "world", nullptr, nullptr, readTextLevel<>},
        {"LDtk project", "ldtk", nullptr, nullptr, readTextLevel<>},
        {"LDtk project", "ldtkl", nullptr, nullptr, readTextLevel<>},
        {"ROS map", "yaml", nullptr, nullptr, readRosLevel},
        {"ROS map", "yml", nullptr, nullptr, readRosLevel},
        {"Picture", "png", nullptr, writePng, readImage},
        {"Picture", "bmp", nullptr, nullptr, readImage},
        {"Picture", "gif", nullptr, nullptr, readImage},
        {"Picture", "jpg", nullptr, nullptr, readImage},
        {"Picture", "jpeg", nullptr, nullptr, readImage},
        {"Picture", "pbm", nullptr, nullptr, readImage},
        {"Picture", "pgm", nullptr, nullptr, readImage},
        {"Picture", "ppm", nullptr, nullptr, readImage},
        {"Table", "csv", nullptr, writeCsv, readTextLevel<>},
        {"Table", "tsv", nullptr, nullptr, readTextLevel<>},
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
    return text && levels::isNumberTable(*text);
}

Result<levels::Level> readLevel(const QString& path, const std::string& name) {
    const auto format = formatOf(path, &FileFormat::read, "import");
    if (!format) return format.error();
    const QFileInfo file(path);
    levels::Level level(file.dir().filePath(file.fileName()).toStdString(), name);
    if (auto read = (*format)->read(path, level); !read) return read.error();
    if (auto finished = level.finish(); !finished) return inFile(path, finished.error());

    // As a MapSource holds them: an absolute path, and each part once, by its shortest path from there.
    const QDir folder = file.absoluteDir();
    level.path = file.absoluteFilePath().toStdString();
    for (const std::string& written : level.takeParts())
        level.addPart(folder.relativeFilePath(folder.absoluteFilePath(QString::fromStdString(written))).toStdString());
    for (levels::Picture& picture : level.art.pictures)
        if (!picture.path.empty())
            picture.path = QFileInfo(QString::fromStdString(picture.path)).absoluteFilePath().toStdString();
    return level;
}

Result<ImportedMap> importFixedMap(const QString& path) {
    const Status hasMap = checkHoldsMap(path);
    auto scenario = hasMap ? openFile(path) : hasMap.error();
    if (!scenario) return scenario.error();
    Map& map = scenario->map;
    map.source = MapSource{QFileInfo(path).absoluteFilePath().toStdString()};
    return ImportedMap{std::move(map)};
}

QStringList filesOf(const MapSource& source) {
    if (source.path.empty()) return {};
    QStringList files{QString::fromStdString(source.path)};
    const QDir folder = QFileInfo(files.front()).dir();
    for (const std::string& part : source.parts)
        files << folder.filePath(QString::fromStdString(part));
    return files;
}

Scenario scenarioOn(ImportedMap imported) {
    Scenario scenario{.map = std::move(imported.map), .world = std::move(imported.world)};
    scenario.baseline = baselineOf(scenario.map, scenario.world);
    scenario.paths.queries.front().start = scenario.map.locate("start");
    scenario.paths.queries.front().goal = scenario.map.locate("goal");
    return scenario;
}

Result<OpenedFile> openFile(const QString& path, const Mapping& mapping) try {
    if (needsMapping(path)) {
        const auto level = readLevel(path, mapping.level);
        if (!level) return level.error();
        if (const Status known = checkObjectRules(*level, mapping.objects); !known) return inFile(path, known.error());
        auto imported = applyMapping(*level, mapping, level->terrains);
        if (!imported) return inFile(path, imported.error());
        QStringList sources = filesOf(*imported->map.source);
        std::vector<std::string> notes = std::move(imported->notes);
        return OpenedFile{scenarioOn(*std::move(imported)), std::move(notes), level->allNames, std::move(sources)};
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

Result<Scenario> openWithSource(const QString& path) {
    auto scenario = openFile(path);
    if (scenario && QStringList{"txt", "map"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) &&
        scenario->map.source->path.empty()) {
        scenario->map.source = MapSource{QFileInfo(path).absoluteFilePath().toStdString()};
        scenario->baseline = baselineOf(scenario->map, {});
    }
    return scenario;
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
    // An example's level is compiled in, and so is in the same place wherever the scenario goes.
    moveSources(placed,
                [&](const QString& file) { return file.startsWith(":/") ? file : folder.relativeFilePath(file); });
    return (*format)->write(placed);
}

bool isTiledOrLdtkFile(const QString& path) {
    const FileFormat* format = findFormat(path);
    return format && (format->name.startsWith("Tiled") || format->name.startsWith("LDtk"));
}

Status checkNotSource(const Map& map, const QString& path) {
    const auto isTarget = [target = QFileInfo(path)](const QString& file) {
        return target.exists() && QFileInfo(file) == target;
    };
    if (std::ranges::any_of(filesOf(*map.source), isTarget) && needsMapping(path))
        return inFile(path, {"the map was imported from this file, so it is not overwritten; choose another name"});
    return {};
}

Result<std::vector<std::string>> exportFile(const Scenario& scenario, const QString& path) {
    if (const Status allowed = checkNotSource(scenario.map, path); !allowed) return allowed.error();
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
    if (needsMapping(mapPath)) {
        scenario->world = std::move(level->scenario.world);
        scenario->baseline = level->scenario.baseline;
    }
    return OpenedScen{*std::move(scen), *std::move(scenario), std::move(level->notes), mapPath};
}

} // namespace gridwright
