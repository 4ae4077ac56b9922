// Scripts count text in UTF-16 units, as JavaScript does, while hosts speak UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace gridwright::script {

using Text = std::u16string;
using TextView = std::u16string_view;

/// Both give U+FFFD for what is not a character.
Text toUtf16(std::string_view utf8);
std::string toUtf8(TextView text);

/// The same text, with U+FFFD for any bytes that are not UTF-8.
inline std::string wellFormed(std::string_view utf8) {
    return toUtf8(toUtf16(utf8));
}

void appendCodePoint(Text& text, char32_t point);
/// How many units the character at `position` takes: 2 for a surrogate pair, otherwise 1.
std::size_t unitsAt(TextView text, std::size_t position);
char32_t codePointAt(TextView text, std::size_t position);

constexpr bool isSurrogate(char32_t point) {
    return point >= 0xd800 && point <= 0xdfff;
}

constexpr bool isDigit(char16_t unit) {
    return unit >= '0' && unit <= '9';
}

constexpr bool isLineBreak(char16_t unit) {
    return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

/// White space and line breaks.
bool isSpace(char16_t unit);
TextView trimStart(TextView text);
TextView trimEnd(TextView text);

} // namespace gridwright::script
