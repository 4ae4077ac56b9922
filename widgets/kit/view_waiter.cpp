#include "widgets/kit/view_waiter.h"

#include "widgets/kit/job.h"

namespace gridwright {
namespace {

/// Rounds of the event loop: for a dock to be painted, to refresh, to lay itself out, and for a plot in it to follow.
constexpr int roundsToSettle = 4;

bool hasBusyJob(const QWidget* part) {
    return std::ranges::any_of(part->findChildren<Job*>(), &Job::isBusy);
}

/// Such timers keep a view from refreshing too often. Waiting for them would cost a tenth of a second a frame.
bool firePendingTimer(const QWidget* part) {
    for (QTimer* timer : part->findChildren<QTimer*>())
        if (timer->isSingleShot() && timer->isActive()) {
            timer->stop();
            return QMetaObject::invokeMethod(timer, "timeout");
        }
    return false;
}

} // namespace

ViewWaiter::ViewWaiter(const Scrubber& scrubber) : scrubber_(scrubber) {
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &ViewWaiter::check);
}

void ViewWaiter::whenSettled(ViewParts parts, std::function<void()> then) {
    parts_ = std::move(parts);
    then_ = std::move(then);
    quietRounds_ = 0;
    timer_.start(0);
}

void ViewWaiter::check() {
    const bool busy = scrubber_.isBusy() || std::ranges::any_of(parts_, hasBusyJob);
    quietRounds_ = busy || std::ranges::any_of(parts_, firePendingTimer) ? 0 : quietRounds_ + 1;
    if (quietRounds_ < roundsToSettle) return timer_.start(busy ? 1 : 0);
    std::exchange(then_, {})();
}

} // namespace gridwright
