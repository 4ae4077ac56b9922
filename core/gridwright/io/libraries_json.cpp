#include <gridwright/io/libraries_json.h>

#include <nlohmann/json.hpp>

#include <charconv>

namespace gridwright {

// A fingerprint is hexadecimal text, since not every JSON reader keeps a number of 64 bits.
nlohmann::ordered_json librariesToJson(const Libraries& libraries) {
    auto json = nlohmann::ordered_json::array();
    for (const Library& library : libraries.files) {
        auto items = nlohmann::ordered_json::object();
        for (const auto& [item, print] : library.items) {
            std::array<char, 16> digits{};
            char* const first = digits.data();
            items[item.kind][item.name] =
                std::string(first, std::to_chars(first, first + digits.size(), print, 16).ptr);
        }
        json.push_back({{"path", library.path}, {"items", std::move(items)}});
    }
    return json;
}

Libraries librariesFromJson(const JsonReader& json) {
    Libraries libraries;
    for (const JsonReader& entry : json.items(Libraries::limit)) {
        entry.allowOnly({"path", "items"});
        Library library{entry["path"].text()};
        if (library.path.empty()) entry["path"].fail("expected the name of a file");
        if (std::ranges::count(libraries.files, library.path, &Library::path) > 0)
            entry["path"].fail("that library is listed twice");
        for (const auto& [kind, items] : entry["items"].members())
            for (const auto& [name, print] : items.members()) {
                const std::string& text = print.text();
                const char* const end = text.data() + text.size();
                const auto read = std::from_chars(text.data(), end, library.items[{kind, name}], 16);
                if (read.ec != std::errc() || read.ptr != end) print.fail("expected up to 16 hexadecimal digits");
            }
        libraries.files.push_back(std::move(library));
    }
    return libraries;
}

} // namespace gridwright
