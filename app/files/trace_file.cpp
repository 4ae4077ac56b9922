#include "app/files/trace_file.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace gridwright {
namespace {

/// yaml-cpp reads only a few megabytes a second.
constexpr std::size_t maxYamlBytes = std::size_t{32} << 20;

class YamlFeed : public YAML::EventHandler {
public:
    /// The only way to stop the parser.
    struct Stop {};

    explicit YamlFeed(PosthocReader& reader) : reader_(reader) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { goOn(reader_.scalar({})); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { OnNull(mark, anchor); }
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& value) override {
        goOn(reader_.scalar(value));
    }
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {
        goOn(reader_.beginList());
    }
    void OnSequenceEnd() override { goOn(reader_.end()); }
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {
        goOn(reader_.beginObject());
    }
    void OnMapEnd() override { goOn(reader_.end()); }

private:
    static void goOn(bool wanted) {
        if (!wanted) throw Stop{};
    }

    PosthocReader& reader_;
};

Result<ImportedTrace> readPosthocYaml(std::string_view text, Size mapSize, std::size_t byteLimit) {
    if (text.size() > maxYamlBytes)
        return Error{concat("too large: a trace over ", maxYamlBytes >> 20, " MiB has to be JSON")};
    PosthocReader reader(mapSize, byteLimit);
    try {
        std::istringstream stream{std::string(text)};
        YamlFeed feed(reader);
        YAML::Parser(stream).HandleNextDocument(feed);
        return reader.finish();
    } catch (const YamlFeed::Stop&) {
        return reader.finish();
    } catch (const YAML::Exception& error) {
        return Error{"not valid YAML: " + error.msg, error.mark.line + 1, error.mark.column + 1};
    }
}

} // namespace

Result<ImportedTrace> openTrace(const QString& path, Size mapSize, std::size_t byteLimit) {
    const auto read = path.endsWith(".json", Qt::CaseInsensitive) ? readPosthocJson : readPosthocYaml;
    return parseFile(path, [&](std::string_view text) { return read(text, mapSize, byteLimit); });
}

} // namespace gridwright
