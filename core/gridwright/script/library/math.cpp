// Math, Number, and the methods of numbers.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/portable_math.h>
#include <gridwright/base/text.h>

#include <numbers>

namespace gridwright::script {
namespace {

template <double (*Calculate)(double)>
Value unary(Call& call) {
    return Value::number(Calculate(call.number(0)));
}

template <double (*Calculate)(double, double)>
Value binary(Call& call) {
    const double first = call.number(0);
    return Value::number(Calculate(first, call.number(1)));
}

template <double (*Combine)(double, double)>
Value fold(Call& call, double result) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i)
        result = Combine(result, call.number(i));
    return Value::number(result);
}

/// Halves go up, even below zero.
double roundHalfUp(double x) {
    const double below = std::floor(x);
    return std::copysign(x - below >= 0.5 ? below + 1 : below, x);
}

double signOf(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

/// NaN wins, and 0 is more than -0.
double greater(double a, double b) {
    return std::isnan(b) || b > a || (b == a && std::signbit(a)) ? b : a;
}

double lesser(double a, double b) {
    return -greater(-a, -b);
}

double multiplyInt32(double a, double b) {
    return static_cast<std::int32_t>(static_cast<std::int64_t>(toInt32(a)) * toInt32(b));
}

bool isWhole(Value value) {
    return std::isfinite(value.asNumber()) && value.asNumber() == std::trunc(value.asNumber());
}

/// Writes `this` with `format`, whose other argument must lie in a range.
Value formatWith(Call& call, std::string (*format)(double, int), int lowest, int highest) {
    const double setting = call.integer(0);
    if (setting < lowest || setting > highest)
        throwRangeError(concat("'", call.builtin.name, "' takes a number from ", lowest, " to ", highest));
    const std::string digits = format(call.self.asNumber(), static_cast<int>(setting));
    call.spend(100 + digits.size() * digits.size() / 32); // In another radix, each digit takes a long division.
    return call.makeString(toUtf16(digits));
}

/// Takes one root, so that `hypot(2, 3, 6)` is exactly 7.
Value hypotenuse(Call& call) {
    const double rough = fold<portable::hypot>(call, 0).asNumber();
    if (call.arguments.size() < 3 || !std::isnormal(rough)) return Value::number(rough);
    const int scale = std::ilogb(rough);
    double sum = 0;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const double side = std::ldexp(call.number(i), -scale);
        sum += side * side;
    }
    return Value::number(std::ldexp(std::sqrt(sum), scale));
}

} // namespace

Value parseInt(Call& call) {
    const Text whole = call.text(0);
    call.spend(whole.size());
    TextView text = trimStart(whole);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    int radix = toInt32(call.number(1));
    if ((radix == 0 || radix == 16) && (text.starts_with(u"0x") || text.starts_with(u"0X"))) {
        text.remove_prefix(2);
        radix = 16;
    }
    if (radix == 0) radix = 10;
    const double magnitude = radix >= 2 && radix <= 36 ? scanDigits(text, radix).value : notANumber;
    return Value::number(negative ? -magnitude : magnitude);
}

Value parseFloat(Call& call) {
    const Text text = call.text(0);
    call.spend(text.size());
    return Value::number(scanSigned(trimStart(text)).value);
}

Group mathMembers() {
    namespace constants = std::numbers;
    return {"Math",
            {{"abs", unary<std::fabs>},
             {"floor", unary<std::floor>},
             {"ceil", unary<std::ceil>},
             {"round", unary<roundHalfUp>},
             {"trunc", unary<std::trunc>},
             {"sign", unary<signOf>},
             {"sqrt", unary<std::sqrt>},
             {"cbrt", unary<portable::cbrt>},
             {"exp", unary<portable::exp>},
             {"log", unary<portable::log>},
             {"log2", unary<portable::log2>},
             {"log10", unary<portable::log10>},
             {"sin", unary<portable::sin>},
             {"cos", unary<portable::cos>},
             {"tan", unary<portable::tan>},
             {"asin", unary<portable::asin>},
             {"acos", unary<portable::acos>},
             {"atan", unary<portable::atan>},
             {"sinh", unary<portable::sinh>},
             {"cosh", unary<portable::cosh>},
             {"tanh", unary<portable::tanh>},
             {"atan2", binary<portable::atan2>},
             {"pow", binary<portable::pow>},
             {"imul", binary<multiplyInt32>},
             {"min", [](Call& call) { return fold<lesser>(call, infinity); }},
             {"max", [](Call& call) { return fold<greater>(call, -infinity); }},
             {"hypot", hypotenuse},
             {"random", [](Call& call) { return Value::number(call.machine.active->host->random()); }}},
            "acosh asinh atanh clz32 expm1 fround log1p",
            {{"PI", Value::number(constants::pi)},
             {"E", Value::number(constants::e)},
             {"SQRT2", Value::number(constants::sqrt2)},
             {"SQRT1_2", Value::number(constants::sqrt2 / 2)},
             {"LN2", Value::number(constants::ln2)},
             {"LN10", Value::number(constants::ln10)},
             {"LOG2E", Value::number(constants::log2e)},
             {"LOG10E", Value::number(constants::log10e)}}};
}

Group numberMembers() {
    using Range = std::numeric_limits<double>;
    return {"Number",
            {{"isInteger", [](Call& call) { return Value::boolean(isWhole(call[0])); }},
             {"isSafeInteger",
              [](Call& call) { return Value::boolean(isWhole(call[0]) && std::abs(call.number(0)) < 0x1p53); }},
             {"isFinite", [](Call& call) { return Value::boolean(std::isfinite(call[0].asNumber())); }},
             {"isNaN", [](Call& call) { return Value::boolean(call[0].isNumber() && std::isnan(call.number(0))); }},
             {"parseInt", parseInt},
             {"parseFloat", parseFloat}},
            "",
            {{"EPSILON", Value::number(Range::epsilon())},
             {"MAX_VALUE", Value::number(Range::max())},
             {"MIN_VALUE", Value::number(Range::denorm_min())},
             {"MAX_SAFE_INTEGER", Value::number(0x1p53 - 1)},
             {"MIN_SAFE_INTEGER", Value::number(1 - 0x1p53)},
             {"POSITIVE_INFINITY", Value::number(infinity)},
             {"NEGATIVE_INFINITY", Value::number(-infinity)},
             {"NaN", Value::number(notANumber)}}};
}

Group numberMethods() {
    return {
        "the number method ",
        {{"toFixed", [](Call& call) { return formatWith(call, formatFixed, 0, 100); }},
         {"toPrecision",
          [](Call& call) {
              return call[0].isUndefined() || !std::isfinite(call.self.asNumber())
                         ? textOfSelf(call)
                         : formatWith(call, formatPrecision, 1, 100);
          }},
         {"toString",
          [](Call& call) { return call[0].isUndefined() ? textOfSelf(call) : formatWith(call, formatRadix, 2, 36); }}},
        "toExponential"};
}

} // namespace gridwright::script
