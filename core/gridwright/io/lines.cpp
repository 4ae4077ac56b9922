#include <gridwright/io/lines.h>

#include <gridwright/base/text.h>

#include <algorithm>

namespace gridwright {

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const auto* end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(rest_.begin(), end);
    rest_.remove_prefix(line.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    ++number_;
    return line;
}

Error errorAt(std::string_view text, std::size_t offset, std::string message) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1; // npos wraps round to 0.
    return {std::move(message), static_cast<int>(std::ranges::count(before, '\n')) + 1,
            static_cast<int>(before.size() - lineStart) + 1};
}

std::vector<std::string_view> splitFields(std::string_view line, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start < line.size();) {
        const std::size_t end = std::min(line.find_first_of(separators, start), line.size());
        if (const auto field = trimmed(line.substr(start, end - start)); !field.empty()) fields.push_back(field);
        start = end + 1;
    }
    return fields;
}

std::string lowerAscii(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return lower;
}

} // namespace gridwright
