// The link between long work on one thread and whoever waits for it on another.
#pragma once

#include <atomic>

namespace gridwright {

class Progress {
public:
    /// Asks the work to stop. What it returns after that means nothing, unless it says otherwise.
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

    /// Notes how far the work is, and tells it whether to go on.
    bool report(double done, double total) {
        fraction_.store(done / total, std::memory_order_relaxed);
        return !cancelled();
    }

    /// From 0 to 1, or negative when the work has not said.
    double fraction() const { return fraction_.load(std::memory_order_relaxed); }

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> fraction_ = -1;
};

} // namespace gridwright
