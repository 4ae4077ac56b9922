// Measures time for reports. Nothing that a simulation computes may depend on it.
#pragma once

#include <chrono>
#include <ctime>

namespace gridwright {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Counts only the time for which this thread runs, so a busy machine disturbs it less. Reading it is a system call.
class ThreadStopwatch {
public:
    double seconds() const { return now() - start_; }

private:
    static double now() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    }

    double start_ = now();
};

} // namespace gridwright
