// Keeps a copy of unsaved work in a file of its own, so that a crash loses at most the last moments.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QLockFile>
#include <QTimer>

namespace gridwright {

/// One running editor's folder. A folder whose lock has no living owner was left by a crash.
class RecoveryFolder {
public:
    explicit RecoveryFolder(QString path);

    /// Folders with work in them that no running editor holds, newest first.
    static std::vector<std::unique_ptr<RecoveryFolder>> abandoned();

    bool lock();
    QString scenarioPath() const { return path_ + "/unsaved.gridwright"; }
    QDateTime written() const;

    /// The file that the work came from, or an empty path.
    QString origin() const;

    QJsonObject session() const;

    Status write(const Scenario& scenario, const QString& origin, const QJsonObject& session) const;
    void clear() const;
    void remove();

private:
    QString originPath() const { return path_ + "/origin"; }
    QString sessionPath() const { return path_ + "/session.json"; }

    QString path_;
    QLockFile lock_;
};

class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);

    /// Only an orderly end comes here, and by then the user has saved the work or let it go.
    ~Recovery() override;

    void setOrigin(const QString& path) { origin_ = path; }

    /// Has the copy brought up to date. An edit does so itself.
    void schedule();
    /// Goes on in an abandoned folder, so that its work is never off the disk.
    void adopt(std::unique_ptr<RecoveryFolder> folder);

signals:
    void failed(const QString& text);

private:
    void store();

    Document& document_;
    std::unique_ptr<RecoveryFolder> folder_;
    QString origin_;
    QTimer due_;
    QDeadlineTimer rest_; ///< Until the next copy may be written.
    Job job_;
};

} // namespace gridwright
