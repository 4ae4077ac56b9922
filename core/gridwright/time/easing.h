// The built-in easing curves.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridwright {

enum class Easing : std::uint8_t { Linear, In, Out, InOut, Sine };

inline constexpr std::array<std::string_view, 5> easingNames{"linear", "in", "out", "in-out", "sine"};

inline constexpr double defaultSineAmplitude = 0.15;

/// Shapes `u`, which runs from 0 to 1. Every curve starts at exactly 0 and ends at exactly 1.
double ease(Easing easing, double u, double sineAmplitude = defaultSineAmplitude);

/// Gives exactly `from` at 0 and exactly `to` at 1.
constexpr double blend(double from, double to, double u) {
    return (1 - u) * from + u * to;
}

} // namespace gridwright
