// The XML of charts. It needs no library, so that a game can load charts on any platform.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart_markup.h>

namespace gridwright {

struct XmlLimits {
    std::size_t bytes = std::size_t{64} << 20;
    int nodes = maxMarkupNodes;
    bool entities = false; ///< Whether a DOCTYPE may declare some. They are never expanded.
};

/// Reads any run of elements, texts and comments. It drops blank texts, processing instructions, and the prefix that
/// stands for SCXML's namespace. People write scripts in charts by hand, so it lets a stray "&" stand for itself, and
/// likewise a "<" in an attribute.
Result<std::vector<Markup>> readXml(std::string_view text, XmlLimits limits = {});

/// Indents it, except beside a text, where the spaces would become a part of that.
std::string writeXml(const std::vector<Markup>& nodes);

/// XML readers turn every line end into LF, so nothing else would survive a round trip.
std::string withLineFeeds(std::string_view text);

/// XML allows no two hyphens together in a comment, and none at its end. This puts a space after such a hyphen.
std::string writableComment(std::string_view text);

} // namespace gridwright
