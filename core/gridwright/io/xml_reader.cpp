#include <gridwright/io/xml.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/xml_references.h>
#include <gridwright/script/text/unicode.h>

#include <charconv>

namespace gridwright {
namespace {

class XmlReader {
public:
    XmlReader(std::string_view text, XmlLimits limits)
        : text_(withLineFeeds(text.substr(0, text.find('\0')))), limits_(limits) {}

    Result<std::vector<Markup>> read() {
        try {
            std::vector<Markup> nodes;
            take("\xef\xbb\xbf");
            readNodes(nodes, {}, 0);
            if (!atEnd()) malformed("this end tag closes no element");
            return nodes;
        } catch (const Error& error) {
            return error;
        }
    }

private:
    static constexpr std::size_t maxAttributes = 1000;

    static bool beginsName(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == ':' || (c & 0x80) != 0;
    }
    static bool continuesName(char c) { return beginsName(c) || (c >= '0' && c <= '9') || c == '-' || c == '.'; }

    /// Zero at the end.
    char next() const { return text_[at_]; }
    bool atEnd() const { return at_ == text_.size(); }
    std::string_view rest() const { return std::string_view(text_).substr(at_); }
    bool sees(std::string_view word) const { return rest().starts_with(word); }

    bool take(std::string_view word) {
        const bool seen = sees(word);
        if (seen) at_ += word.size();
        return seen;
    }

    /// Gives what comes before `end`, and moves past that.
    std::string_view takeUntil(std::string_view end, std::string_view what) {
        const std::size_t size = rest().find(end);
        if (size == std::string_view::npos) malformed(concat(what, " has no end"));
        const std::string_view taken = rest().substr(0, size);
        at_ += size + end.size();
        return taken;
    }

    std::string_view takeName(std::string_view expected) {
        if (!beginsName(next())) malformed(concat("expected ", expected));
        const std::size_t start = at_;
        while (continuesName(next()))
            ++at_;
        return std::string_view(text_).substr(start, at_ - start);
    }

    bool skipSpaces() {
        const std::size_t start = at_;
        while (next() == ' ' || next() == '\t' || next() == '\n')
            ++at_;
        return at_ > start;
    }

    [[noreturn]] void malformed(const std::string& cause) const {
        throw errorAt(text_, at_, "the XML is not well formed: " + cause);
    }

    /// Each line end is counted once.
    SourceLine line() {
        line_ += std::count(text_.data() + std::exchange(counted_, at_), text_.data() + at_, '\n');
        return {line_};
    }

    void countNode(SourceLine where) {
        if (++nodes_ > limits_.nodes)
            throw Error{concat("there are more than ", limits_.nodes, " elements, texts and comments"), where.number};
    }

    /// Stops at an end tag. `prefix` is the one that stands for SCXML's namespace.
    void readNodes(std::vector<Markup>& nodes, const std::string& prefix, int depth) {
        for (;;) {
            readText(nodes);
            if (atEnd() || sees("</")) return;
            const SourceLine where = line();
            countNode(where);
            if (take("<!--")) {
                nodes.push_back(Markup::comment(writableComment(takeUntil("-->", "a comment"))));
            } else if (depth == 0 && take("<!DOCTYPE")) {
                skipDoctype(where);
            } else {
                if (depth > maxMarkupDepth)
                    throw Error{concat("elements are nested more than ", maxMarkupDepth, " deep"), where.number};
                nodes.push_back({.line = where});
                readElement(nodes.back(), prefix, depth);
            }
        }
    }

    /// A text comes in pieces where it has CDATA sections, and the spaces between those are a part of it.
    void readText(std::vector<Markup>& nodes) {
        std::string text;
        std::optional<SourceLine> where;
        while (!atEnd()) {
            if (take("<?")) {
                takeName("a name after \"<?\"");
                takeUntil("?>", "a processing instruction");
                continue;
            }
            if (!where) where = line();
            if (take("<![CDATA["))
                text += takeUntil("]]>", "a CDATA section");
            else if (next() == '<')
                break;
            while (!atEnd() && next() != '<')
                readCharacter(text);
        }
        if (!where || trimmed(text).empty()) return;
        countNode(*where);
        nodes.push_back({.kind = Markup::Kind::Text, .text = std::move(text), .line = *where});
    }

    void readCharacter(std::string& text) {
        if (next() == '&') {
            constexpr std::array<std::pair<std::string_view, char>, 5> entities{
                {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}}};
            for (const auto& [entity, character] : entities)
                if (take(entity)) {
                    text += character;
                    return;
                }
            if (sees("&#") && readNumberedCharacter(text)) return;
        }
        text += text_[at_++];
    }

    bool readNumberedCharacter(std::string& text) {
        const bool hex = sees("&#x");
        const char* const start = text_.data() + at_;
        std::uint32_t code = 0;
        const auto [end, problem] = std::from_chars(start + (hex ? 3 : 2), start + rest().size(), code, hex ? 16 : 10);
        if (problem == std::errc::invalid_argument || *end != ';') return false;
        const std::string_view reference(start, end + 1);
        if (const Status status = checkCharacterReferences(reference); !status)
            throw errorAt(text_, at_, status.error().message);
        script::Text character;
        script::appendCodePoint(character, code);
        text += script::toUtf8(character);
        at_ += reference.size();
        return true;
    }

    void readElement(Markup& element, std::string prefix, int depth) {
        take("<");
        const std::string_view name = takeName("an element's name after \"<\", which a text writes as &lt;");
        element.name = name;
        while (skipSpaces() && beginsName(next())) {
            const MarkupAttribute& attribute = readAttribute(element);
            if (attribute.name.starts_with("xmlns:") && attribute.value == scxmlNamespace)
                prefix = attribute.name.substr(6) + ':';
        }
        if (name.starts_with(prefix) && name != prefix) element.name.erase(0, prefix.size());
        if (take("/>")) return;
        if (!take(">")) malformed(concat("expected a space and an attribute, or the end of the tag <", name, '>'));
        readNodes(element.children, prefix, depth + 1);
        if (!take("</") || takeName("an element's name") != name)
            malformed(concat("expected </", name, ">, for the element on line ", element.line.number));
        skipSpaces();
        if (!take(">")) malformed(concat("expected the end of the tag </", name, '>'));
    }

    const MarkupAttribute& readAttribute(Markup& element) {
        MarkupAttribute attribute{std::string(takeName("an attribute"))};
        if (element.attributes.has(attribute.name))
            throw Error{concat('<', element.name, "> has the attribute \"", attribute.name, "\" twice"),
                        element.line.number};
        if (element.attributes.items.size() == maxAttributes)
            throw Error{concat("an element has more than ", maxAttributes, " attributes"), element.line.number};
        skipSpaces();
        const bool assigned = take("=");
        skipSpaces();
        const char quote = next();
        if (!assigned || (quote != '"' && quote != '\''))
            malformed(concat("expected \"=\" and a value in quotes after ", attribute.name));
        if (rest().find(quote, 1) == std::string_view::npos) malformed("a value has no closing quote");
        for (++at_; next() != quote;) {
            if (take("\n") || take("\t"))
                attribute.value += ' ';
            else
                readCharacter(attribute.value);
        }
        ++at_;
        return element.attributes.items.emplace_back(std::move(attribute));
    }

    void skipDoctype(SourceLine where) {
        const std::string_view start = rest();
        for (int open = 1; open > 0;) {
            if (atEnd()) malformed("the DOCTYPE has no end");
            if (take("<!--"))
                takeUntil("-->", "a comment");
            else if (take("<?"))
                takeUntil("?>", "a processing instruction");
            else if (take("<!["))
                takeUntil("]]>", "a conditional section");
            else if (const char c = text_[at_++]; c == '"' || c == '\'')
                takeUntil({&c, 1}, "a quoted value");
            else
                open += (c == '<') - (c == '>');
        }
        // They would be left as they are written, and the chart would mean something else.
        const std::string_view doctype = start.substr(0, start.size() - rest().size());
        if (!limits_.entities && doctype.find("<!ENTITY") != std::string_view::npos)
            throw Error{"entities that the DOCTYPE declares are not expanded: write their text in their place",
                        where.number};
    }

    const std::string text_;
    XmlLimits limits_;
    std::size_t at_ = 0;
    std::size_t counted_ = 0;
    int line_ = 1;
    int nodes_ = 0;
};

} // namespace

Result<std::vector<Markup>> readXml(std::string_view text, XmlLimits limits) {
    if (text.size() > limits.bytes) return Error{concat("the chart is larger than ", limits.bytes >> 20, " MB")};
    return XmlReader(text, limits).read();
}

} // namespace gridwright
