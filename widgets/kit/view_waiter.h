// Waits until a view shows the step that its playback was sent to.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/kit/scrubber.h"

#include <QTimer>

#include <functional>

namespace gridwright {

/// It waits for the scrubber, and for what the view then does through the event loop. A widget that catches up in a Job
/// or after a single-shot QTimer is waited for too, if it makes itself the parent of that.
class ViewWaiter : public QObject {
public:
    explicit ViewWaiter(const Scrubber& scrubber);

    /// Takes the place of any earlier call that is still waiting.
    void whenSettled(ViewParts parts, std::function<void()> then);

private:
    void check();

    const Scrubber& scrubber_;
    ViewParts parts_;
    std::function<void()> then_;
    int quietRounds_ = 0;
    QTimer timer_;
};

} // namespace gridwright
