#include "app/editor/recovery.h"

#include "app/files/disk.h"
#include "widgets/common/text.h"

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

Status RecoveryFolder::write(const Scenario& scenario, const QString& origin) const {
    if (auto written = writeFile(originPath(), origin.toStdString()); !written) return written;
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
    // A second, and longer for maps so large that writing them all the time would slow the searches.
    const auto delay = static_cast<int>(1000 + document_.map().grid.size().area() / 5000);
    if (!document_.isModified())
        due_.start(0);
    else if (!due_.isActive())
        due_.start(delay);
}

void Recovery::store() {
    if (!document_.isModified()) return job_.start([this](Progress&, const Job::Deliver&) { folder_->clear(); });
    job_.start([this, scenario = document_.scenario(), origin = origin_](Progress&, const Job::Deliver& deliver) {
        if (const Status written = folder_->write(scenario, origin); !written)
            deliver([this, written] {
                emit failed(tr("Unsaved work would not survive a crash. %1").arg(toQt(written.error().message)));
            });
    });
}

} // namespace gridwright
