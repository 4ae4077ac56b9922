// Small text helpers for messages and parsers.
#pragma once

#include <gridwright/base/compiler.h>

#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridwright {

/// One argument of `concat` as text. It may point into the argument, so it must not outlive the call.
class TextPart {
public:
    TextPart(std::string_view text) : text_(text) {}
    TextPart(const char& character) : text_(&character, 1) {}
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    GRIDWRIGHT_NOINLINE TextPart(Number number) {
        text_ = {digits_.data(), std::to_chars(digits_.data(), digits_.data() + digits_.size(), number).ptr};
    }
    TextPart(const TextPart&) = delete;

    std::string_view text() const { return text_; }

private:
    std::array<char, 32> digits_;
    std::string_view text_;
};

std::string joinParts(std::initializer_list<TextPart> parts);

/// Joins strings, characters and numbers. Stands in for std::format, which g++ 12 lacks.
/// The work is out of line to keep the build short, as hundreds of messages use it.
template <typename... Parts>
std::string concat(const Parts&... parts) {
    return joinParts({TextPart(parts)...});
}

/// Returns nothing unless all of `text` is one number. It ignores the locale.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string_view trimmed(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csvText(std::string_view text);
/// Sixteen hexadecimal digits.
std::string hashText(std::uint64_t hash);

/// Gives "a, b or c".
std::string listChoices(std::span<const std::string_view> names);

/// The enumerator whose position in `names` holds `name`, in any letter case.
template <typename Enum>
std::optional<Enum> parseEnum(std::span<const std::string_view> names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (equalIgnoringCase(names[i], name)) return static_cast<Enum>(i);
    return std::nullopt;
}

} // namespace gridwright
