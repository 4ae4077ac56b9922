// Arithmetic to about 100 bits, on numbers that are held as the sum of two doubles (Dekker's method).
#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace gridwright::portable {

static_assert(FLT_EVAL_METHOD == 0, "Each operation must round to a double. On 32-bit x86, use -msse2 -mfpmath=sse.");

/// After any operation, `high` is the sum rounded to a double.
struct DoubleDouble {
    constexpr DoubleDouble(double highPart = 0, double lowPart = 0) : high(highPart), low(lowPart) {}

    double high;
    double low;
};

/// Keeps the first 26 bits, so that the product of two such numbers is exact.
inline double upperHalf(double x) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) >> 27 << 27);
}

/// A quicker `exactSum`, for an `a` that is zero or no smaller in size than `b`.
inline DoubleDouble orderedSum(double a, double b) {
    const double sum = a + b;
    return {sum, b - (sum - a)};
}

inline DoubleDouble exactSum(double a, double b) {
    const double sum = a + b;
    const double fromB = sum - a;
    return {sum, (a - (sum - fromB)) + (b - fromB)};
}

/// It avoids std::fma, which some C libraries emulate slowly or wrongly.
inline DoubleDouble exactProduct(double a, double b) {
    const double product = a * b;
    const double aHigh = upperHalf(a);
    const double bHigh = upperHalf(b);
    return {product, (aHigh * bHigh - product) + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh)};
}

inline DoubleDouble operator-(DoubleDouble a) {
    return {-a.high, -a.low};
}

inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exactSum(a.high, b.high);
    return orderedSum(sum.high, sum.low + (a.low + b.low));
}

inline DoubleDouble operator-(DoubleDouble a, DoubleDouble b) {
    return a + -b;
}

inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exactProduct(a.high, b.high);
    return orderedSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double quotient = a.high / b.high;
    const DoubleDouble product = exactProduct(quotient, b.high);
    return orderedSum(quotient, ((a.high - product.high) - product.low + (a.low - quotient * b.low)) / b.high);
}

inline DoubleDouble squareRoot(DoubleDouble a) {
    if (a.high == 0) return 0;
    const double root = std::sqrt(a.high);
    const DoubleDouble square = exactProduct(root, root);
    return orderedSum(root, ((a.high - square.high) - square.low + a.low) / (2 * root));
}

} // namespace gridwright::portable
