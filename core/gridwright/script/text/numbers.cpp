#include <gridwright/script/text/numbers.h>

#include <gridwright/base/text.h>

#include <algorithm>
#include <bit>

namespace gridwright::script {
namespace {

constexpr std::string_view digitNames = "0123456789abcdefghijklmnopqrstuvwxyz";

/// The number 0.digits times ten to the power `point`.
struct Decimal {
    std::string digits;
    int point = 0;
};

template <typename... Precision>
Decimal toDecimal(double magnitude, Precision... precision) {
    std::array<char, 800> buffer; // Not cleared: to_chars fills what is read.
    char* const start = buffer.data();
    char* const end =
        std::to_chars(start, start + buffer.size(), magnitude, std::chars_format::scientific, precision...).ptr;
    char* const mark = std::find(start, end, 'e');
    Decimal decimal{{start, std::remove(start, mark, '.')}};
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, decimal.point);
    ++decimal.point;
    return decimal;
}

/// All the digits, since JavaScript rounds exact halves up where to_chars rounds them to even.
Decimal toExactDecimal(double magnitude) {
    return toDecimal(magnitude, 770);
}

Decimal rounded(Decimal decimal, int count) {
    if (count < 0) return {};
    const bool up = decimal.digits[count] >= '5';
    decimal.digits.resize(count);
    if (!up) return decimal;
    for (int i = count - 1; i >= 0; --i) {
        if (decimal.digits[i]++ != '9') return decimal;
        decimal.digits[i] = '0';
    }
    return {"1" + decimal.digits, decimal.point + 1};
}

std::string positional(const Decimal& decimal, int decimals) {
    std::string text;
    for (int i = std::min(0, decimal.point - 1); i < decimal.point + decimals; ++i) {
        if (i == decimal.point) text += '.';
        text += i >= 0 && i < std::ssize(decimal.digits) ? decimal.digits[i] : '0';
    }
    return text;
}

/// Positional while that takes at most `widest` digits before the point and five zeros after it.
std::string layOut(const Decimal& decimal, int widest) {
    const int count = static_cast<int>(decimal.digits.size());
    if (decimal.point > -6 && decimal.point <= widest) return positional(decimal, std::max(0, count - decimal.point));
    return concat(positional({decimal.digits, 1}, count - 1), decimal.point > 0 ? "e+" : "e", decimal.point - 1);
}

const char* signPrefix(double number) {
    return number < 0 ? "-" : "";
}

int digitValue(char16_t unit) {
    if (isDigit(unit)) return unit - '0';
    const int letter = (unit | 0x20) - 'a';
    return letter >= 0 && letter < 26 ? letter + 10 : 36;
}

std::size_t skipDigits(TextView text, std::size_t position) {
    while (position < text.size() && isDigit(text[position]))
        ++position;
    return position;
}

} // namespace

double remainderOf(double a, double b) {
    if (!std::isfinite(a) || b == 0 || !(std::abs(a) > std::abs(b) * 0x1p8)) return std::fmod(a, b);
    // Long division of the mantissas, as many bits at a time as fit in a word.
    int high = 0;
    int low = 0;
    auto rest = static_cast<std::uint64_t>(std::frexp(std::abs(a), &high) * 0x1p53);
    auto divisor = static_cast<std::uint64_t>(std::frexp(std::abs(b), &low) * 0x1p53);
    const int zeros = std::min(std::countr_zero(divisor), high - low);
    divisor >>= zeros;
    rest %= divisor;
    const int stride = std::countl_zero(divisor);
    for (int left = high - low - zeros; left > 0; left -= stride)
        rest = (rest << std::min(left, stride)) % divisor;
    return std::copysign(std::ldexp(static_cast<double>(rest), low + zeros - 53), a);
}

std::string formatNumber(double number) {
    if (std::abs(number) < 0x1p53 && number == std::trunc(number)) return concat(static_cast<std::int64_t>(number));
    if (std::isnan(number)) return "NaN";
    return signPrefix(number) + (std::isinf(number) ? "Infinity" : layOut(toDecimal(std::abs(number)), 21));
}

std::string formatFixed(double number, int decimals) {
    if (!(std::abs(number) < 1e21)) return formatNumber(number);
    const Decimal exact = toExactDecimal(std::abs(number));
    return signPrefix(number) + positional(rounded(exact, exact.point + decimals), decimals);
}

std::string formatPrecision(double number, int digits) {
    if (!std::isfinite(number)) return formatNumber(number);
    Decimal decimal = rounded(toExactDecimal(std::abs(number)), digits);
    decimal.digits.resize(digits);
    return signPrefix(number) + layOut(decimal, digits);
}

std::string formatRadix(double number, int radix) {
    if (radix == 10 || !std::isfinite(number)) return formatNumber(number);
    const double magnitude = std::abs(number);
    double whole = std::floor(magnitude);
    double fraction = magnitude - whole;
    std::string text;
    do {
        const double digit = std::fmod(whole, radix);
        text += digitNames[static_cast<int>(digit)];
        whole = std::floor((whole - digit) / radix);
    } while (whole > 0);
    std::ranges::reverse(text);
    if (fraction > 0) text += '.';
    // Digits stop once the rest is within half the gap to the next double. Halving the smallest gap would give 0.
    for (double gap = std::nextafter(magnitude, infinity) - magnitude; 2 * fraction > gap;) {
        gap *= radix;
        double digit = 0;
        fraction = std::modf(fraction * radix, &digit);
        const bool roundsUp = fraction > 0.5 && fraction + gap / 2 > 1 && digit + 1 < radix;
        text += digitNames[static_cast<int>(digit) + (roundsUp ? 1 : 0)];
        if (roundsUp) break;
    }
    return signPrefix(number) + text;
}

ScannedNumber scanDigits(TextView text, int radix) {
    std::size_t length = 0;
    double value = 0;
    for (; length < text.size() && digitValue(text[length]) < radix; ++length)
        value = value * radix + digitValue(text[length]);
    if (length == 0) return {};
    return radix == 10 && value >= 0x1p53 ? scanDecimal(text.substr(0, length)) : ScannedNumber{value, length};
}

ScannedNumber scanDecimal(TextView text) {
    const std::size_t point = skipDigits(text, 0);
    const bool hasPoint = point < text.size() && text[point] == '.';
    std::size_t end = hasPoint ? skipDigits(text, point + 1) : point;
    if (end == (hasPoint ? 1U : 0U)) return {};
    double exponent = 0;
    if (end + 1 < text.size() && (text[end] | 0x20) == 'e') {
        const bool negative = text[end + 1] == '-';
        const std::size_t first = end + (negative || text[end + 1] == '+' ? 2 : 1);
        if (const ScannedNumber digits = scanDigits(text.substr(first), 10); digits.length > 0) {
            exponent = negative ? -digits.value : digits.value;
            end = first + digits.length;
        }
    }
    if (const auto value = parseNumber<double>(toUtf8(text.substr(0, end)))) return {*value, end};
    const double scale = static_cast<double>(point) - static_cast<double>(text.find_first_not_of(u"0.")) + exponent;
    return {scale > 0 ? infinity : 0, end};
}

ScannedNumber scanSigned(TextView text) {
    const bool negative = text.starts_with('-');
    const std::size_t sign = negative || text.starts_with('+') ? 1 : 0;
    text.remove_prefix(sign);
    const ScannedNumber number = text.starts_with(u"Infinity") ? ScannedNumber{infinity, 8} : scanDecimal(text);
    if (number.length == 0) return {};
    return {negative ? -number.value : number.value, number.length + sign};
}

ScannedNumber scanPrefixed(TextView text) {
    if (text.size() < 3 || text[0] != '0') return {};
    const int letter = text[1] | 0x20;
    const int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
    const ScannedNumber digits = scanDigits(text.substr(2), radix);
    return {digits.value, digits.length > 0 ? digits.length + 2 : 0};
}

double textToNumber(TextView text) {
    text = trimEnd(trimStart(text));
    if (text.empty()) return 0;
    ScannedNumber number = scanPrefixed(text);
    if (number.length == 0) number = scanSigned(text);
    return number.length == text.size() ? number.value : notANumber;
}

std::optional<std::uint32_t> textToIndex(TextView text) {
    if (text.empty() || text.size() > 10 || (text[0] == '0' && text.size() > 1)) return std::nullopt;
    const ScannedNumber number = scanDigits(text, 10);
    if (number.length != text.size() || number.value >= 0xffffffff) return std::nullopt;
    return static_cast<std::uint32_t>(number.value);
}

} // namespace gridwright::script
