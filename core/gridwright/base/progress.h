// The link between long work on one thread and whoever waits for it on another.
#pragma once

#include <atomic>

namespace gridwright {

class Progress {
public:
    /// Asks the work to stop. Discard the result of cancelled work, unless its documentation says that it is valid.
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

    /// The work calls this as it goes. Returns false if it should stop.
    bool report(double done, double total) {
        fraction_.store(done / total, std::memory_order_relaxed);
        return !cancelled();
    }

    /// From 0 to 1, or negative before the first report.
    double fraction() const { return fraction_.load(std::memory_order_relaxed); }

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> fraction_ = -1;
};

} // namespace gridwright
