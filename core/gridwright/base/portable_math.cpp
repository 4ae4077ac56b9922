// Each function splits its argument into the nearest point of a table and a small rest, for which a few terms of a
// Taylor series are enough. Only +, -, *, / and sqrt round, and IEEE 754 says how. Changing the order of any
// operations here changes the hashes of recorded runs.
#include <gridwright/base/portable_math.h>

#include <gridwright/base/double_double.h>

#include <algorithm>
#include <array>
#include <limits>

namespace gridwright::portable {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
/// Below this, sin, tan, sinh and tanh round to their argument.
constexpr double tiny = 0x1p-27;

constexpr DoubleDouble pi{0x1.921fb54442d18p1, 0x1.1a62633145c07p-53};
constexpr DoubleDouble halfPi{pi.high / 2, pi.low / 2};
constexpr DoubleDouble log2OfE{0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56};
constexpr DoubleDouble log10OfE{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
/// The first part has 35 bits, so that its product with a whole number below 2^18 is exact.
constexpr double ln2High = 0x1.62e42fefcp-1;
constexpr double ln2Low = -0x1.c610ca86c3899p-37;

/// The nearest whole number, for |x| < 2^51. Doubles as large as this sum have no fraction.
double nearest(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/// x * 2^exponent, for |exponent| < 2045. Some C libraries' ldexp rounds subnormal results differently.
double scaled(double x, int exponent) {
    const auto twoTo = [](int power) { return std::bit_cast<double>(static_cast<std::uint64_t>(power + 1023) << 52); };
    return x * twoTo(exponent / 2) * twoTo(exponent - exponent / 2);
}

/// The number fraction * 2^exponent.
struct Scaled {
    DoubleDouble fraction;
    int exponent = 0;

    double rounded() const { return scaled(fraction.high, exponent); }
    DoubleDouble value() const { return {rounded(), scaled(fraction.low, exponent)}; }
};

/// Splits a positive, finite x so that the fraction is in [0.75, 1.5).
Scaled decomposed(double x) {
    const int boost = x < 0x1p-1022 ? 64 : 0;
    const auto bits = std::bit_cast<std::int64_t>(boost ? x * 0x1p64 : x);
    const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(0.75)) >> 52;
    return {std::bit_cast<double>(bits - (exponent << 52)), static_cast<int>(exponent) - boost};
}

/// c0 + c1 * x + c2 * x^2 and so on.
double polynomial(double x, double c0, auto... others) {
    if constexpr (sizeof...(others) > 0) c0 += x * polynomial(x, others...);
    return c0;
}

/// Sums a series in which term n is the one before it times `ratio(n)`. Too slow for anything but filling a table.
DoubleDouble series(DoubleDouble term, auto ratio) {
    DoubleDouble sum = term;
    for (double n = 1; std::abs(term.high) > 0x1p-90; ++n) {
        term = term * ratio(n);
        sum = sum + term;
    }
    return sum;
}

template <int Size>
std::array<DoubleDouble, Size> tabulate(DoubleDouble (*entry)(int)) {
    std::array<DoubleDouble, Size> table;
    for (int i = 0; i < Size; ++i)
        table[i] = entry(i);
    return table;
}

/// For |x| < 1400. With x = k * ln(2) / 64 + r, e^x is 2^(k / 64) * e^r.
Scaled exponential(DoubleDouble x) {
    static const auto powersOfTwo = tabulate<64>([](int i) {
        const DoubleDouble power = exactSum(ln2High, ln2Low) * (i / 64.0);
        return series(1, [&](double n) { return power / n; });
    });
    const double k = nearest(x.high * (64 * log2OfE.high));
    const double r = (x.high - k * (ln2High / 64)) + (x.low - k * (ln2Low / 64));
    const double growth = r + r * r * polynomial(r, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720);
    const DoubleDouble power = powersOfTwo[static_cast<int>(k) & 63];
    return {orderedSum(power.high, power.low + power.high * growth), static_cast<int>(k) >> 6};
}

/// For a positive, finite x, to about 68 bits, which pow needs. With x = 2^e * c * (1 + r), where c is a multiple of
/// 1 / 128, ln(x) is e * ln(2) + ln(c) + ln(1 + r).
DoubleDouble logarithm(double x) {
    static const auto logarithms = tabulate<97>([](int i) {
        const DoubleDouble s = DoubleDouble(i - 32) / (i + 224); // (c - 1) / (c + 1)
        const DoubleDouble ln = series(s * 2, [&](double n) { return s * s * (2 * n - 1) / (2 * n + 1); });
        const double high = nearest(ln.high * 0x1p40) * 0x1p-40; // Few enough bits to add to e * ln2High exactly.
        return DoubleDouble(high, (ln - high).high);
    });
    const auto [fraction, e] = decomposed(x);
    const double steps = nearest(fraction.high * 128);
    const double c = steps / 128;
    const double r = (fraction.high - c) / c;
    const double rHigh = upperHalf(r);
    const double rLow = (fraction.high - c - rHigh * c) / c;
    const DoubleDouble ln = logarithms[static_cast<int>(steps) - 96];
    const DoubleDouble linear = orderedSum(e * ln2High + ln.high, rHigh);
    const DoubleDouble quadratic = orderedSum(linear.high, rHigh * rHigh / -2);
    const double rest = r * r * r * polynomial(r, 1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9);
    return orderedSum(quadratic.high,
                      (e * ln2Low + ln.low) + (linear.low + quadratic.low) + rLow * (1 - (r + rHigh) / 2) + rest);
}

bool isPositiveFinite(double x) {
    return x > 0 && x < infinite;
}

/// The logarithm of any other x, in any base.
double specialLogarithm(double x) {
    return x == 0 ? -infinite : x > 0 ? x : undefined;
}

/// The angle steps * pi / 64 + rest, apart from whole turns.
struct Angle {
    int steps = 0;
    DoubleDouble rest;
};

/// Payne and Hanek's method, for a finite x above 1 / 64. It multiplies x by only those bits of 1 / (2 pi) that bear on
/// the fraction of a turn.
Angle reduceExactly(double x) {
    static constexpr std::array<std::uint64_t, 40> words{
        0,          0,          0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566, 0x4f10e410,
        0x7f9458ea, 0xf7aef158, 0x6dc91b8e, 0x909374b8, 0x01924bba, 0x82746487, 0x3f877ac7, 0x2c4a69cf,
        0xba208d7d, 0x4baed121, 0x3a671c09, 0xad17df90, 0x4e64758e, 0x60d4ce7d, 0x272117e2, 0xef7e4a0e,
        0xc7fe25ff, 0xf7816603, 0xfbcbc462, 0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d, 0xd3d18fd9, 0xa797fa8b,
        0x5d49eeb1, 0xfaf97c5e, 0xcf41ce7d, 0xe294a4ba, 0x9afed7ec, 0x47e35742, 0x1580cc11, 0xbf1edaea};
    constexpr std::uint64_t mask = 0xffffffff;
    const auto [fraction, exponent] = decomposed(x);
    const auto mantissa = static_cast<std::uint64_t>(fraction.high * 0x1p53);
    std::array<double, 6> digits{}; // Of the fraction of a turn, in base 2^32.
    std::uint64_t carry = 0;
    for (int i = 5; i >= 0; --i) {
        const int bit = 64 + (exponent - 53) + 32 * i;
        const std::uint64_t word = (words[bit / 32] << 32 | words[bit / 32 + 1]) << bit % 32 >> 32;
        const std::uint64_t product = (mantissa & mask) * word + (carry & mask);
        digits[i] = static_cast<double>(product & mask);
        carry = (carry >> 32) + (product >> 32) + (mantissa >> 32) * word;
    }
    const double steps = nearest(digits[0] * 0x1p-25);
    DoubleDouble rest = digits[0] - steps * 0x1p25;
    for (int i = 1; i < 6; ++i)
        rest = rest + scaled(digits[i], -32 * i);
    return {static_cast<int>(steps), rest * pi * 0x1p-31};
}

/// For a finite x that is not negative.
Angle reduce(double x) {
    if (x > 0x1p20) return reduceExactly(x);
    // This is pi / 64 in three parts. The first two have 28 bits, so that their products with `steps` are exact.
    const double steps = nearest(x * (64 / pi.high));
    const DoubleDouble rest = exactSum(x - steps * 0x1.921fb54p-5, steps * -0x1.10b4612p-35);
    if (std::abs(rest.high) < x * 0x1p-40) return reduceExactly(x); // Too many bits have cancelled.
    return {static_cast<int>(steps), orderedSum(rest.high, rest.low + steps * 0x1.676733ae8fe48p-65)};
}

/// The sine of the angle plus so many quarter turns: sin(a + r) is sin(a) * cos(r) + cos(a) * sin(r).
DoubleDouble sine(const Angle& angle, int quarters) {
    static const auto sines = tabulate<128>([](int i) {
        const DoubleDouble a = pi * (std::min(i % 64, 64 - i % 64) / 64.0);
        return series(i < 64 ? a : -a, [&](double n) { return -a * a / (2 * n * (2 * n + 1)); });
    });
    const DoubleDouble sinA = sines[(angle.steps + 32 * quarters) & 127];
    const DoubleDouble cosA = sines[(angle.steps + 32 * quarters + 32) & 127];
    const double r = angle.rest.high;
    const double cosRest = r * r * polynomial(r * r, -1. / 2, 1. / 24, -1. / 720, 1. / 40320);
    const double sinRest = r * r * r * polynomial(r * r, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880);
    const DoubleDouble slope = exactProduct(cosA.high, r);
    const DoubleDouble linear = orderedSum(sinA.high, slope.high);
    return orderedSum(linear.high, (linear.low + slope.low) + (sinA.low + cosA.low * r) +
                                       (sinA.high * cosRest + cosA.high * (angle.rest.low + sinRest)));
}

/// The angle of the point (x, y), where y is not negative and no product can overflow. The arctangent of y / x is
/// that of the nearest multiple c of 1 / 64, plus that of (y - c * x) / (x + c * y).
double angleOf(DoubleDouble y, DoubleDouble x) {
    static const auto arctangents = tabulate<65>([](int i) {
        const double c = i / 64.0; // Euler's series converges for any c.
        const DoubleDouble factor = DoubleDouble(c) / (1 + c * c);
        return series(factor, [&](double n) { return factor * (c * 2 * n) / (2 * n + 1); });
    });
    const bool left = std::signbit(x.high);
    if (left) x = -x;
    const bool steep = y.high > x.high;
    if (steep) std::swap(x, y);
    const double steps = nearest(64 * y.high / x.high);
    const double c = steps / 64;
    // All is split after 26 bits, which makes the products of the high parts exact.
    const auto resplit = [](DoubleDouble a) {
        return DoubleDouble(upperHalf(a.high), a.high - upperHalf(a.high) + a.low);
    };
    x = resplit(x);
    y = resplit(y);
    const DoubleDouble above(y.high - c * x.high, y.low - c * x.low);
    const DoubleDouble below = resplit({x.high + c * y.high, x.low + c * y.low});
    const double inverse = 1 / (below.high + below.low);
    const double t = (above.high + above.low) * inverse;
    const double tHigh = upperHalf(t);
    const double tLow = ((above.high - tHigh * below.high) + (above.low - tHigh * below.low)) * inverse;
    const double rest = t * t * t * polynomial(t * t, -1. / 3, 1. / 5, -1. / 7, 1. / 9);
    const DoubleDouble known = arctangents[static_cast<int>(steps)];
    const DoubleDouble angle = orderedSum(known.high, tHigh);
    const DoubleDouble axis = steep ? halfPi : left ? pi : 0;
    const double sign = left == steep ? 1 : -1;
    const DoubleDouble sum = orderedSum(axis.high, sign * angle.high);
    return sum.high + (sum.low + axis.low + sign * (angle.low + known.low + tLow + rest));
}

/// The square root of 1 - x^2.
DoubleDouble otherLeg(double x) {
    return squareRoot(1 - exactProduct(x, x));
}

/// sinh(x) and cosh(x), for x in [0, 40].
std::array<DoubleDouble, 2> hyperbolic(double x) {
    const Scaled power = exponential(x);
    const DoubleDouble rising = Scaled{power.fraction, power.exponent - 1}.value();
    const DoubleDouble falling = 0.25 / rising;
    if (x > 0.25) return {rising - falling, rising + falling};
    // The difference would cancel too many bits.
    const double rest = polynomial(x * x, 1. / 6, 1. / 120, 1. / 5040, 1. / 362880, 1. / 39916800, 1. / 6227020800);
    return {orderedSum(x, x * x * x * rest), rising + falling};
}

/// e^x / 2, which both sinh(x) and cosh(x) round to above 40.
double halfExponential(double x) {
    const Scaled power = exponential(std::min(x, 1000.0));
    return scaled(power.fraction.high, power.exponent - 1);
}

/// By repeated squaring, for |n| <= 512. This keeps enough bits for 10 ** n to equal the literal 1eN.
double wholePower(double x, int n) {
    auto [square, exponent] = decomposed(x);
    DoubleDouble power = n % 2 != 0 ? square : 1;
    for (int bits = std::abs(n) / 2; bits > 0; bits /= 2) {
        square = square * square;
        if (bits % 2 != 0) power = power * square;
    }
    return scaled((n < 0 ? 1 / power : power).high, std::clamp(exponent * n, -2000, 2000));
}

/// For an x that is not negative.
double unsignedPower(double x, double y) {
    if (x == 1) return std::isinf(y) ? undefined : 1;
    const double limit = (x > 1) == (y > 0) ? infinite : 0;
    if (!isPositiveFinite(x)) return limit;
    if (y == 0.5) return std::sqrt(x);
    if (std::abs(y) <= 512 && y == nearest(y)) return wholePower(x, static_cast<int>(y));
    const DoubleDouble ln = logarithm(x);
    return std::abs(ln.high * y) < 1000 ? exponential(ln * y).rounded() : limit;
}

} // namespace

double sin(double x) {
    if (std::abs(x) < tiny) return x;
    return std::isfinite(x) ? sine(reduce(std::abs(x)), x < 0 ? 2 : 0).high : undefined;
}

double cos(double x) {
    return std::isfinite(x) ? sine(reduce(std::abs(x)), 1).high : undefined;
}

double tan(double x) {
    if (std::abs(x) < tiny) return x;
    if (!std::isfinite(x)) return undefined;
    const Angle angle = reduce(std::abs(x));
    return (sine(angle, x < 0 ? 2 : 0) / sine(angle, 1)).high;
}

double asin(double x) {
    return std::abs(x) <= 1 ? std::copysign(angleOf(std::abs(x), otherLeg(x)), x) : undefined;
}

double acos(double x) {
    return std::abs(x) <= 1 ? angleOf(otherLeg(x), x) : undefined;
}

double atan(double x) {
    return std::isnan(x) ? x : std::copysign(angleOf(std::min(std::abs(x), 0x1p60), 1), x);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return undefined;
    const double larger = std::max(std::abs(x), std::abs(y));
    if (larger == 0) return atan2(y, std::copysign(1.0, x));
    if (larger == infinite) {
        const auto unit = [](double side) { return std::copysign(std::isinf(side) ? 1.0 : 0.0, side); };
        return atan2(unit(y), unit(x));
    }
    if (std::abs(y) < x * 0x1p-60) return y / x; // Scaling could make y underflow.
    const int exponent = decomposed(larger).exponent;
    return std::copysign(angleOf(scaled(std::abs(y), -exponent), scaled(x, -exponent)), y);
}

double sinh(double x) {
    if (!(std::abs(x) >= tiny)) return x;
    return std::copysign(std::abs(x) > 40 ? halfExponential(std::abs(x)) : hyperbolic(std::abs(x))[0].high, x);
}

double cosh(double x) {
    if (std::isnan(x)) return x;
    return std::abs(x) > 40 ? halfExponential(std::abs(x)) : hyperbolic(std::abs(x))[1].high;
}

double tanh(double x) {
    if (!(std::abs(x) >= tiny)) return x;
    const auto [sinhX, coshX] = hyperbolic(std::min(std::abs(x), 40.0));
    return std::copysign((sinhX / coshX).high, x);
}

double exp(double x) {
    return std::isnan(x) ? x : exponential(std::clamp(x, -1000.0, 1000.0)).rounded();
}

double log(double x) {
    return isPositiveFinite(x) ? logarithm(x).high : specialLogarithm(x);
}

double log2(double x) {
    return isPositiveFinite(x) ? (logarithm(x) * log2OfE).high : specialLogarithm(x);
}

double log10(double x) {
    return isPositiveFinite(x) ? (logarithm(x) * log10OfE).high : specialLogarithm(x);
}

double pow(double base, double exponent) {
    if (exponent == 2) return base * base;
    if (exponent == 0) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return undefined;
    const double size = unsignedPower(std::abs(base), exponent);
    if (!std::signbit(base)) return size;
    if (exponent != std::trunc(exponent)) return isPositiveFinite(-base) ? undefined : size;
    return exponent / 2 != std::trunc(exponent / 2) ? -size : size;
}

double cbrt(double x) {
    return isPositiveFinite(std::abs(x)) ? std::copysign(exponential(logarithm(std::abs(x)) / 3).rounded(), x) : x;
}

double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y)) return infinite;
    if (x == 0 || y == 0 || std::isnan(x) || std::isnan(y)) return std::abs(x) + std::abs(y);
    const int exponent = decomposed(std::max(std::abs(x), std::abs(y))).exponent;
    const auto squared = [=](double side) { return exactProduct(scaled(side, -exponent), scaled(side, -exponent)); };
    return scaled(squareRoot(squared(x) + squared(y)).high, exponent);
}

} // namespace gridwright::portable
