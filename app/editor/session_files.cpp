#include "app/editor/session_files.h"

#include "app/files/disk.h"
#include "widgets/kit/text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

namespace gridwright {
namespace {

QDir sessionsFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/sessions";
}

/// A file of its own for each, so that two editors do not undo each other's writing.
QString sessionPathOf(const QString& path) {
    const QByteArray canonical = QFileInfo(path).canonicalFilePath().toUtf8();
    return sessionsFolder().filePath(QCryptographicHash::hash(canonical, QCryptographicHash::Sha1).toHex() + ".json");
}

QString workspaceOfContent(const Scenario& scenario) {
    const bool hasAgents = !scenario.world.placements.empty() || !scenario.world.spawners.empty();
    QString other = hasAgents                         ? "world"
                    : !scenario.charts.empty()        ? "machines"
                    : scenario.schedule != Schedule{} ? "schedule"
                    : scenario.world != World{}       ? "world"
                                                      : "";
    const std::vector<Query>& queries = scenario.paths.queries;
    if (other.isEmpty() || queries.size() > 1) return "paths";
    // File > New places a query, so on a blank grid one query is not yet content.
    const Map& map = scenario.map;
    const bool blank = map.markers->empty() && map.grid == Grid(map.grid.size());
    if (blank || (hasAgents && !queries.front().request())) return other;
    return "paths";
}

} // namespace

QString openingWorkspace(const Scenario& scenario) {
    if (scenario.workspace == "paths" || scenario.workspace.empty()) return workspaceOfContent(scenario);
    return toQt(scenario.workspace).section('/', 0, 0);
}

std::string workspaceKey(const Scenario& scenario, const QString& name) {
    if (scenario.workspace.starts_with(name.toStdString() + '/')) return scenario.workspace;
    const bool wouldGiveWay = name == "paths" && workspaceOfContent(scenario) != name;
    return wouldGiveWay ? "paths/" : name.toStdString();
}

QJsonObject readSession(const QString& path) {
    if (!QFile::exists(path)) return {};
    const auto bytes = readFile(sessionPathOf(path));
    return bytes ? QJsonDocument::fromJson(*bytes).object() : QJsonObject();
}

Status writeSession(const QString& path, const QJsonObject& session) {
    if (!QFile::exists(path)) return {};
    const QDir folder = sessionsFolder();
    folder.mkpath(".");
    Status written = writeFile(sessionPathOf(path), QJsonDocument(session).toJson().toStdString());
    for (const QFileInfo& old : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time).mid(maxSessions))
        QFile::remove(old.filePath());
    return written;
}

} // namespace gridwright
