#include "app/files/trace_file.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>

#include <yaml-cpp/yaml.h>

namespace gridwright {
namespace {

/// yaml-cpp takes about 100 bytes of memory for each byte of text.
constexpr std::size_t maxYamlBytes = std::size_t{32} << 20;

Result<std::vector<PosthocEvent>> readPosthocYaml(std::string_view text) try {
    if (text.size() > maxYamlBytes)
        return Error{concat("too large: a trace over ", maxYamlBytes >> 20, " MiB has to be JSON")};
    const YAML::Node root = YAML::Load(std::string(text));
    if (!root.IsMap() || !root["events"] || !root["events"].IsSequence())
        return Error{"not a search trace: it has no list of \"events\""};
    std::vector<PosthocEvent> events;
    for (const YAML::Node& item : root["events"]) {
        const auto name = [&](const char* key) {
            return item[key] && item[key].IsScalar() ? item[key].Scalar() : std::string();
        };
        const auto number = [&](const char* key) { return parseNumber<double>(name(key)); };
        events.push_back(
            {name("type"), name("id"), name("pId"), number("x"), number("y"), number("g"), number("h"), number("f")});
    }
    return events;
} catch (const YAML::Exception& error) {
    return Error{"not valid YAML: " + error.msg, error.mark.line + 1, error.mark.column + 1};
}

} // namespace

Result<ImportedTrace> openTrace(const QString& path, Size mapSize, std::size_t byteLimit) {
    return parseFile(path, [&](std::string_view text) -> Result<ImportedTrace> {
        const auto events = path.endsWith(".json", Qt::CaseInsensitive) ? readPosthocJson(text) : readPosthocYaml(text);
        if (!events) return events.error();
        return traceFromEvents(*events, mapSize, byteLimit);
    });
}

} // namespace gridwright
