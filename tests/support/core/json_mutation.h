// Changes JSON so that it still parses, which gets a damaged file past the parser and to the checks behind it.
#pragma once

#include <gridwright/base/random.h>

#include <array>
#include <string>
#include <vector>

namespace gridwright::testing {

/// Gives one key or value from `from` on another's text or an extreme, or adds a member.
inline std::string withOneChange(std::string json, Random& random, std::size_t from = 0) {
    constexpr auto extremes = std::to_array<std::string_view>({"0",
                                                               "1",
                                                               "2",
                                                               "3",
                                                               "-1",
                                                               "0.5",
                                                               "1e-30",
                                                               "31",
                                                               "255",
                                                               "16383",
                                                               "65536",
                                                               "2147483647",
                                                               "4294967295",
                                                               "1e30",
                                                               "9007199254740992",
                                                               "7000000000000000000",
                                                               "true",
                                                               "null",
                                                               "[]",
                                                               "[{}]",
                                                               "[1,1]",
                                                               "\"NaN\"",
                                                               "\"empty\""});
    std::vector<std::string_view> keys;
    std::vector<std::string_view> values;
    for (std::size_t start = from; (start = json.find_first_not_of("{}[],: \n", start)) != std::string::npos;) {
        std::size_t end = start + 1;
        const bool quoted = json[start] == '"';
        while (end < json.size() &&
               (quoted ? json[end] != '"' : std::string_view("{}[],:").find(json[end]) == std::string::npos))
            end += quoted && json[end] == '\\' ? 2 : 1;
        end = std::min(end + quoted, json.size());
        (end < json.size() && json[end] == ':' ? keys : values).emplace_back(json.data() + start, end - start);
        start = end;
    }
    if (keys.empty() || values.empty()) return json;
    const auto any = [&](const auto& list) { return list[random.below(static_cast<int>(list.size()))]; };
    const int position = random.below(static_cast<int>(values.size()));
    std::string_view target = values[position];
    std::string text;
    switch (random.below(8)) {
    case 0: // As if the member were left out.
        target = any(keys);
        text = "\"gone\"";
        break;
    case 1: {
        // A member that the file leaves out here, because it is zero, is likely to be near.
        const int key = random.below(static_cast<int>(keys.size()));
        target = keys[key];
        text = std::string(keys[(key + random.below(80)) % keys.size()]) + ':' + std::string(any(extremes)) + ',' +
               std::string(target);
        break;
    }
    case 2:
    case 3: text = any(extremes); break;
    case 4: text = any(values); break;
    default:
        // One of the same kind, such as another cell's number or another state's name.
        do
            text = values[(position + random.below(200)) % values.size()];
        while ((text[0] == '"') != (target[0] == '"'));
    }
    return json.replace(target.data() - json.data(), target.size(), text);
}

} // namespace gridwright::testing
