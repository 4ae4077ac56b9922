#include <gridwright/io/json_items.h>

#include <nlohmann/json.hpp>

namespace gridwright {

nlohmann::ordered_json linesToJson(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.push_back(text.substr(0, end));
    if (lines.empty()) return text;
    lines.push_back(text);
    return lines;
}

std::string linesFromJson(const JsonReader& json) {
    if (json.isText()) return json.text();
    std::string text;
    std::string_view separator;
    for (const JsonReader& line : json.items())
        text.append(std::exchange(separator, "\n")).append(line.text());
    return text;
}

Duration timeFromJson(const JsonReader& json) {
    const auto time = json.isText() ? json.require(parseDuration(json.text())) : fromSeconds(json.number());
    if (!time) json.fail(concat("expected from 0 to ", maxDuration / oneSecond, " seconds"));
    return *time;
}

} // namespace gridwright
