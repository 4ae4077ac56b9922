// Measures time for reports. Nothing that a simulation computes may depend on it.
#pragma once

#include <chrono>

namespace gridwright {

/// Gives the time since any fixed moment. Standard C++ has no clock for a thread's processor time, so code that is best
/// timed by one takes it from its caller.
using TimeSource = std::chrono::nanoseconds (*)();

inline std::chrono::nanoseconds steadyTime() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

class Stopwatch {
public:
    Stopwatch() : Stopwatch(steadyTime) {}
    explicit Stopwatch(TimeSource now) : now_(now), start_(now()) {}

    double seconds() const { return std::chrono::duration<double>(now_() - start_).count(); }

private:
    TimeSource now_;
    std::chrono::nanoseconds start_;
};

} // namespace gridwright
