#include "app/files/session_files.h"

#include "app/files/disk.h"

#include <QCryptographicHash>
#include <QDir>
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

} // namespace

QJsonObject readSession(const QString& path) {
    return QFile::exists(path) ? readJsonObject(sessionPathOf(path)) : QJsonObject();
}

Status writeSession(const QString& path, const QJsonObject& session) {
    if (!QFile::exists(path)) return {};
    const QDir folder = sessionsFolder();
    folder.mkpath(".");
    Status written = writeJsonObject(sessionPathOf(path), session);
    for (const QFileInfo& old : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time).mid(maxSessions))
        QFile::remove(old.filePath());
    return written;
}

} // namespace gridwright
