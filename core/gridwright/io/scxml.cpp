#include <gridwright/io/scxml.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/xml.h>

#include <deque>
#include <set>

namespace gridwright {
namespace {

constexpr std::size_t maxBytes = XmlLimits().bytes;
constexpr std::size_t maxFiles = 1000;

std::optional<Markup> documentOf(std::string_view text, XmlLimits limits = {}) {
    if (!trimmed(text).starts_with('<')) return std::nullopt;
    if (auto nodes = readXml(text, limits))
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

Result<Chart> parseChart(std::string_view text, const ChartFileResolver& resolver, XmlLimits limits) {
    auto nodes = readXml(text, limits);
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
    return readXml(text);
}

std::string writeMarkup(const std::vector<Markup>& nodes) {
    return writeXml(nodes);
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
