#include <gridwright/io/scxml.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/xml_references.h>

#include <pugixml.hpp>

#include <deque>
#include <set>
#include <sstream>

namespace gridwright {
namespace {

constexpr std::size_t maxBytes = std::size_t{64} << 20;
constexpr std::size_t maxAttributes = 1000;
constexpr std::size_t maxFiles = 1000;

struct ParseLimits {
    std::size_t bytes = maxBytes;
    int nodes = maxMarkupNodes;
    bool entities = false;
};

/// XML readers turn every line end into LF, so nothing else would survive a round trip.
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

/// XML allows no two hyphens together in a comment, and none at its end. The writer would part them in this way.
std::string writableComment(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        result += text[i];
        if (text[i] == '-' && (i + 1 == text.size() || text[i + 1] == '-')) result += ' ';
    }
    return result;
}

bool isTextPiece(const pugi::xml_node& node) {
    return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

class Parser {
public:
    Parser(std::string_view text, ParseLimits limits) : text_(withLineFeeds(text)), limits_(limits) {}

    Result<std::vector<Markup>> parse() {
        pugi::xml_document document;
        const pugi::xml_parse_result result =
            document.load_buffer(text_.data(), text_.size(),
                                 pugi::parse_default | pugi::parse_comments | pugi::parse_doctype |
                                     pugi::parse_fragment | pugi::parse_ws_pcdata,
                                 pugi::encoding_utf8);
        if (!result) return errorAt(text_, result.offset, concat("the XML is not well formed: ", result.description()));
        if (const Status status = checkCharacterReferences(text_); !status) return status.error();
        std::vector<Markup> nodes;
        if (const Status status = convert(document, nodes, {}, 0); !status) return status.error();
        return nodes;
    }

private:
    /// Nodes come in the order of the text, so each line end is counted once.
    SourceLine lineOf(const pugi::xml_node& node) {
        const auto offset = std::clamp<std::ptrdiff_t>(node.offset_debug(), counted_, std::ssize(text_));
        line_ += std::count(text_.begin() + std::exchange(counted_, offset), text_.begin() + offset, '\n');
        return {line_};
    }

    /// `prefix` is one that stands for SCXML's namespace. It is dropped from the names of elements.
    Status convert(const pugi::xml_node& parent, std::vector<Markup>& nodes, const std::string& prefix, int depth) {
        for (pugi::xml_node node = parent.first_child(); node; node = node.next_sibling()) {
            const SourceLine line = lineOf(node);
            // A text comes in pieces where it has CDATA sections, and the spaces between those are a part of it.
            std::string text = isTextPiece(node) ? node.value() : "";
            for (; isTextPiece(node) && isTextPiece(node.next_sibling()); node = node.next_sibling())
                text += node.next_sibling().value();
            if (isTextPiece(node) && trimmed(text).empty()) continue;
            if (++converted_ > limits_.nodes)
                return Error{concat("there are more than ", limits_.nodes, " elements, texts and comments"),
                             line.number};
            if (node.type() == pugi::node_doctype) {
                // They would be left as they are written, and the chart would mean something else.
                if (!limits_.entities && std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos)
                    return Error{"entities that the DOCTYPE declares are not expanded: write their text in their place",
                                 line.number};
            } else if (node.type() == pugi::node_element) {
                if (depth > maxMarkupDepth)
                    return Error{concat("elements are nested more than ", maxMarkupDepth, " deep"), line.number};
                nodes.push_back({.name = node.name(), .line = line});
                if (Status status = convertElement(node, nodes.back(), prefix, depth); !status) return status;
            } else if (node.type() == pugi::node_comment) {
                nodes.push_back(Markup::comment(writableComment(node.value())));
            } else {
                nodes.push_back({.kind = Markup::Kind::Text, .text = std::move(text), .line = line});
            }
        }
        return {};
    }

    Status convertElement(const pugi::xml_node& node, Markup& element, std::string prefix, int depth) {
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            const std::string_view name = attribute.name();
            if (element.attributes.has(name))
                return Error{concat('<', element.name, "> has the attribute \"", name, "\" twice"),
                             element.line.number};
            if (element.attributes.items.size() == maxAttributes)
                return Error{concat("an element has more than ", maxAttributes, " attributes"), element.line.number};
            if (name.starts_with("xmlns:") && attribute.value() == scxmlNamespace) prefix = concat(name.substr(6), ':');
            element.attributes.items.push_back({std::string(name), attribute.value()});
        }
        if (element.name.starts_with(prefix)) element.name.erase(0, prefix.size());
        return convert(node, element.children, prefix, depth + 1);
    }

    std::string text_;
    ParseLimits limits_;
    std::ptrdiff_t counted_ = 0;
    int line_ = 1;
    int converted_ = 0;
};

void append(pugi::xml_node parent, const std::vector<Markup>& nodes) {
    for (const Markup& node : nodes) {
        if (node.kind == Markup::Kind::Comment) {
            parent.append_child(pugi::node_comment).set_value(withLineFeeds(node.text).c_str());
        } else if (node.kind == Markup::Kind::Element) {
            pugi::xml_node element = parent.append_child(node.name.c_str());
            for (const auto& [name, value] : node.attributes.items)
                element.append_attribute(name.c_str()).set_value(value.c_str());
            append(element, node.children);
        } else if (!trimmed(node.text).empty()) {
            parent.append_child(pugi::node_pcdata).set_value(withLineFeeds(node.text).c_str());
        }
    }
}

Result<std::vector<Markup>> parseMarkup(std::string_view text, ParseLimits limits) {
    if (text.size() > limits.bytes) return Error{concat("the chart is larger than ", limits.bytes >> 20, " MB")};
    return Parser(text, limits).parse();
}

std::optional<Markup> documentOf(std::string_view text, ParseLimits limits = {}) {
    if (!trimmed(text).starts_with('<')) return std::nullopt;
    if (auto nodes = parseMarkup(text, limits))
        for (Markup& node : *nodes)
            if (node.kind == Markup::Kind::Element) return std::move(node);
    return std::nullopt;
}

/// What `src` names, and the quoted "*.scxml" names in expressions, which are the choices that a `srcexpr` has.
std::vector<std::string> sourcesIn(const Markup& root) {
    std::vector<std::string> sources;
    std::vector<std::string> quoted;
    bool computed = false;
    visitElements(root.children, [&](const Markup& element) {
        for (const auto& [name, value] : element.attributes.items) {
            if (name == "src") sources.push_back(value);
            computed |= name == "srcexpr";
            if (!name.ends_with("expr")) continue;
            for (const std::string_view piece : splitFields(value, "'\""))
                if (piece.ends_with(".scxml")) quoted.emplace_back(piece);
        }
        return true;
    });
    if (computed) sources.insert(sources.end(), quoted.begin(), quoted.end());
    return sources;
}

Status embedFiles(Chart& chart, const std::vector<std::string>& sources, const ChartFileResolver& resolver) {
    std::set<std::string> seen;
    std::deque<std::string> pending;
    const auto request = [&](const std::vector<std::string>& names, std::string_view from) {
        for (const std::string& name : names)
            if (const auto path = resolveSource(name, from); path && seen.insert(*path).second)
                pending.push_back(*path);
    };
    std::size_t bytes = 0;
    for (request(sources, {}); !pending.empty(); pending.pop_front()) {
        const std::string& path = pending.front();
        const std::optional<std::string> text = resolver(path);
        if (!text) continue;
        bytes += text->size();
        if (chart.files.size() >= maxFiles || bytes > maxBytes / 2)
            return Error{concat("the chart names more than ", maxFiles, " files, or ", maxBytes >> 21, " MB of them")};
        auto file = std::ranges::find(chart.files, path, &ChartFile::path);
        if (file == chart.files.end()) file = chart.files.emplace(file);
        *file = {path, trimmed(*text).empty() ? "" : withLineFeeds(*text), documentOf(*text)};
        if (file->document && file->document->name == "scxml") request(sourcesIn(*file->document), path);
    }
    return {};
}

Result<Chart> parseChart(std::string_view text, const ChartFileResolver& resolver, ParseLimits limits) {
    auto nodes = parseMarkup(text, limits);
    if (!nodes) return nodes.error();
    Markup* root = nullptr;
    std::vector<std::string> before;
    std::vector<std::string> after;
    for (Markup& node : *nodes) {
        if (node.kind == Markup::Kind::Comment)
            (root ? after : before).push_back(std::move(node.text));
        else if (root || node.kind == Markup::Kind::Text)
            return Error{"there is more than comments outside the <scxml> element", node.line.number};
        else
            root = &node;
    }
    if (!root) return Error{"there is no <scxml> element"};

    const std::vector<std::string> sources = sourcesIn(*root);
    Result<Chart> chart = chartFromMarkup(std::move(*root));
    if (!chart) return chart;
    chart->states[0].commentsBefore = std::move(before);
    chart->commentsAfter = std::move(after);
    for (ChartFile& file : chart->files)
        file.document = documentOf(file.text, limits);
    if (resolver)
        if (const Status status = embedFiles(*chart, sources, resolver); !status) return status.error();
    return chart;
}

} // namespace

Result<std::vector<Markup>> readMarkup(std::string_view text) {
    return parseMarkup(text, {});
}

std::string writeMarkup(const std::vector<Markup>& nodes) {
    pugi::xml_document document;
    append(document, nodes);
    std::ostringstream stream;
    document.print(stream, "    ", pugi::format_indent, pugi::encoding_utf8);
    return std::move(stream).str();
}

Result<Chart> readScxml(std::string_view text, const ChartFileResolver& resolver) {
    return parseChart(text, resolver, {});
}

Result<Chart> readSavedScxml(std::string_view text) {
    return parseChart(text, {}, {.bytes = SIZE_MAX, .nodes = INT32_MAX, .entities = true});
}

std::string writeScxml(const Chart& chart) {
    std::vector<Markup> nodes;
    std::ranges::transform(chart.root().commentsBefore, std::back_inserter(nodes), Markup::comment);
    nodes.push_back(chartToMarkup(chart));
    std::ranges::transform(chart.commentsAfter, std::back_inserter(nodes), Markup::comment);
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + writeMarkup(nodes);
}

} // namespace gridwright
