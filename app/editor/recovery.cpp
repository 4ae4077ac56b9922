#include "app/editor/recovery.h"

#include "widgets/kit/text.h"

#include <gridwright/base/stopwatch.h>

namespace gridwright {

Recovery::Recovery(Document& document) : document_(document), folder_(RecoveryFolder::create()) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Recovery::store);
    connect(&document, &Document::changed, this, &Recovery::schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &Recovery::schedule);
}

Recovery::~Recovery() {
    job_.wait();
    folder_->remove();
}

void Recovery::takeOver(std::unique_ptr<RecoveryFolder> folder) {
    job_.wait();
    std::exchange(folder_, std::move(folder))->remove();
}

void Recovery::schedule() {
    constexpr qint64 minimumDelayMs = 100;
    if (!document_.isModified())
        timer_.start(0);
    else if (!timer_.isActive())
        timer_.start(static_cast<int>(std::max(minimumDelayMs, cooldown_.remainingTime())));
}

void Recovery::store() {
    if (!document_.isModified()) return job_.start([this](Progress&, const Job::Deliver&) { folder_->clear(); });
    if (job_.isBusy() || !cooldown_.hasExpired()) return schedule();
    job_.start([this, scenario = document_.scenario(), origin = origin_,
                session = document_.session().state()](Progress&, const Job::Deliver& deliver) {
        const Stopwatch watch;
        const Status written = folder_->write(scenario, origin, session);
        deliver([this, written, seconds = watch.seconds()] {
            // Writing takes at most a fifth of the time, so that it does not slow the searches.
            cooldown_.setRemainingTime(std::max(200, qRound(4000 * seconds)));
            if (!written)
                emit failed(tr("Unsaved work would not survive a crash. %1").arg(toQt(written.error().message)));
        });
    });
}

} // namespace gridwright
