#include "widgets/kit/view_waiter.h"

#include "widgets/kit/job.h"

namespace gridwright {
namespace {

/// Rounds of the event loop: for a dock to be painted, to refresh, to lay itself out, and for a plot in it to follow.
constexpr int roundsToSettle = 4;

bool isCatchingUp(const QWidget* part) {
    const auto isPending = [](const QTimer* timer) { return timer->isSingleShot() && timer->isActive(); };
    return std::ranges::any_of(part->findChildren<Job*>(), &Job::isBusy) ||
           std::ranges::any_of(part->findChildren<QTimer*>(), isPending);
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
    const bool busy = scrubber_.isBusy() || std::ranges::any_of(parts_, isCatchingUp);
    quietRounds_ = busy ? 0 : quietRounds_ + 1;
    if (quietRounds_ < roundsToSettle) return timer_.start(busy ? 1 : 0);
    std::exchange(then_, {})();
}

} // namespace gridwright
