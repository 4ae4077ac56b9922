// The oracle is the C library at long double precision, which has at least 11 bits to spare.
#include "support/test_main.h"

#include <gridwright/base/portable_math.h>
#include <gridwright/base/random.h>
#include <gridwright/base/text.h>

#include <cmath>
#include <numbers>

namespace portable_math_test {

using namespace gridwright;

namespace {

using Limits = std::numeric_limits<double>;

struct Function {
    const char* name;
    double (*ours)(double, double);
    long double (*exact)(long double, long double);
};

template <double (*Ours)(double), long double (*Exact)(long double)>
constexpr Function unary(const char* name) {
    return {name, [](double x, double) { return Ours(x); }, [](long double x, long double) { return Exact(x); }};
}

long double javaScriptPower(long double x, long double y) {
    return std::abs(x) == 1 && !std::isfinite(y) ? NAN : std::pow(x, y);
}

const std::array functions{unary<portable::sin, sinl>("sin"),
                           unary<portable::cos, cosl>("cos"),
                           unary<portable::tan, tanl>("tan"),
                           unary<portable::asin, asinl>("asin"),
                           unary<portable::acos, acosl>("acos"),
                           unary<portable::atan, atanl>("atan"),
                           unary<portable::sinh, sinhl>("sinh"),
                           unary<portable::cosh, coshl>("cosh"),
                           unary<portable::tanh, tanhl>("tanh"),
                           unary<portable::exp, expl>("exp"),
                           unary<portable::log, logl>("log"),
                           unary<portable::log2, log2l>("log2"),
                           unary<portable::log10, log10l>("log10"),
                           unary<portable::cbrt, cbrtl>("cbrt"),
                           Function{"atan2", portable::atan2, atan2l},
                           Function{"hypot", portable::hypot, hypotl},
                           Function{"pow", portable::pow, javaScriptPower}};

/// Says what is wrong with the result, if anything.
std::string faultOf(const Function& function, double x, double y) {
    const double result = function.ours(x, y);
    const long double exact = function.exact(x, y);
    const auto rounded = static_cast<double>(exact);
    const auto isClose = [&] {
        if (std::isinf(rounded) || exact == 0) return result == rounded;
        const bool subnormal = std::abs(exact) < Limits::min();
        return std::abs(result - exact) <=
               (subnormal ? Limits::denorm_min() : std::ldexp(0.6L, std::ilogb(exact) - 52));
    };
    const bool right =
        std::isnan(rounded) ? std::isnan(result) : std::signbit(result) == std::signbit(rounded) && isClose();
    return right ? "" : concat(function.name, '(', x, ", ", y, ") is ", result, ", not ", rounded);
}

double anyArgument(Random& random) {
    const double signedUnit = 2 * random.unit() - 1;
    switch (random.below(8)) {
    case 0: return signedUnit;
    case 1: return 10 * signedUnit;
    case 2: return 750 * signedUnit;
    case 3: return std::ldexp(signedUnit, random.between(-30, 25));
    case 4: return 1 + std::ldexp(signedUnit, random.between(-53, -3));
    case 5: return random.below(1 << random.between(1, 26)) * std::numbers::pi / 64;
    case 6: return random.between(-600, 600);
    default: return std::bit_cast<double>(random.next());
    }
}

} // namespace

class PortableMathTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (std::numeric_limits<long double>::digits < 64) QSKIP("long double is too short to be the oracle.");
    }

    void randomArgumentsAreAccurate() {
        Random random(1);
        for (const Function& function : functions)
            for (int i = 0; i < 30'000; ++i) {
                const double x = anyArgument(random);
                const std::string fault = faultOf(function, x, anyArgument(random));
                QVERIFY2(fault.empty(), fault.c_str());
            }
    }

    void specialArgumentsFollowJavaScript() {
        // The second row starts with the double that is nearest to a multiple of pi / 2.
        std::vector<double> values{0, 0.5, 1, 2, 3, 1 - 0x1p-53, 1 + 0x1p-52, 0x1p-27, 0x1p20, 0x1p53, 0x1p53 - 1};
        values.insert(values.end(), {0x1.6ac5b262ca1ffp849, std::numbers::pi, 40, 709.78, 710.4, 745.1, 1023, 1074});
        values.insert(values.end(), {Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), NAN});
        for (const Function& function : functions)
            for (const double x : values)
                for (const double y : values)
                    for (const int signs : {0, 1, 2, 3}) {
                        const std::string fault = faultOf(function, signs % 2 == 0 ? x : -x, signs < 2 ? y : -y);
                        QVERIFY2(fault.empty(), fault.c_str());
                    }
    }

    // QCOMPARE would allow doubles to differ a little.
    void resultsThatPeopleExpectAreExact() {
        for (int n = -307; n <= 308; ++n) {
            const double literal = *parseNumber<double>(concat("1e", n));
            QVERIFY2(portable::pow(10, n) == literal && portable::log10(literal) == n, concat(n).c_str());
        }
        for (int n = -1074; n <= 1023; ++n)
            QVERIFY(portable::pow(2, n) == std::ldexp(1, n) && portable::log2(std::ldexp(1, n)) == n);
        for (int i = 2; i < 2000; ++i) {
            const double n = i;
            QVERIFY(portable::cbrt(n * n * n) == n && portable::pow(-n, 3) == -n * n * n);
            QVERIFY(portable::pow(n, 0.5) == std::sqrt(n) && portable::pow(n * n, 1.5) == n * n * n);
            QVERIFY(portable::hypot(n * n - 1, 2 * n) == n * n + 1);
        }
        constexpr double pi = std::numbers::pi;
        QVERIFY(portable::exp(1) == std::numbers::e && portable::log(std::numbers::e) == 1);
        QVERIFY(portable::sin(pi / 2) == 1 && portable::cos(pi) == -1);
        QVERIFY(portable::atan2(1, 1) == pi / 4 && portable::acos(-1) == pi);
    }
};

GRIDWRIGHT_TEST("portable_math_test", PortableMathTest)

} // namespace portable_math_test

#include "portable_math_test.moc"
