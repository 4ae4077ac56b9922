// Small text helpers for messages and parsers.
#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridwright {

/// Joins strings, characters and numbers. Stands in for std::format, which g++ 12 lacks.
template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<typename Part>(const Part& part) {
        if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
            std::array<char, 32> digits{};
            text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

/// The number that is the whole of `text`, whatever the locale.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string_view trimmed(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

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
