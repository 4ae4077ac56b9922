// Opens and exports files, choosing the format by the extension.
#pragma once

#include <gridwright/io/movingai.h>

#include <QString>

namespace gridwright {

inline constexpr QLatin1StringView scenarioSuffix("gridwright");

struct FileFormat {
    QString name;
    QString suffix;
    Result<Scenario> (*open)(const QString& path) = nullptr;
    Export (*write)(const Scenario&) = nullptr; ///< Null when it cannot be written.
};

/// The scenario format comes first.
const std::vector<FileFormat>& fileFormats();

/// Any other file is an import, which Save never overwrites.
bool isScenarioFile(const QString& path);

Result<Scenario> openFile(const QString& path);

/// Writes the format that the extension names, and returns what it could not hold.
Result<std::vector<std::string>> exportFile(const Scenario& scenario, const QString& path);

struct OpenedScen {
    Scen scen;
    Scenario scenario;
};

/// Opens a .scen file with the map at `mapPath` or, when that is empty, with the one that it names.
Result<OpenedScen> openScen(const QString& path, QString mapPath = {});

} // namespace gridwright
