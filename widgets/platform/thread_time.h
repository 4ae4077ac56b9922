// The clock for benchmarks. It needs POSIX, so it is outside the core.
#pragma once

#include <gridwright/base/stopwatch.h>

#include <ctime>

namespace gridwright {

/// Counts only the time for which this thread runs, so a busy machine disturbs it less. Reading it is a system call.
inline std::chrono::nanoseconds threadTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

struct ThreadStopwatch : Stopwatch {
    ThreadStopwatch() : Stopwatch(threadTime) {}
};

} // namespace gridwright
