// The folder in which one running editor keeps a copy of its unsaved work.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QDateTime>
#include <QJsonObject>
#include <QLockFile>

namespace gridwright {

/// A folder whose lock has no living owner was left by a crash.
class RecoveryFolder {
public:
    explicit RecoveryFolder(QString path);

    /// A new folder for this editor. If it cannot be made, the first `write` says why.
    static std::unique_ptr<RecoveryFolder> create();

    /// Folders with work in them that no running editor holds, newest first.
    static std::vector<std::unique_ptr<RecoveryFolder>> abandoned();

    QString scenarioPath() const { return path_ + "/unsaved.gridwright"; }
    QDateTime written() const;

    /// The file that the work came from, or an empty path.
    QString origin() const;

    QJsonObject session() const;

    Status write(const Scenario& scenario, const QString& origin, const QJsonObject& session) const;
    void clear() const;
    void remove();

private:
    bool lock();
    QString originPath() const { return path_ + "/origin"; }
    QString sessionPath() const { return path_ + "/session.json"; }

    QString path_;
    QLockFile lock_;
};

} // namespace gridwright
