#include "app/files/trace_file.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <deque>
#include <map>
#include <sstream>

namespace gridwright {
namespace {

/// yaml-cpp reads only a few megabytes a second.
constexpr std::size_t maxYamlBytes = std::size_t{32} << 20;

/// Aliases of aliases can expand a small file to any size.
constexpr std::size_t maxAliasedBytes = 8 * maxYamlBytes;

/// Hands the parser's events to the reader, and again those that an alias stands for.
class YamlEventHandler : public YAML::EventHandler {
public:
    /// The only way to stop the parser.
    struct Stop {};

    explicit YamlEventHandler(PosthocReader& reader) : reader_(reader) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override { forward({Kind::Scalar}, anchor); }
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        forward({Kind::Scalar, value}, anchor);
    }
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        forward({Kind::List}, anchor);
    }
    void OnSequenceEnd() override { forward({Kind::End}); }
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        forward({Kind::Object}, anchor);
    }
    void OnMapEnd() override { forward({Kind::End}); }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto [first, end] = anchors_[anchor];
        if (end == 0) return forward({Kind::Scalar}); // It is inside its own anchor.
        for (std::size_t i = first; i < end; ++i) {
            aliasedBytes_ += sizeof(Token) + kept_[i].text.size();
            if (aliasedBytes_ > maxAliasedBytes) throw YAML::ParserException(mark, "its aliases stand for too much");
            forward(kept_[i]);
        }
    }

private:
    enum class Kind : std::uint8_t { Scalar, List, Object, End };
    struct Token {
        Kind kind;
        std::string text;
    };

    void forward(const Token& token, YAML::anchor_t anchor = YAML::NullAnchor) {
        const bool wanted = token.kind == Kind::Scalar ? reader_.scalar(token.text)
                            : token.kind == Kind::List ? reader_.beginList()
                            : token.kind == Kind::End  ? reader_.end()
                                                       : reader_.beginObject();
        if (!wanted) throw Stop{};
        if (anchor != YAML::NullAnchor) {
            anchors_[anchor].first = kept_.size();
            open_.emplace_back(anchor, depth_);
        }
        depth_ += token.kind == Kind::End ? -1 : token.kind != Kind::Scalar;
        if (open_.empty()) return;
        kept_.push_back(token);
        if (open_.back().second != depth_) return;
        anchors_[open_.back().first].second = kept_.size();
        open_.pop_back();
    }

    PosthocReader& reader_;
    std::deque<Token> kept_;                                                ///< All that is under an anchor.
    std::map<YAML::anchor_t, std::pair<std::size_t, std::size_t>> anchors_; ///< Where each begins and ends there.
    std::vector<std::pair<YAML::anchor_t, int>> open_;                      ///< With the depth at which each will end.
    int depth_ = 0;
    std::size_t aliasedBytes_ = 0;
};

Result<ImportedTrace> readPosthocYaml(std::string_view text, Size mapSize, std::size_t byteLimit) {
    if (text.size() > maxYamlBytes)
        return Error{concat("too large: a trace over ", maxYamlBytes >> 20, " MiB has to be JSON")};
    PosthocReader reader(mapSize, byteLimit);
    try {
        std::istringstream stream{std::string(text)};
        YamlEventHandler handler(reader);
        YAML::Parser(stream).HandleNextDocument(handler);
        return reader.finish();
    } catch (const YamlEventHandler::Stop&) {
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
