#include "app/files/recovery_folder.h"

#include "app/files/disk.h"

#include <gridwright/io/scenario_json.h>

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace gridwright {
namespace {

QDir recoveryRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
}

} // namespace

RecoveryFolder::RecoveryFolder(QString path) : path_(std::move(path)), lock_(path_ + ".lock") {
    lock_.setStaleLockTime(0); // Only a dead owner frees it, never its age.
}

std::unique_ptr<RecoveryFolder> RecoveryFolder::create() {
    auto folder = std::make_unique<RecoveryFolder>(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128)));
    folder->lock();
    return folder;
}

std::vector<std::unique_ptr<RecoveryFolder>> RecoveryFolder::abandoned() {
    std::vector<std::unique_ptr<RecoveryFolder>> folders;
    for (const QFileInfo& entry : recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        auto folder = std::make_unique<RecoveryFolder>(entry.filePath());
        if (!folder->lock()) continue;
        if (QFile::exists(folder->scenarioPath()))
            folders.push_back(std::move(folder));
        else
            folder->remove();
    }
    return folders;
}

bool RecoveryFolder::lock() {
    return recoveryRoot().mkpath(".") && lock_.tryLock() && QDir().mkpath(path_);
}

QDateTime RecoveryFolder::written() const {
    return QFileInfo(scenarioPath()).lastModified();
}

QString RecoveryFolder::origin() const {
    const auto path = readText(originPath());
    return path ? QString::fromStdString(*path) : QString();
}

QJsonObject RecoveryFolder::session() const {
    return readJsonObject(sessionPath());
}

Status RecoveryFolder::write(const Scenario& scenario, const QString& origin, const QJsonObject& session) const {
    if (auto written = writeFile(originPath(), origin.toStdString()); !written) return written;
    if (auto written = writeJsonObject(sessionPath(), session); !written) return written;
    return writeFile(scenarioPath(), writeScenario(scenario));
}

void RecoveryFolder::clear() const {
    QFile::remove(scenarioPath());
}

void RecoveryFolder::remove() {
    QDir(path_).removeRecursively();
    lock_.unlock();
}

} // namespace gridwright
