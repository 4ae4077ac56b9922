#include <gridwright/script/text/unicode.h>

#include <array>
#include <bit>

namespace gridwright::script {
namespace {

constexpr char32_t replacementCharacter = 0xfffd;
/// The first character that needs each length of UTF-8 sequence, from one byte to four.
constexpr std::array<char32_t, 4> firstOfLength{0, 0x80, 0x800, 0x10000};

} // namespace

Text toUtf16(std::string_view utf8) {
    Text text;
    text.reserve(utf8.size());
    for (std::size_t i = 0; i < utf8.size();) {
        const auto lead = static_cast<unsigned char>(utf8[i++]);
        const int length = std::countl_one(lead);
        char32_t point = lead & (0x7f >> length);
        int read = 1;
        for (; read < length && i < utf8.size() && (utf8[i] & 0xc0) == 0x80; ++read)
            point = point << 6 | (utf8[i++] & 0x3f);
        const bool valid = length == 0 || (length >= 2 && length <= 4 && read == length &&
                                           point >= firstOfLength[length - 1] && point <= 0x10ffff);
        appendCodePoint(text, valid && !isSurrogate(point) ? point : replacementCharacter);
    }
    return text;
}

std::string toUtf8(TextView text) {
    std::string utf8;
    utf8.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); i += unitsAt(text, i)) {
        char32_t point = codePointAt(text, i);
        if (isSurrogate(point)) point = replacementCharacter;
        int following = 3;
        while (point < firstOfLength[following])
            --following;
        utf8 += static_cast<char>((following > 0 ? 0xff80 >> following : 0) | point >> 6 * following);
        while (following-- > 0)
            utf8 += static_cast<char>(0x80 | (point >> 6 * following & 0x3f));
    }
    return utf8;
}

void appendCodePoint(Text& text, char32_t point) {
    if (point >= 0x10000) {
        text += static_cast<char16_t>(0xd800 + ((point - 0x10000) >> 10));
        point = 0xdc00 + (point & 0x3ff);
    }
    text += static_cast<char16_t>(point);
}

std::size_t unitsAt(TextView text, std::size_t position) {
    const bool pair =
        (text[position] & 0xfc00) == 0xd800 && position + 1 < text.size() && (text[position + 1] & 0xfc00) == 0xdc00;
    return pair ? 2 : 1;
}

char32_t codePointAt(TextView text, std::size_t position) {
    if (unitsAt(text, position) == 1) return text[position];
    return 0x10000 + ((text[position] & 0x3ff) << 10 | (text[position + 1] & 0x3ff));
}

bool isSpace(char16_t unit) {
    if (unit < 0x80) return unit == ' ' || (unit >= '\t' && unit <= '\r');
    return (unit >= 0x2000 && unit <= 0x200a) ||
           TextView(u"\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff").find(unit) != TextView::npos;
}

TextView trimStart(TextView text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

TextView trimEnd(TextView text) {
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

} // namespace gridwright::script
