#include "app/editor/recovery.h"

#include "app/files/disk.h"
#include "widgets/kit/text.h"

#include <gridwright/base/stopwatch.h>
#include <gridwright/io/scenario_json.h>

#include <QDir>
#include <QJsonDocument>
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
    return path ? toQt(*path) : QString();
}

QJsonObject RecoveryFolder::session() const {
    const auto bytes = readFile(sessionPath());
    return bytes ? QJsonDocument::fromJson(*bytes).object() : QJsonObject();
}

Status RecoveryFolder::write(const Scenario& scenario, const QString& origin, const QJsonObject& session) const {
    if (auto written = writeFile(originPath(), origin.toStdString()); !written) return written;
    if (auto written = writeFile(sessionPath(), QJsonDocument(session).toJson().toStdString()); !written)
        return written;
    return writeFile(scenarioPath(), writeScenario(scenario));
}

void RecoveryFolder::clear() const {
    QFile::remove(scenarioPath());
}

void RecoveryFolder::remove() {
    QDir(path_).removeRecursively();
    lock_.unlock();
}

Recovery::Recovery(Document& document)
    : document_(document),
      folder_(std::make_unique<RecoveryFolder>(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128)))) {
    folder_->lock(); // If this fails so will the first write, which says why.
    due_.setSingleShot(true);
    connect(&due_, &QTimer::timeout, this, &Recovery::store);
    connect(&document, &Document::changed, this, &Recovery::schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &Recovery::schedule);
}

Recovery::~Recovery() {
    job_.wait();
    folder_->remove();
}

void Recovery::adopt(std::unique_ptr<RecoveryFolder> folder) {
    job_.wait();
    std::exchange(folder_, std::move(folder))->remove();
}

void Recovery::schedule() {
    constexpr qint64 restOfTheGesture = 100;
    if (!document_.isModified())
        due_.start(0);
    else if (!due_.isActive())
        due_.start(static_cast<int>(std::max(restOfTheGesture, rest_.remainingTime())));
}

void Recovery::store() {
    if (!document_.isModified()) return job_.start([this](Progress&, const Job::Deliver&) { folder_->clear(); });
    if (job_.isBusy() || !rest_.hasExpired()) return schedule();
    job_.start([this, scenario = document_.scenario(), origin = origin_,
                session = document_.session().state()](Progress&, const Job::Deliver& deliver) {
        const Stopwatch watch;
        const Status written = folder_->write(scenario, origin, session);
        deliver([this, written, seconds = watch.seconds()] {
            // Writing takes at most a fifth of the time, so that it does not slow the searches.
            rest_.setRemainingTime(std::max(200, qRound(4000 * seconds)));
            if (!written)
                emit failed(tr("Unsaved work would not survive a crash. %1").arg(toQt(written.error().message)));
        });
    });
}

} // namespace gridwright
