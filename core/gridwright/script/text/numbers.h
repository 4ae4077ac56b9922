// JavaScript's rules for numbers: reading them, writing them, and the operators that differ from C++'s.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/script/text/unicode.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace gridwright::script {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The shortest digits that read back as `number`.
std::string formatNumber(double number);
std::string formatFixed(double number, int decimals);
std::string formatPrecision(double number, int digits);
std::string formatRadix(double number, int radix);

struct ScannedNumber {
    double value = notANumber;
    std::size_t length = 0; ///< Zero if the text does not start with a number.
};

/// Each reads the longest number at the start of `text`.
ScannedNumber scanDigits(TextView text, int radix);
ScannedNumber scanDecimal(TextView text);
/// A decimal with an optional sign, or Infinity.
ScannedNumber scanSigned(TextView text);
/// With 0x, 0o or 0b.
ScannedNumber scanPrefixed(TextView text);

/// As `Number(text)`.
double textToNumber(TextView text);

/// The index that a property key such as "12" stands for.
std::optional<std::uint32_t> textToIndex(TextView text);

GRIDWRIGHT_INLINE std::int32_t toInt32(double number) {
    // From 2^84 on, every double is a multiple of 2^32.
    if (!(std::abs(number) < 0x1p63)) number = std::abs(number) < 0x1p84 ? std::fmod(number, 0x1p32) : 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(number));
}

/// As fmod, whose time may grow with the ratio of the two, to thousands of steps for one instruction of a script.
double remainderOf(double a, double b);

GRIDWRIGHT_INLINE double modulo(double a, double b) {
    // Integer division is many times faster than fmod.
    if (a > 0 && a < 0x1p53 && b >= 1 && b < 0x1p53) {
        const auto dividend = static_cast<std::int64_t>(a);
        const auto divisor = static_cast<std::int64_t>(b);
        if (static_cast<double>(dividend) == a && static_cast<double>(divisor) == b) [[likely]]
            return static_cast<double>(dividend % divisor);
    }
    return remainderOf(a, b);
}

} // namespace gridwright::script
