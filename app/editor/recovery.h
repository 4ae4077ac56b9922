// Keeps a copy of unsaved work in a file of its own, so that a crash loses at most the last moments.
#pragma once

#include "app/files/recovery_folder.h"
#include "widgets/document/document.h"
#include "widgets/kit/job.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace gridwright {

class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);

    /// Deletes the copy. A crash never gets here, and at a normal exit the user has saved the work or discarded it.
    ~Recovery() override;

    void setOrigin(const QString& path) { origin_ = path; }

    /// Updates the copy soon. Edits need not call this.
    void schedule();
    /// Switches to an abandoned folder, so that the recovered work is on disk at every moment.
    void takeOver(std::unique_ptr<RecoveryFolder> folder);

signals:
    void failed(const QString& text);

private:
    void store();

    Document& document_;
    std::unique_ptr<RecoveryFolder> folder_;
    QString origin_;
    QTimer timer_;
    QDeadlineTimer cooldown_; ///< Until the next copy may be written.
    Job job_;
};

} // namespace gridwright
