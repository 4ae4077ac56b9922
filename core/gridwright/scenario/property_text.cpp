#include <gridwright/scenario/property_text.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/base/text.h>

#include <cmath>

namespace gridwright {
namespace {

constexpr std::string_view escapedCharacters = "\"\\\n\r\t";
constexpr std::string_view escapeLetters = "\"\\nrt";

std::string inQuotes(std::string_view text) {
    std::string result = "\"";
    for (const char character : text) {
        const std::size_t escape = escapedCharacters.find(character);
        if (escape != std::string_view::npos) result += '\\';
        result += escape == std::string_view::npos ? character : escapeLetters[escape];
    }
    return result + '"';
}

Result<std::string> withoutQuotes(std::string_view text) {
    if (!text.starts_with('"')) return std::string(text);
    std::string result;
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"' && i + 1 == text.size()) return result;
        if (text[i] == '"') return Error{"there is more text after the closing quote"};
        const bool escapes = text[i] == '\\' && i + 1 < text.size();
        const std::size_t escape = escapes ? escapeLetters.find(text[i + 1]) : std::string_view::npos;
        result += escape == std::string_view::npos ? text[i] : escapedCharacters[escape];
        if (escape != std::string_view::npos) ++i;
    }
    return Error{"the closing quote is missing"};
}

Result<PropertyValue> parsePropertyValue(std::string_view text) {
    text = trimmed(text);
    if (text == "true" || text == "false") return PropertyValue(text == "true");
    if (const auto number = parseNumber<double>(text); number && std::isfinite(*number)) return PropertyValue(*number);
    if (const auto cell = parseCell(text)) return PropertyValue(*cell);
    const bool refers = text.starts_with('@');
    const Result<std::string> plain = withoutQuotes(trimmed(text.substr(refers ? 1 : 0)));
    if (!plain) return plain.error();
    return refers ? PropertyValue(ObjectReference{*plain}) : PropertyValue(*plain);
}

/// The position of the first semicolon that is not in quotes, or else the end.
std::size_t endOfListElement(std::string_view text) {
    bool quoting = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ';' && !quoting) return i;
        if (text[i] == '"') quoting = !quoting;
        if (text[i] == '\\' && quoting) ++i;
    }
    return text.size();
}

std::string formatPropertyValue(const PropertyValue& value, bool listed) {
    const auto spelled = [&](std::string_view prefix, const std::string& text) {
        const std::string bare = concat(prefix, text);
        const bool misleads = bare.starts_with('[') || text.find_first_of("\n\r\t") != std::string::npos ||
                              (listed && (text.empty() || text.find_first_of(";\"") != std::string::npos));
        const Result<PropertyValue> read = parsePropertyValue(bare);
        return !misleads && read && *read == value ? bare : concat(prefix, inQuotes(text));
    };
    return std::visit(Overloaded{[&](const std::string& text) { return spelled("", text); },
                                 [&](const ObjectReference& to) { return spelled("@", to.name); },
                                 [](double number) { return concat(number); },
                                 [](bool truth) { return std::string(truth ? "true" : "false"); },
                                 [](Cell cell) { return toString(cell); }},
                      value);
}

} // namespace

Result<Property> parseProperty(std::string_view text) {
    text = trimmed(text);
    if (!text.starts_with('[')) {
        const Result<PropertyValue> value = parsePropertyValue(text);
        if (!value) return value.error();
        return Property(*value);
    }
    if (!text.ends_with(']')) return Error{"a list ends with ], as in [1; 2; 3]"};
    std::vector<PropertyValue> list;
    for (text = text.substr(1, text.size() - 2); !trimmed(text).empty();) {
        const std::size_t end = endOfListElement(text);
        const Result<PropertyValue> value = parsePropertyValue(text.substr(0, end));
        if (!value) return value.error();
        list.push_back(*value);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return Property(std::move(list));
}

std::string formatProperty(const Property& property) {
    if (const auto* single = std::get_if<PropertyValue>(&property)) return formatPropertyValue(*single, false);
    std::string text;
    for (const PropertyValue& value : std::get<std::vector<PropertyValue>>(property))
        text += concat(text.empty() ? "" : "; ", formatPropertyValue(value, true));
    return concat('[', text, ']');
}

} // namespace gridwright
