// Seeded random numbers that are the same on every platform, which <random>'s distributions are not.
#pragma once

#include <gridwright/base/hash.h>

#include <cstdint>

namespace gridwright {

/// SplitMix64. Its whole state is one word, so it is cheap to snapshot.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(mixBits(seed)) {}

    std::uint64_t next() { return mixBits(state_ += goldenStep); }

    /// In [0, bound). `bound` must be positive.
    int below(int bound) { return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32); }

    /// In [low, high].
    int between(int low, int high) { return low + below(high - low + 1); }

    /// In [0, 1).
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    bool chance(double probability) { return unit() < probability; }

    std::uint64_t state() const { return state_; }
    bool operator==(const Random&) const = default;

private:
    friend struct Persistence;

    std::uint64_t state_;
};

} // namespace gridwright
