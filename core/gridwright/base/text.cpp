#include <gridwright/base/text.h>

#include <algorithm>

namespace gridwright {

std::string joinParts(std::initializer_list<TextPart> parts) {
    std::string text;
    for (const TextPart& part : parts)
        text += part.text();
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string listChoices(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
        list += names[i];
    }
    return list;
}

std::string csvText(std::string_view text) {
    std::string quoted = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::string hashText(std::uint64_t hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); hash != 0; hash >>= 4)
        *digit++ = "0123456789abcdef"[hash & 15];
    return text;
}

} // namespace gridwright
