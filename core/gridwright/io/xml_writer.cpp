#include <gridwright/io/xml.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

/// XML has no way to write a zero.
std::string_view beforeZero(std::string_view text) {
    return text.substr(0, text.find('\0'));
}

class XmlWriter {
public:
    std::string write(const std::vector<Markup>& nodes) && {
        writeNodes(nodes, 0);
        if (afterTag_) out_ += '\n';
        return std::move(out_);
    }

private:
    enum class Place : std::uint8_t { Text, Attribute };

    static bool isBlank(const Markup& node) { return node.kind == Markup::Kind::Text && trimmed(node.text).empty(); }

    void writeNodes(const std::vector<Markup>& nodes, std::size_t depth) {
        for (const Markup& node : nodes) {
            if (node.kind == Markup::Kind::Element) {
                writeElement(node, depth);
            } else if (node.kind == Markup::Kind::Comment) {
                beginTag(depth);
                out_ += concat("!--", writableComment(withLineFeeds(beforeZero(node.text))), "-->");
            } else if (!isBlank(node)) {
                escape(withLineFeeds(node.text), Place::Text);
                afterTag_ = false;
            }
        }
    }

    void writeElement(const Markup& element, std::size_t depth) {
        beginTag(depth);
        out_ += element.name;
        for (const auto& [name, value] : element.attributes.items) {
            out_ += concat(' ', name, "=\"");
            escape(value, Place::Attribute);
            out_ += '"';
        }
        if (std::ranges::all_of(element.children, isBlank)) {
            out_ += " />";
            return;
        }
        out_ += '>';
        writeNodes(element.children, depth + 1);
        beginTag(depth);
        out_ += concat('/', element.name, '>');
    }

    void beginTag(std::size_t depth) {
        if (std::exchange(afterTag_, true)) out_.append("\n").append(4 * depth, ' ');
        out_ += '<';
    }

    void escape(std::string_view text, Place place) {
        const bool inText = place == Place::Text;
        for (const char c : beforeZero(text)) {
            const int code = static_cast<unsigned char>(c);
            if (c == '&')
                out_ += "&amp;";
            else if (c == '<')
                out_ += "&lt;";
            else if (c == (inText ? '>' : '"'))
                out_ += inText ? "&gt;" : "&quot;";
            else if (code < ' ' && (!inText || (c != '\t' && c != '\n')))
                out_ += concat("&#", code / 10, code % 10, ';');
            else
                out_ += c;
        }
    }

    std::string out_;
    bool afterTag_ = false;
};

} // namespace

std::string writeXml(const std::vector<Markup>& nodes) {
    return XmlWriter().write(nodes);
}

std::string withLineFeeds(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
        result.append(text.substr(0, end)) += '\n';
        text.remove_prefix(text.substr(end).starts_with("\r\n") ? end + 2 : end + 1);
    }
    result.append(text);
    return result;
}

std::string writableComment(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        result += text[i];
        if (text[i] == '-' && (i + 1 == text.size() || text[i + 1] == '-')) result += ' ';
    }
    return result;
}

} // namespace gridwright
