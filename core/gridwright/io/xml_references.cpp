#include <gridwright/io/xml_references.h>

#include <gridwright/io/lines.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace gridwright {
namespace {

/// `rest` follows "&#". What is no whole reference stays as it is written, and so passes.
bool refersToNoCharacter(std::string_view rest) {
    const bool hex = rest.starts_with('x');
    const char* const end = rest.data() + rest.size();
    std::uint32_t code = 0; // Stays 0 if the number is too large.
    const auto [next, problem] = std::from_chars(rest.data() + (hex ? 1 : 0), end, code, hex ? 16 : 10);
    if (problem == std::errc::invalid_argument || next == end || *next != ';') return false;
    return code == 0 || (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff;
}

} // namespace

Status checkCharacterReferences(std::string_view xml) {
    if (xml.find("&#") == std::string_view::npos) return {};
    for (std::size_t at = 0; at < xml.size(); ++at) {
        const std::string_view rest = xml.substr(at);
        if (rest.starts_with("<![CDATA[")) at += std::min(rest.find("]]>"), rest.size());
        if (rest.starts_with("<!--")) at += std::min(rest.find("-->"), rest.size());
        if (rest.starts_with("&#") && refersToNoCharacter(rest.substr(2)))
            return errorAt(xml, at, "a character's number is not one of Unicode's: write the character itself");
    }
    return {};
}

} // namespace gridwright
