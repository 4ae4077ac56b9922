// Opens and exports files, choosing the format by the extension.
#pragma once

#include <gridwright/io/levels/load_level.h>
#include <gridwright/io/movingai.h>

#include <QStringList>

namespace gridwright {

inline constexpr QLatin1StringView scenarioSuffix("gridwright");

namespace levels {
class Level;
}

struct OpenedFile {
    Scenario scenario;
    std::vector<std::string> notes;  ///< What the user should know about an import, such as what its walls are.
    std::vector<std::string> levels; ///< All that the file holds, if they have names.
    QStringList sources;             ///< The other files that it is made from, such as tilesets.
};

enum class Holds : std::uint8_t { Map, Chart, Everything };

struct FileFormat {
    QString name;
    QString suffix;
    Result<OpenedFile> (*open)(const QString& path) = nullptr;
    Export (*write)(const Scenario&) = nullptr; ///< Null when it cannot be written.
    Status (*read)(const QString& path,
                   levels::Level&) = nullptr; ///< For a format whose contents are mapped to terrains.
    Holds holds = Holds::Map;
};

/// The scenario format comes first.
const std::vector<FileFormat>& fileFormats();

/// In any letter case.
bool hasSuffix(const QString& path, const QString& suffix);

/// The format that the extension names, or null.
const FileFormat* findFormat(const QString& path);

/// Fails for a chart's file, which opens as a scenario with a blank map that is no part of it.
Status checkHoldsMap(const QString& path);

/// Any other file is an import, which Save never overwrites.
bool isScenarioFile(const QString& path);

/// Whether the file is another tool's map, which `readLevel` reads and a mapping turns into terrains.
bool needsMapping(const QString& path);

bool isTiledOrLdtkFile(const QString& path);

/// `name` chooses among the levels of a file that holds several.
Result<levels::Level> readLevel(const QString& path, const std::string& name = {});

/// The map of a file that needs no mapping, with that file as its source.
Result<ImportedMap> importFixedMap(const QString& path);

/// The file that a map was imported from, and then its parts. Empty if it has no source.
QStringList filesOf(const MapSource& source);

/// A new scenario on the map, whose query runs between the markers "start" and "goal" if there are such.
Scenario scenarioOn(ImportedMap imported);

/// Opening a scenario never touches the source that it remembers.
Result<OpenedFile> openFile(const QString& path, const Mapping& mapping);
Result<Scenario> openFile(const QString& path);

/// As `openFile`, but a text grid or a Moving AI map also becomes its map's source.
Result<Scenario> openWithSource(const QString& path);

/// What a file at `path` would hold, in the format that its extension names. Fails if that would be an empty chart.
Result<Export> exportTo(const Scenario& scenario, const QString& path);

/// Refuses a file that the map was mapped from.
Status checkNotSource(const Map& map, const QString& path);

/// Writes what `exportTo` gives, unless `checkNotSource` refuses, and returns what the format could not hold.
Result<std::vector<std::string>> exportFile(const Scenario& scenario, const QString& path);

struct OpenedScen {
    Scen scen;
    Scenario scenario;
    std::vector<std::string> notes;
    QString mapPath;
};

/// Opens a .scen file with the map at `mapPath` or, when that is empty, with the one that it names.
Result<OpenedScen> openScen(const QString& path, QString mapPath = {}, const Mapping& mapping = {});

} // namespace gridwright
