// An adapter that gives two random generators, SplitMix64 and the Mersenne twister, one interface.
#pragma once

#include <gridwright/base/random.h>

#include <array>
#include <random>
#include <variant>

namespace gridwright {

enum class DiceKind : std::uint8_t { SplitMix, Twister };
inline constexpr std::array<std::string_view, 2> diceKindNames{"splitmix", "twister"};

/// A kind and a seed give the same numbers on every platform.
class Dice {
public:
    Dice(DiceKind kind, std::uint64_t seed) : generator_(Random(seed)) {
        if (kind == DiceKind::Twister) generator_.emplace<std::mt19937>(mixBits(seed) >> 32);
    }

    /// In [0, 1).
    double unit() {
        if (auto* splitMix = std::get_if<Random>(&generator_)) return splitMix->unit();
        // The standard fixes the twister's output, but not that of its distributions. Two draws make the 53 bits.
        auto& twister = std::get<std::mt19937>(generator_);
        const std::uint64_t high = twister() >> 5;
        const std::uint64_t low = twister() >> 6;
        return static_cast<double>(high << 26 | low) * 0x1p-53;
    }

private:
    std::variant<Random, std::mt19937> generator_;
};

} // namespace gridwright
